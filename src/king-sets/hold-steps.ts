// Chooses the steps of a hold. Any safe move will do, so the holder keeps to as few placements of its own men as it can:
// the positions reached are then few, whatever the opponent does.
import { hash } from '../certificates/sets/coder.js';
import type { SetStep } from '../certificates/sets/ranks.js';
import type { PathMove } from '../certificates/sets/squares.js';
import { colorOf, EMPTY, PAWN, QUEEN, roleOf } from '../chess/types.js';
import { type Cover, joining, legalIn, listedIn, mayReflect, type Offer, type OpenLayer, offersFor } from './cover.js';
import { movesIn } from './rows.js';
import type { Row } from './strategy.js';

const CAPTURE = Number.MAX_SAFE_INTEGER;

/** A number for the holder's own men after a move, the same for the mirror images of a board without pawns. */
function placementAfter({ frame, king }: Row, { from, to }: PathMove): number {
  const { geometry, prover } = frame.frames;
  const own = from === king ? to : king;
  const images = geometry.symmetries[frame.isSymmetric ? geometry.lowest[own] : 0];
  let placement = hash(0, images[own]);
  for (const square of frame.men) {
    const man = frame.board[square];
    if (colorOf(man) === prover) placement ^= hash(man, images[square === from ? to : square]);
  }
  return placement;
}

export class HoldSteps {
  /** How many steps have led to each placement. */
  private readonly uses = new Map<number, number>();

  constructor(
    private readonly cover: Cover,
    private readonly poll: () => void,
  ) {}

  startRank(): void {}

  /** Captures come first, and pawn moves last, since each opens a new slice. Otherwise it is how often it was used. */
  private priority(row: Row, move: PathMove): number {
    const { board } = row.frame;
    if ((move.promotion ?? QUEEN) !== QUEEN) return -2;
    if (board[move.to] !== EMPTY) return CAPTURE;
    const uses = this.uses.get(placementAfter(row, move)) ?? 0;
    return roleOf(board[move.from]) === PAWN ? -1 / (1 + uses) : uses;
  }

  /** Moves that may lead back into what has been reached, the likeliest first. */
  private returning(row: Row): PathMove[] {
    const rated: [PathMove, number][] = [];
    for (const move of row.frame.castling === 0 ? movesIn(row) : []) {
      const priority = this.priority(row, move);
      if (priority > 0) rated.push([move, priority]);
    }
    return rated.sort((a, b) => b[1] - a[1]).map(([move]) => move);
  }

  private inOrder(row: Row, offers: readonly Offer[]): Offer[] {
    return offers
      .map((offer) => [offer, this.priority(row, offer.move)] as const)
      .sort((a, b) => b[1] - a[1])
      .map(([offer]) => offer);
  }

  steps(row: Row): readonly SetStep[] {
    this.poll();
    const steps: SetStep[] = [];
    let left = row.open;
    // A move back into what has been reached is safe, and adds nothing.
    for (const move of this.returning(row)) {
      const isOver = row.frame.board[move.to] !== EMPTY && row.frame.after(move).opponentCannotMate;
      const joins = isOver ? left : joining(row, move, left, true);
      const squares = joins ? row.allowing(move, joins) : 0n;
      if (squares === 0n) continue;
      steps.push({ move, squares, reflects: true });
      left ^= squares;
      if (left === 0n) return steps;
    }
    const layers: OpenLayer[] = [];
    this.cover.addLayers(row, left, layers);
    const listed = listedIn(layers);
    if (listed !== 0n) steps.push({ move: undefined, squares: listed });
    left ^= listed;
    if (left === 0n) return steps;
    const reflects = mayReflect(layers);
    for (const offer of this.inOrder(row, offersFor(row, layers))) {
      const { move } = offer;
      const squares = offer.squares & left && legalIn(row, move, offer.squares & left);
      if (squares === 0n) continue;
      const placement = placementAfter(row, move);
      this.uses.set(placement, (this.uses.get(placement) ?? 0) + 1);
      steps.push({ move, squares, reflects });
      left ^= squares;
      if (left === 0n) return steps;
    }
    // The replay refuses these unless they are stalemates.
    return [...steps, { move: undefined, squares: left }];
  }
}
