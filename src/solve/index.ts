export type { MethodName, Solution } from './method.js';
export { type Proved, type SolveOptions, solvePosition, type Unsolved } from './solve.js';
