// The order of a proof's steps, and their coding. Like coder.ts, it only proposes steps to replay.ts.
//
// A slice is the frames with the same pawns and the same pieces anywhere. Slices are taken in an order in which no move
// leads back. In each rank of a slice, each row with open positions either waits, or splits them into sets with
// a move each.
import { colorOf, PAWN, PROMOTIONS, roleOf, type Square } from '../../chess/types.js';
import { Refusal } from '../checker.js';
import { type Coder, hash } from './coder.js';
import type { Frame, Row } from './frames.js';
import type { Replay } from './replay.js';
import { listOf, ONLY, type PathMove, type Squares, setOf } from './squares.js';

/** Some open positions of a row, and their move. Stalemates have none, nor have those that are left to the listed slices. */
export interface SetStep {
  readonly squares: Squares;
  readonly move: PathMove | undefined;
  /** Whether play goes on in the image under `symmetryAfter`. */
  readonly reflects?: boolean;
}

/** Where the steps come from when a file is written. */
export interface StepSource {
  /** These are the rows of the slice that have open positions. */
  startRank(rows: readonly Row[]): void;
  /** The steps of one of them: none if it waits, and otherwise for all its open positions. */
  steps(row: Row): readonly SetStep[];
  /** Whether to free the frames that lie behind. */
  isFull(): boolean;
}

const NO_STEPS: readonly SetStep[] = [];
const QUESTION = { forget: 0, due: 1, man: 2, to: 3, joins: 4, reflects: 5 };

/** The symmetry that brings the prover's king nearest to a1 after a move, where the frame then allows any; else 0. */
export function symmetryAfter(row: Row, move: PathMove): number {
  const frame = row.frame.after(move);
  return frame.isSymmetric ? frame.frames.geometry.lowest[move.from === row.king ? move.to : row.king] : 0;
}

/** It grows with every capture and pawn move. */
function levelOf({ board, men, width, height }: Frame): number {
  let level = 0;
  for (const square of men) {
    const rank = Math.floor(square / width);
    const ranksLeft = colorOf(board[square]) === 'white' ? height - 1 - rank : rank;
    level -= 1 + (roleOf(board[square]) === PAWN ? ranksLeft : 0);
  }
  return level;
}

function sliceOf({ board, men }: Frame): number {
  let slice = 0;
  for (const square of men) slice ^= hash(hash(board[square], roleOf(board[square]) === PAWN ? square : 0), 0);
  return slice;
}

/** The contexts of a row's steps: its pieces and king, those and the opponent's pawns, and the same without the king. */
function contextsOf({ frame, king }: Row): [number, number, number] {
  let pieces = 0;
  let pawns = 0;
  for (const square of frame.men) {
    const man = frame.board[square];
    if (roleOf(man) !== PAWN) pieces = hash(pieces, 16 * square + man);
    else if (colorOf(man) !== frame.frames.prover) pawns = hash(pawns, square);
  }
  return [hash(pieces, king), hash(hash(pieces, king), pawns), hash(pieces, pawns)];
}

/** Codes a move, after `ask` has been called for the man that makes it. */
function codeMove(
  coder: Coder,
  { frame, king }: Row,
  given: PathMove | undefined,
  a: number,
  b: number,
  c: number,
): PathMove | undefined {
  const { board, men } = frame;
  const { geometry, prover } = frame.frames;
  const isMover = (square: Square): boolean =>
    colorOf(board[square]) === prover &&
    coder.bit(given?.from === square, roleOf(board[square]) === PAWN ? 3 + square : 2);
  const from = coder.bit(given?.from === king, 1) ? king : men.find(isMover);
  if (from === undefined) return undefined;
  const man = 16 * from + board[from];
  coder.ask(QUESTION.to, hash(a, man), hash(b, man), hash(c, man), man);
  const bits = 32 - Math.clz32(board.length - 1);
  let to = 1;
  for (let bit = bits - 1; bit >= 0; bit--) to = 2 * to + Number(coder.bit((((given?.to ?? 0) >> bit) & 1) === 1, to));
  to -= 1 << bits;
  if (to >= board.length) throw new Refusal('A move leaves the board.');
  const promotes = roleOf(board[from]) === PAWN && (to < frame.width || to >= board.length - frame.width);
  const promotion = promotes ? PROMOTIONS.find((role) => coder.bit(given?.promotion === role, -role)) : undefined;
  return geometry.move({ from, to, promotion });
}

function stepAt(steps: readonly SetStep[], square: Square): SetStep | undefined {
  return steps.find(({ squares }) => (squares & ONLY[square]) !== 0n);
}

/** Codes the sets of one row, each by the move in its first position and then by which of the others join that. */
function codeRow(coder: Coder, replay: Replay, row: Row, given: readonly SetStep[]): void {
  const [pieces, all, men] = contextsOf(row);
  for (let squares = listOf(row.open); squares.length > 0; ) {
    const first = squares[0];
    const step = stepAt(given, first);
    const [a, b] = [hash(pieces, first), hash(all, first)];
    coder.ask(QUESTION.man, a, b, men, 0);
    const move = codeMove(coder, row, step?.move, a, b, men);
    const id = move?.id ?? -1;
    const rest: Square[] = [];
    if (squares.length > 1) coder.ask(QUESTION.joins, hash(pieces, id), hash(all, id), first, 0);
    for (let index = 1, history = 1; index < squares.length; index++) {
      const square = squares[index];
      const joins = coder.bit(step !== undefined && (step.squares & ONLY[square]) !== 0n, square, history);
      history = 2 * (history < 32 ? history : 16 + (history & 15)) + Number(joins);
      if (!joins) rest.push(square);
    }
    squares = rest;
    const symmetry = move && row.has(move) ? symmetryAfter(row, move) : 0;
    if (symmetry !== 0) coder.ask(QUESTION.reflects, 0, 0, 0, 0);
    const reflects = symmetry !== 0 && coder.bit(step?.reflects ?? false);
    replay.give(row, rest.length === 0 ? row.open : row.open ^ setOf(rest), move, reflects ? symmetry : 0);
  }
}

/**
 * Reads or writes the ranks that close all open positions, and yields after each. With `asOneSlice` the number of
 * ranks bounds the moves to mate.
 */
export function* codeRanks(coder: Coder, replay: Replay, asOneSlice: boolean, source?: StepSource): Generator<void> {
  const levels = new Map<number, Map<number, Row[]>>();
  const sortOpened = (): void => {
    replay.reply();
    for (const row of replay.opened.splice(0)) {
      const [level, slice] = asOneSlice ? [0, 0] : [levelOf(row.frame), sliceOf(row.frame)];
      const slices = levels.get(level) ?? new Map<number, Row[]>();
      const rows = slices.get(slice) ?? [];
      if (rows.push(row) === 1) levels.set(level, slices.set(slice, rows));
    }
  };
  for (sortOpened(); levels.size > 0; ) {
    const level = Math.min(...levels.keys());
    coder.ask(QUESTION.forget, 0, 0, 0, 0);
    if (coder.bit(source?.isFull() ?? false) && !asOneSlice) replay.frames.forget((frame) => levelOf(frame) < level);
    for (const waiting of levels.get(level)?.values() ?? []) {
      while (waiting.length > 0) {
        const rows = waiting.splice(0);
        source?.startRank(rows);
        let [history, king] = [0, 0];
        for (const row of rows) {
          const steps = source?.steps(row) ?? NO_STEPS;
          coder.ask(QUESTION.due, hash(row.king, king), Number(row.king === king), Math.min(rows.length, 32), 0);
          const isDue = coder.bit(steps.length > 0, 0, history);
          history = (2 * history + Number(isDue)) & 63;
          if (isDue) {
            codeRow(coder, replay, row, steps);
            king = row.king;
          } else waiting.push(row);
        }
        sortOpened();
        yield;
      }
    }
    levels.delete(level);
  }
}
