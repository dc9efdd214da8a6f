export { type Analysis, type AnalysisOptions, analyzeEnding, type Verdict } from './analysis.js';
export * from './blocks/index.js';
export type { Choice, LastMove } from './control.js';
export type { Core } from './core.js';
export { isPawnEnding, MAX_ENDING_SQUARES } from './ending.js';
export type { Explanation } from './explanation.js';
export type { Judgement } from './judgement.js';
export type { Correspondence, KingMap, Kings, MapEntry } from './king-map.js';
export { type EndingProof, proveEnding } from './prove.js';
