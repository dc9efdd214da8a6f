// The order in which an arrangement can be built, found backwards: with the kings in their places, take away any
// man that could have come in from outside without a check, until none is left.
import type { Meter } from '../../../base/budget.js';
import { ZugzwangError } from '../../../base/errors.js';
import { ALL_DIRECTIONS, isAttacked, kingOf } from '../../../chess/attacks.js';
import { fileOf, rankOf } from '../../../chess/squares.js';
import {
  type Board,
  COLORS,
  type Color,
  colorOf,
  EMPTY,
  opposite,
  PAWN,
  QUEEN,
  roleOf,
  type Square,
} from '../../../chess/types.js';

/** A pawn's change of file: it takes, on `to`, a queen that has come by the squares of `feed`. */
export interface Capture {
  readonly from: Square;
  readonly to: Square;
  readonly feed: readonly Square[];
}

/** How one man comes in. A queen's `route` starts on the edge of the board; a pawn starts on the edge at `entry`. */
export type Arrival = { readonly color: Color; readonly square: Square } & (
  | { readonly route: readonly Square[] }
  | { readonly entry: Square; readonly captures: readonly Capture[] }
);

class Retraction {
  private readonly kings: Record<Color, Square>;

  constructor(private readonly box: Board) {
    this.kings = { white: kingOf(box, 'white'), black: kingOf(box, 'black') };
  }

  /** Takes a man off the board, if it can have come last. */
  retract(square: Square): Arrival | undefined {
    const { board } = this.box;
    const man = board[square];
    const color = colorOf(man);
    board[square] = EMPTY;
    if (COLORS.every((side) => this.kings[side] < 0 || !isAttacked(this.box, this.kings[side], opposite(side)))) {
      const route = roleOf(man) === QUEEN ? this.queenRoute(color, square) : undefined;
      const way = roleOf(man) === PAWN ? this.pawnWay(color, square) : route && { route };
      if (way) return { color, square, ...way };
    }
    board[square] = man;
    return undefined;
  }

  private isOnEdge(square: Square): boolean {
    const { width, height } = this.box;
    return square < width || square >= (height - 1) * width || square % width === 0 || square % width === width - 1;
  }

  private queenChecks(color: Color, square: Square): boolean {
    const { box } = this;
    const king = this.kings[opposite(color)];
    const [files, ranks] = [fileOf, rankOf].map((of) => of(box, king) - of(box, square));
    if (king < 0 || (files !== 0 && ranks !== 0 && Math.abs(files) !== Math.abs(ranks))) return false;
    const step = Math.sign(ranks) * box.width + Math.sign(files);
    let at = square + step;
    while (box.board[at] === EMPTY) at += step;
    return at === king;
  }

  /** The squares on which a queen stops on its way from the edge to `goal`, giving no check before the last. */
  private queenRoute(color: Color, goal: Square): Square[] | undefined {
    const { board, width } = this.box;
    const routes = new Map([[goal, [goal]]]);
    for (const [square, route] of routes) {
      const stops: Square[] = [];
      for (const { files, ranks } of ALL_DIRECTIONS) {
        for (let at = square + ranks * width + files; board[at] === EMPTY; at += ranks * width + files) {
          if (!this.isOnEdge(at)) stops.push(at);
          else if (this.queenChecks(color, at)) break;
          else return [at, ...route];
        }
      }
      for (const at of stops) if (!routes.has(at) && !this.queenChecks(color, at)) routes.set(at, [at, ...route]);
    }
    return undefined;
  }

  /** A pawn's way from its own edge to `goal`, with as few captures as can be and no check. */
  private pawnWay(color: Color, goal: Square): { entry: Square; captures: Capture[] } | undefined {
    const { board, width } = this.box;
    const back = color === 'white' ? -width : width;
    const king = this.kings[opposite(color)];
    const ways = new Map<Square, Capture[]>();
    const isOpen = (square: Square): boolean =>
      board[square] === EMPTY && !ways.has(square) && (king < 0 || Math.abs(square - back - king) !== 1);
    const straightBack = (from: Square, captures: Capture[]): Square | undefined => {
      let square = from;
      while (isOpen(square) && board[square + back] !== undefined) square += back;
      if (isOpen(square)) return square;
      for (let at = from; at !== square; at += back) ways.set(at, captures);
      return undefined;
    };
    const straight = straightBack(goal, []);
    if (straight !== undefined) return { entry: straight, captures: [] };
    for (const [to, later] of ways) {
      for (const from of this.isOnEdge(to) ? [] : [to + back - 1, to + back + 1].filter(isOpen)) {
        board[from] = PAWN;
        const feed = this.queenRoute(opposite(color), to);
        board[from] = EMPTY;
        const captures = feed && [{ from, to, feed }, ...later];
        const entry = captures && straightBack(from, captures);
        if (captures && entry !== undefined) return { entry, captures };
      }
    }
    return undefined;
  }
}

/**
 * The arrivals of all pawns and queens, first to last, or undefined if the budget ends. The box has an empty edge and
 * no king in check; it is left holding the kings alone.
 */
export function planArrivals(box: Board, meter: Meter, nameOf: (square: Square) => string): Arrival[] | undefined {
  const retraction = new Retraction(box);
  const kingFile = fileOf(box, kingOf(box, 'black'));
  let left: Square[] = [];
  for (const [square, man] of box.board.entries()) if (roleOf(man) === PAWN || roleOf(man) === QUEEN) left.push(square);
  // From the outermost files inwards, a man nearly always has an empty file beside it.
  left.sort((a, b) => Math.abs(fileOf(box, b) - kingFile) - Math.abs(fileOf(box, a) - kingFile));
  const arrivals: Arrival[] = [];
  while (left.length > 0) {
    const stuck: Square[] = [];
    for (const square of left) {
      if (meter.spent()) return undefined;
      const arrival = retraction.retract(square);
      if (arrival) arrivals.push(arrival);
      else stuck.push(square);
    }
    if (stuck.length === left.length) {
      const square = nameOf(stuck[0]);
      const message = `No way is found to bring the man on ${square} to its place without a check.`;
      throw new ZugzwangError('no-way-in', message, { square });
    }
    left = stuck;
  }
  return arrivals.reverse();
}
