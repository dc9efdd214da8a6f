// Short partizan games: canonical forms, their arithmetic and notation, and any game from its rules.
export { Dyadic } from './dyadic.js';
export { formatValue, textLength } from './format.js';
export { Game, type Ruleset, rankMoves, type SumMove, type Term } from './ruleset.js';
export { type Corner, type Thermograph, thermograph } from './thermograph.js';
export type { NumberUpStar, Outcome, Side, Value } from './value.js';
export { Values } from './values.js';
