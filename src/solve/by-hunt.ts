// Solves a board compiled from a formula, however large, by following the hunt of Black's king.
import type { Budget } from '../base/budget.js';
import type { Position } from '../chess/types.js';
import { proveKingHunt } from '../constructions/storer/index.js';
import type { Finding } from './method.js';

export function byHunt(root: Position, budget: Budget): Finding | undefined {
  const proof = proveKingHunt(root, budget);
  if (proof.status !== 'proved') return undefined;
  const line = proof.game();
  const moves = line.slice(0, 1);
  return { method: 'king-hunt', result: proof.result, moves, allMoves: false, line, certify: proof.certificate };
}
