export type { MethodName, Solution } from './method.js';
export { type PlayedGame, type PlayOptions, playOut } from './play-out.js';
export { Player } from './player.js';
export { type Proved, type SolveOptions, solvePosition, type Unsolved } from './solve.js';
export { analyzeZugzwang, type PawnConfiguration, type ZugzwangAnalysis, type ZugzwangVerdict } from './zugzwang.js';
