// SQUID, the game on coloured graphs of Drummond-Cole's paper on *2, and its translation to Domineering.
export { bumpsToSquid, ringGraph, squidToBumps } from './bumps.js';
export { squid, squidValue } from './game.js';
export { makeSquid, parseSquid, type SquidGraph } from './graph.js';
