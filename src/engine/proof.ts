// What the methods hand to the engine.
import type { Certificate } from '../base/certificate.js';
import type { Color, Move, Position, Result } from '../chess/types.js';
import type { Goal, SetStrategy } from '../king-sets/strategy.js';

export type { Goal };

/** The ways in which a result is proved. docs/solve.md describes each. */
export type MethodName =
  | 'rules'
  | 'table'
  | 'syzygy'
  | 'online'
  | 'draw-rule'
  | 'pawns'
  | 'graph'
  | 'mate-search'
  | 'proof-search'
  | 'bare-king'
  | 'zugzwang'
  | 'king-hunt'
  | 'g3-board';

/**
 * What a method has proved about many positions. Its moves are closed: after one of them and any reply, the same proof
 * or a table has a move again. Its winning moves never lead in a circle.
 */
export interface Proof {
  readonly method: MethodName;
  /** The memory that it holds. */
  readonly bytes: number;
  /** The outside tables that it rests on. A search may come to rest on them later, so read this after `wins`. */
  readonly assumptions?: readonly string[];
  /** Whether `side` wins, if this proof tells. */
  wins(position: Position, side: Color): boolean | undefined;
  /** Moves with which the side to move reaches its goal, the best first. None where this proof does not tell. */
  moves(position: Position, goal: Goal): readonly Move[];
  /** The same moves for whole sets of positions, which certificates ask first. `moves` must give any that these lack. */
  sets?(side: Color, goal: Goal): readonly SetStrategy[];
  /** The half-moves to mate with best play, if this proof tells. */
  plies?(position: Position, winner: Color): number | undefined;
  /** Of a table without distances to mate: the winner's moves that make progress, or the loser's that put it off longest. */
  bestMoves?(position: Position, winner: Color): readonly Move[];
}

/** What a method says of the one position that it was asked about. */
export interface Solution {
  readonly method: MethodName;
  readonly result: Result;
  /** A game to mate, or in a draw some moves that hold it. */
  readonly line: readonly Move[];
  /** Mate comes within this many half-moves. */
  readonly within?: number;
  /** The proof that its certificate follows, and the half-moves within which that mates. */
  readonly provedBy?: { readonly proof: Proof; readonly plies?: number };
  /** Its own certificate, where that is of another kind than a strategy. */
  certify?(): Certificate | undefined;
}
