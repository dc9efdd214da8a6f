export { type GeographyFile, readGeography, writeGeography } from './format.js';
export { certifyGeography, type StrategyTree, treeOf } from './plan.js';
export type { Geography, GeographyNode, Player, Variant } from './rules.js';
export { type Branch, type GeographySolution, type Plan, solveGeography } from './solve.js';
