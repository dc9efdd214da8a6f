// The census of Domineering regions, a shard a call. Values are packed as ../domineering/forms.ts describes.
import { push, resetForms, simplify, top } from '../domineering/forms';
import { resizeTable } from '../domineering/heap';
import { listShard } from './shapes';
import { beginTally } from './tally';
import { placeCache } from './values';

export { firstRecord, regions } from './tally';

/** Call once, before anything else. */
export function start(cacheBits: i32): void {
  resetForms();
  resizeTable(1 << 14);
  placeCache(cacheBits);
}

export function pushOption(option: i64): void {
  push(option);
}

/** The game whose undominated options have been pushed, Left's first. */
export function popGame(lefts: usize, rights: usize): i64 {
  return simplify(top - 8 * (lefts + rights), top - 8 * rights);
}

/** Tallies a shard: every value if `target` is -1, and otherwise only that value and its negative. */
export function runShard(cells: i32, prefix: i32, index: i32, shards: i32, target: i64): void {
  beginTally(target);
  listShard(cells, prefix, index, shards);
}
