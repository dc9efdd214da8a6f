// Endgame tables on any board. This entry point needs no files; index.node.ts adds them.
export type { ResultTables } from './bits/result-tables.js';
export type { TableStorage } from './bits/storage.js';
export type { DrawRuleTables, RuledMove, RuledProbe } from './draw-rule.js';
export { LICHESS_TABLEBASE, type OnlineOptions, OnlineTables } from './online.js';
export type { OnlineAnswer } from './online-reply.js';
export type { Estimate, Scope } from './plan.js';
export type { SyzygyFile } from './syzygy/bytes.js';
export { isSyzygyName } from './syzygy/files.js';
export { Syzygy, type SyzygyOptions } from './syzygy/syzygy.js';
export type { Dtz, Wdl } from './syzygy/table.js';
export {
  type MoveOrder,
  type Probe,
  type RatedMove,
  Tablebase,
  type TablebaseOptions,
} from './tablebase.js';
