import type { Budget } from '../../base/budget.js';
import { solveArena } from '../arena/solve.js';
import type { Solution } from '../arena/strategy.js';
import type { Ncl, Owner, TwoCl } from './format.js';
import { type NclAnswer, nclArena, twoClArena } from './rules.js';

/** The puzzle is solvable if the winner of the start is `solvable`. A draw means endless moves, none of any use. */
export function solveNcl(puzzle: Ncl, budget: Budget = {}): Solution<bigint, NclAnswer> {
  return solveArena(nclArena(puzzle), budget);
}

/** Solves a 2CL game, bounded or not. */
export function solveTwoCl(game: TwoCl, budget: Budget = {}): Solution<bigint, Owner> {
  return solveArena(twoClArena(game), budget);
}
