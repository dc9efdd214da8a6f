// What the ways of solving a position have in common.
import type { Certificate } from '../base/certificate.js';
import { play } from '../chess/rules.js';
import { type Strategy, streamStrategy } from '../chess/strategy.js';
import type { Move, Position, Result } from '../chess/types.js';

export type MethodName = 'table' | 'pawns' | 'graph' | 'mate-search' | 'proof-search' | 'king-hunt' | 'g3-board';

/** A result that has been proved. */
export interface Solution {
  readonly method: MethodName;
  readonly result: Result;
  /** The half-moves to mate with best play by both sides, where that is known. */
  readonly plies?: number;
  /** Where `plies` is not known: mate comes within this many, if the method can tell. */
  readonly within?: number;
  /** Moves that keep the result for the side to move, and where `plies` is known, best first. */
  readonly moves: readonly Move[];
  /** Whether no other move keeps the result. */
  readonly allMoves: boolean;
  /** A game to mate. It is best play where `plies` is known, and empty in a draw. */
  readonly line: readonly Move[];
}

export interface Finding extends Solution {
  /** Undefined for a mate that was searched for without a certificate. */
  certify(): Certificate | undefined;
}

/** The game in which both sides play the first move that a strategy offers, until it offers none. */
export function lineOf(root: Position, strategy: Strategy): Move[] {
  const line: Move[] = [];
  for (let position = root, [move] = strategy(root); move; [move] = strategy(position)) {
    line.push(move);
    position = play(position, move);
  }
  return line;
}

/** The `certify` of a finding that comes with a strategy. */
export function certifierOf(root: Position, { result, plies }: Solution, strategy: Strategy): Finding['certify'] {
  const claim = plies === undefined ? { result } : { result, plies };
  return () => streamStrategy(root, claim, strategy);
}
