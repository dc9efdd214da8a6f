export type { Game, Key, Value } from './game.js';
export { type Proof, proveWin } from './proof-search.js';
export { type GraphSolution, solveGraph } from './solve-graph.js';
