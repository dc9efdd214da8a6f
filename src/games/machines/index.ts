export { type Advice, bestLine, certifyGame, type Solution, wholeStrategy } from '../arena/strategy.js';
export { type Machine, type Rule, readMachine, type StateKind } from './format.js';
export type { Configuration, Verdict } from './rules.js';
export { solveMachine } from './solve.js';
export { machineToG3 } from './to-g3.js';
