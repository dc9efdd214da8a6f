// Chooses the steps of a win: the rows whose highest rank is due, and for each a few moves that add little.
import type { SetStep } from '../certificates/sets/ranks.js';
import { listOf, type PathMove, without } from '../certificates/sets/squares.js';
import { positionKey } from '../chess/fen.js';
import { EMPTY, PAWN, QUEEN, roleOf } from '../chess/types.js';
import { type Cover, joining, legalIn, listedIn, mayReflect, type OpenLayer, offersFor } from './cover.js';
import type { Frame, Row, Squares } from './strategy.js';

/** The open positions of a row that have been put in layers. */
interface Note {
  ranked: Squares;
  readonly layers: OpenLayer[];
  /** The highest of their ranks that is finite. */
  highest: number;
  /** Whether one has no rank, and so cannot wait. */
  isUnranked: boolean;
}

interface Candidate {
  readonly move: PathMove;
  readonly squares: Squares;
  /** Those in which it leads to a position that play has reached before. */
  readonly joining: Squares;
  readonly weight: number;
}

/** Weights for choosing among moves. A quiet move into a row that play has not reached has weight 1. */
const WORTH = { underPromotion: 0.001, pawnMove: 2, capture: 4, knownRow: 2, joining: 4 };
const NO_STEPS: readonly SetStep[] = [];

function countOf(set: Squares): number {
  return set === 0n ? 0 : listOf(set).length;
}

function weightOf({ board }: Frame, { from, to, promotion = QUEEN }: PathMove): number {
  if (promotion !== QUEEN) return WORTH.underPromotion;
  return board[to] !== EMPTY ? WORTH.capture : roleOf(board[from]) === PAWN ? WORTH.pawnMove : 1;
}

function noMoveIn(row: Row, squares: Squares): Error {
  const position = row.position(listOf(squares)[0], row.frame.frames.prover);
  return new Error(`The strategy has no move in ${positionKey(position)}.`);
}

function candidatesFor(row: Row, layers: readonly OpenLayer[], reflects: boolean): Candidate[] {
  const offers = offersFor(row, layers);
  const candidates: Candidate[] = [];
  for (const { move, squares: offered } of offers) {
    const squares = legalIn(row, move, offered);
    if (squares === 0n) continue;
    const joins = offers.length > 1 ? joining(row, move, squares, reflects) : undefined;
    const weight = weightOf(row.frame, move) * (joins === undefined ? 1 : WORTH.knownRow);
    candidates.push({ move, squares, joining: joins ?? 0n, weight });
  }
  return candidates;
}

function bestFor(left: Squares, candidates: readonly Candidate[]): Candidate | undefined {
  let best: Candidate | undefined;
  let most = 0;
  for (const candidate of candidates) {
    const count = countOf(candidate.squares & left) + WORTH.joining * countOf(candidate.joining & left);
    if (candidate.weight * count <= most) continue;
    best = candidate;
    most = candidate.weight * count;
  }
  return best;
}

export class WinSteps {
  /** The highest finite rank of the slice's open positions. */
  private due = 0;

  constructor(
    private readonly cover: Cover,
    private readonly poll: () => void,
  ) {}

  startRank(rows: readonly Row[]): void {
    this.due = 0;
    for (const row of rows) {
      row.note ??= { ranked: 0n, layers: [], highest: 0, isUnranked: false } satisfies Note;
      const note = row.note as Note;
      if (note.ranked !== row.open) this.update(row, note);
      this.due = Math.max(this.due, note.highest);
    }
  }

  private update(row: Row, note: Note): void {
    this.poll();
    const uncovered = this.cover.addLayers(row, row.open ^ note.ranked, note.layers);
    if (uncovered !== 0n) throw noMoveIn(row, uncovered);
    note.ranked = row.open;
    for (const { rank } of note.layers) {
      if (Number.isFinite(rank)) note.highest = Math.max(note.highest, rank);
      else note.isUnranked = true;
    }
  }

  /** All of a row's ranks are written when its highest is due. Writing some twice costs less than splitting its sets. */
  steps(row: Row): readonly SetStep[] {
    const { highest, isUnranked, layers } = row.note as Note;
    if (highest < this.due && !isUnranked) return NO_STEPS;
    this.poll();
    row.note = undefined;
    const reflects = mayReflect(layers);
    const candidates = candidatesFor(row, layers, reflects);
    const listed = listedIn(layers);
    const steps: SetStep[] = listed === 0n ? [] : [{ move: undefined, squares: listed }];
    for (let left = row.open ^ listed; left !== 0n; ) {
      const best = bestFor(left, candidates);
      if (!best) throw noMoveIn(row, left);
      steps.push({ move: best.move, squares: best.squares & left, reflects });
      left = without(left, best.squares);
    }
    return steps;
  }
}
