export { type G3Board, g3ToChess } from './compile.js';
export { g3Gadgets } from './gadgets.js';
export type { BoardGame, Meaning } from './play.js';
export { recognizeG3Board } from './recognize.js';
export { type BoardSolution, solveG3Board } from './solve.js';
export type { Timing } from './timing.js';
export { writeUpGadgets } from './write-up-gadgets.js';
