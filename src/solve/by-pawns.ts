// Solves a king-and-pawn ending with the pawn solver.
import type { Budget } from '../base/budget.js';
import { countMen } from '../chess/count-men.js';
import { legalMoves } from '../chess/rules.js';
import type { Strategy } from '../chess/strategy.js';
import { opposite, type Position } from '../chess/types.js';
import { isPawnEnding, proveEnding } from '../pawns/index.js';
import { homewardOrder } from './fortress.js';
import { certifierOf, type Finding, lineOf, type Solution } from './method.js';

export async function byPawns(root: Position, budget: Budget): Promise<Finding | undefined> {
  if (!isPawnEnding(root) || legalMoves(root).length === 0) return undefined;
  const { result, strategy } = await proveEnding(root, budget);
  if (!result || !strategy) return undefined;
  // The solver names no moves for a side that loses, nor for one that a bare king cannot harm.
  const homeward = homewardOrder(root);
  const anyMoveKeeps = (position: Position): boolean =>
    result === 'draw' ? countMen(position, opposite(position.turn)) === 1 : position.turn !== result;
  const forBoth: Strategy = (position) =>
    anyMoveKeeps(position) ? homeward(position, legalMoves(position)) : strategy(position);
  const line = result === 'draw' ? [] : lineOf(root, forBoth);
  const solution: Solution = { method: 'pawns', result, moves: forBoth(root), allMoves: anyMoveKeeps(root), line };
  return { ...solution, certify: certifierOf(root, solution, strategy) };
}
