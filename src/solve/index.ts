export type { MethodName, Solution } from './method.js';
export { type Proved, type SolveOptions, solvePosition, type Unsolved } from './solve.js';
export { type PlayedGame, playOut } from './play-out.js';
export { Player } from './player.js';
