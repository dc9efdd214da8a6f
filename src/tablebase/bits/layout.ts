// Where a slice of bits goes in the kernel's memory.
import { codecBytes, REPORT_BYTES } from '../kernel.js';
import { Allocator, layOutBoard, layOutScratch, usefulThreads } from '../layout.js';
import { extentOf, type Outline } from '../slice.js';
import type { Demand } from '../workspace.js';

/** Five men seldom need more than 63 moves to a winning exit. */
const [USUAL_DIGITS, MOST_DIGITS] = [6, 16];

/** The addresses for solving one slice. The digits' sets come last, since their number shows only as it is solved. */
export interface BitLayout {
  readonly attackerOpen: number;
  readonly defenderOpen: number;
  /** For packing a row. */
  readonly space: number;
  readonly job: Readonly<Record<'evenLosses' | 'oddLosses' | 'digits' | 'setBytes' | 'stalemates', number>>;
}

/** The bytes of one set of a slice. */
export function setBytes(outline: Outline): number {
  return extentOf(outline).words * 8;
}

/** The addresses for a slice, after those of its board. */
export function layOutBits(outline: Outline, threads: number, withStalemates: boolean): BitLayout {
  const { rows, rowWords, groups } = extentOf(outline);
  const bytes = setBytes(outline);
  const own = new Allocator(0);
  const scratch = layOutScratch(outline, own);
  const codec = own.take(codecBytes(rowWords * 8));
  const allocator = new Allocator(layOutBoard(outline).end);
  const space = allocator.take(codecBytes(rowWords * 8));
  // The open sets lie together, and so do the losses, since either pair may take a packed set in the end.
  const [attackerOpen, evenLosses] = [allocator.take(2 * bytes), allocator.take(2 * bytes)];
  const job = {
    codec,
    groupRows: rows / groups,
    evenLosses,
    oddLosses: evenLosses + bytes,
    evenFlags: allocator.take(rows),
    oddFlags: allocator.take(rows),
    dirty: allocator.take(groups * Math.ceil(rows / groups / 16) * 16),
    reports: allocator.take(groups * REPORT_BYTES),
    firstScratch: allocator.take(own.end * usefulThreads(outline, threads)),
    scratchBytes: own.end,
    stalemates: withStalemates ? allocator.take(bytes) : 0,
    digits: allocator.end,
    setBytes: bytes,
  };
  // It runs for thousands of small slices, and a spread is slow.
  return { attackerOpen, defenderOpen: attackerOpen + bytes, space, job: Object.assign(job, scratch) };
}

/**
 * The memory for solving slices of these outlines, one after another. An exit's sources are unpacked where the higher
 * digits go later. Those that are not among the outlines are at most a promotion larger.
 */
export function demandOfBits(outlines: readonly Outline[]): Demand {
  return (threads) => {
    const [expected, most] = [USUAL_DIGITS, MOST_DIGITS].map((digits) =>
      outlines.reduce((largest, outline) => {
        const { width, height, movers, pawns } = outline;
        const promoted = { width, height, movers: { length: movers.length + 1 }, pawns: { length: pawns.length - 1 } };
        const sources = digits === MOST_DIGITS && pawns.length > 0 ? 4 * setBytes(promoted) : 0;
        const { job } = layOutBits(outline, threads, pawns.length > 1);
        return Math.max(largest, job.digits + digits * job.setBytes + sources);
      }, 0),
    );
    return { expected, most };
  };
}
