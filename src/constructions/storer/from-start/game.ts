// Lemma 1, played out. The first queens take every pawn that is not needed; the kings walk to their places; each man
// of the arrangement comes in, pawns changing file by taking queens that are promoted for the purpose; and two spare
// pawns take the first queens. As in the paper, those two pawns stay, far from the arrangement.
import { ALL_DIRECTIONS, kingOf } from '../../../chess/attacks.js';
import { fileName, fileOf, rankOf } from '../../../chess/squares.js';
import { COLORS, type Color, opposite, type Square } from '../../../chess/types.js';
import type { Point } from '../../gadgets/gadget.js';
import { CORNER } from '../hunt.js';
import { type FromStartPlan, PADDING } from './plan.js';
import type { Arrival } from './retract.js';
import { type LongMove, type Moves, Stage } from './stage.js';

/** The rank, from its own edge, on which a spare pawn waits. */
const SPARE_RANK = 3;
const CORNER_PAWNS = CORNER.filter(([, , letter]) => letter !== 'K');

class Director {
  private readonly stage: Stage;
  private readonly spares: Record<Color, number>;
  /** The files whose pawns are still to promote. */
  private readonly promoters: Record<Color, number[]>;

  constructor(private readonly plan: FromStartPlan) {
    const { side, posts, promotions } = plan;
    // Each spare pawn stands on the file between the other side's posts.
    this.stage = new Stage(side, { white: posts, black: posts + 4 });
    this.spares = { white: posts + 5, black: posts + 1 };
    this.promoters = {
      white: Array.from({ length: promotions.white }, (_, index) => posts + 8 + index),
      black: Array.from({ length: promotions.black }, (_, index) => side - 1 - posts - 8 - index),
    };
  }

  *play(): Moves {
    const { stage, plan } = this;
    for (const color of COLORS) {
      yield* stage.move(color, stage.at(color, this.spares[color], 1), stage.at(color, this.spares[color], SPARE_RANK));
    }
    if (plan.keepsCorner) {
      yield* this.throughGap('white', () => stage.walk('white', stage.kings.white, [7, 0]));
    }
    for (const color of COLORS) yield* this.clear(color);
    yield* this.placeKings();
    for (const arrival of plan.arrivals) yield* this.bringIn(arrival);
    for (const [x, y, letter] of plan.keepsCorner ? CORNER_PAWNS : []) {
      const color = letter === 'P' ? 'white' : 'black';
      yield* stage.walk(color, stage.at(color, x, 1), [x, y]);
    }
    yield* this.finish();
  }

  private pointOf(square: Square): Point {
    const { box, offset } = this.plan;
    return [offset[0] - PADDING + fileOf(box, square), offset[1] - PADDING + rankOf(box, square)];
  }

  /** The first queen goes out past its spare pawn, and back to its post after `errand`. */
  private *throughGap(color: Color, errand: () => Moves): Moves {
    const { stage } = this;
    const gap = this.spares[color];
    const way = [stage.at(color, gap, 0), stage.at(color, gap, 1), stage.at(color, gap - 1, 2)];
    yield* stage.follow(color, [stage.queens[color], ...way]);
    yield* errand();
    yield* stage.travel(color, stage.queens[color], way[2], [stage.side / 2]);
    yield* stage.follow(color, [...way.toReversed(), stage.at(color, stage.posts[color], 0)]);
  }

  /** The other side takes the pawns that `color` does not need: those beside the king once it has moved on. */
  private *clear(color: Color): Moves {
    const { stage, plan } = this;
    const needed = new Set([this.spares[color], ...this.promoters[color]]);
    for (const [arrival, source] of plan.sources) if (arrival.color === color) needed.add(plan.side / 2 + source);
    for (const [x, , letter] of plan.keepsCorner ? CORNER_PAWNS : [])
      if ((letter === 'P') === (color === 'white')) needed.add(x);
    const taker = opposite(color);
    function* take(): Moves {
      for (let file = 0; file < plan.side; file++) {
        const pawn = stage.at(color, file, 1);
        if (needed.has(file) || Math.abs(file - stage.kings[color][0]) <= 1) continue;
        needed.add(file);
        yield* stage.travel(taker, stage.queens[taker], pawn, [plan.side / 2]);
      }
    }
    yield* this.throughGap(taker, take);
    yield* stage.walk(color, stage.kings[color], stage.at(color, stage.kings[color][0] + 3, 0));
    yield* this.throughGap(taker, take);
  }

  private *placeKings(): Moves {
    const { stage, plan } = this;
    if (plan.keepsCorner) yield* stage.walk('white', stage.kings.white, [0, 0]);
    for (const color of plan.keepsCorner ? (['black'] as const) : COLORS) {
      let [file] = stage.kings[color];
      while (stage.isTaken(stage.at(color, file, 1))) file++;
      const steps = this.kingSteps(color);
      for (const stop of [stage.at(color, file, 0), stage.at(color, file, 2), steps[0]]) {
        yield* stage.walk(color, stage.kings[color], stop);
      }
      yield* stage.follow(color, steps);
    }
  }

  /** A king's steps from its own edge of the box to its square, keeping away from the other king. */
  private kingSteps(color: Color): Point[] {
    const { box } = this.plan;
    const edge = this.pointOf(color === 'white' ? 0 : box.board.length - 1)[1];
    const [otherX, otherY] = this.stage.kings[opposite(color)];
    const ways = [[this.pointOf(kingOf(box, color))]];
    const seen = new Set<string>();
    for (let at = 0; ways[at][0][1] !== edge; at++) {
      const [[x, y]] = ways[at];
      for (const next of ALL_DIRECTIONS.map(({ files, ranks }): Point => [x + files, y + ranks])) {
        if (seen.has(`${next}`) || Math.max(Math.abs(next[0] - otherX), Math.abs(next[1] - otherY)) <= 1) continue;
        seen.add(`${next}`);
        ways.push([next, ...ways[at]]);
      }
    }
    return ways.find(([[, y]]) => y === edge) as Point[];
  }

  /** Promotes a pawn, and takes the new queen along a route. */
  private *sendQueen(color: Color, route: readonly Point[]): Moves {
    const { stage, plan } = this;
    const file = this.promoters[color].pop() as number;
    const crown = stage.at(opposite(color), file, 0);
    yield* stage.walk(color, stage.at(color, file, 1), crown);
    yield* stage.travel(color, crown, route[0], [this.pointOf(0)[1], this.pointOf(plan.box.board.length - 1)[1]]);
    yield* stage.follow(color, route);
  }

  private *bringIn(arrival: Arrival): Moves {
    const { stage, plan } = this;
    const { color } = arrival;
    const pointsOf = (squares: readonly Square[]): Point[] => squares.map((square) => this.pointOf(square));
    if ('route' in arrival) return yield* this.sendQueen(color, pointsOf(arrival.route));
    const [entryFile] = this.pointOf(arrival.entry);
    let pawn = stage.at(color, plan.side / 2 + (plan.sources.get(arrival) as number), 1);
    for (let rank = 2; pawn[0] !== entryFile; rank++) {
      const next = stage.at(color, pawn[0] + Math.sign(entryFile - pawn[0]), rank);
      yield* this.sendQueen(opposite(color), [next]);
      yield* stage.move(color, pawn, next);
      pawn = next;
    }
    for (const { from, to, feed } of arrival.captures) {
      yield* stage.walk(color, pawn, this.pointOf(from));
      yield* this.sendQueen(opposite(color), pointsOf(feed));
      pawn = this.pointOf(to);
      yield* stage.move(color, this.pointOf(from), pawn);
    }
    yield* stage.walk(color, pawn, this.pointOf(arrival.square));
  }

  private *finish(): Moves {
    const { stage, plan } = this;
    const first = plan.lastMove ? opposite(plan.turn) : plan.turn;
    const order = [first, opposite(first)];
    yield* stage.giveTurnTo(first);
    for (const color of order) {
      yield* stage.move(color, stage.queens[color], stage.at(opposite(color), stage.queens[color][0], SPARE_RANK + 1));
    }
    for (const color of order) {
      yield* stage.move(color, stage.at(color, this.spares[color], SPARE_RANK), stage.queens[opposite(color)]);
    }
    if (plan.lastMove) yield* stage.move(first, this.pointOf(plan.lastMove.from), this.pointOf(plan.lastMove.to));
  }
}

/** The opening array: a rank of pawns for each side, and behind them the queen and the king on the middle files. */
export function openingFen(side: number): string {
  const army = (pawn: string, pieces: string): string[] => [
    `${side / 2 - 1}${pieces}${side / 2 - 1}`,
    pawn.repeat(side),
  ];
  return `${[...army('p', 'qk'), ...Array(side - 4).fill(side), ...army('P', 'QK').reverse()].join('/')} w - - 0 1`;
}

function makeLongUci({ from, to, promotes }: LongMove): string {
  return `${fileName(from[0])}${from[1] + 1}${fileName(to[0])}${to[1] + 1}${promotes ? 'q' : ''}`;
}

/** The moves of a planned game in UCI, one at a time. It keeps only the men in memory, never the board. */
export function* movesFromStart(plan: FromStartPlan): Generator<string> {
  for (const move of new Director(plan).play()) yield makeLongUci(move);
}
