import type { Meter } from '../base/budget.js';
import { fitsBitboard, withBitboard } from '../chess/bitboard.js';
import type { Size } from '../chess/types.js';
import { KernelSearcher } from './kernel-searcher.js';
import { PlainSearcher } from './plain-searcher.js';
import type { Searcher } from './searcher.js';
import type { Terms } from './stipulation.js';

/** Gives `job` the fastest searcher for a board. The job cannot wait for anything, since the kernel is shared. */
export async function withSearcher<Value>(
  size: Size,
  terms: Terms,
  meter: Meter,
  job: (searcher: Searcher) => Value,
): Promise<Value> {
  if (!fitsBitboard(size)) return job(new PlainSearcher(terms, meter));
  return withBitboard((kernel) => job(new KernelSearcher(kernel, terms, meter)));
}
