// What a method gives to the writer of `chess-sets` certificates: a `SetStrategy`, which knows ranks and moves for sets,
// or a `Strategy`, which knows the moves of single positions and is wrapped by `followPositions`.
//
// The writer takes a list of them, and follows the first that covers a position. So each may lead into the others. In a
// win it may lead into a later one only by a capture or a pawn move, since play could otherwise go round in a circle.
import type { Frame, Row } from '../certificates/sets/frames.js';
import type { Goal } from '../certificates/sets/replay.js';
import type { Squares } from '../certificates/sets/squares.js';
import { type Color, type Move, opposite } from '../chess/types.js';

export type { Frame, Goal, Row, Squares };

/** The side that tries to mate when `side` has this goal. */
export function attackerOf(side: Color, goal: Goal): Color {
  return goal === 'win' ? side : opposite(side);
}

/** Positions of one row, with the prover to move, that have the same rank. */
export interface Layer {
  /**
   * In a win it falls with every move and reply, until a capture or a pawn move. Higher ranks are written first, so
   * that no position is written twice; a wrong one costs only space. Infinity is written at once. A hold ignores it.
   */
  readonly rank: number;
  readonly squares: Squares;
}

/** A move, and the positions in which it keeps the goal and, in a win, makes progress. The writer drops illegal ones. */
export interface Choice {
  readonly move: Move;
  readonly squares: Squares;
}

/** How one side reaches one goal. A row is a frame with that side's king, and a set has squares of the other king. */
export interface SetStrategy {
  /** The memory that it has taken for the writer. */
  readonly bytes?: number;
  /** Whether it covers every mirror image of a pawnless position that it covers, with the same rank. */
  readonly isSymmetric?: boolean;
  /** Those of the positions that it covers, each in one layer. */
  layers(row: Row, squares: Squares): readonly Layer[];
  /** Moves that between them cover a layer, but for stalemates in a hold. Of equally good moves the first is taken. */
  choices(row: Row, layer: Layer): readonly Choice[];
  /** Those of the positions that need no move, since it lists slices that show them (certificates/slices/). */
  list?(row: Row, squares: Squares): Squares;
  /** The names of the slices that it has listed since the last call. */
  takeSlices?(): string[];
}

/** The strategies of a side for a goal, in the order in which they are asked. */
export type SetStrategies = (side: Color, goal: Goal) => readonly SetStrategy[];
