export { readChipPuzzle, writeChipPuzzle } from './format.js';
export { type ChipMove, type ChipPuzzle, makeChipMove } from './rules.js';
export { type ChipSolution, solveChips } from './solve.js';
