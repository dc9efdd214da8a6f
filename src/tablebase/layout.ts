// Where everything goes in the kernel's memory, and so how much memory a slice needs.
import type { Size } from '../chess/types.js';
import { type BOARD, codecBytes, HEAP, type JOB, MOST_MEN, REPORT_BYTES, type SIDE } from './kernel.js';
import { extentOf, type Outline, WORD_BITS } from './slice.js';
import { DIRECTORY_ENTRY_BYTES, type Mover } from './store.js';

const CACHE_LINE = 64;
/** In a smaller slice a level is over before a second thread has started on it. */
const LEAST_THREADED_WORDS = 30_000;

/** Hands out addresses, each at the start of a cache line. */
export class Allocator {
  constructor(public end: number) {}

  take(bytes: number): number {
    const start = this.end;
    this.end += Math.ceil(bytes / CACHE_LINE) * CACHE_LINE;
    return start;
  }
}

/** The values of a record's fields: addresses in the kernel's memory, for the most part. */
type Fields<Type extends { readonly fields: readonly string[] }> = Readonly<Record<Type['fields'][number], number>>;

interface BoardLayout {
  readonly fields: Fields<typeof BOARD>;
  readonly emptyRow: number;
  readonly end: number;
}

type BitField = 'digits' | 'setBytes' | 'stalemates' | 'fullLevel' | 'stalemateRule';

/** The addresses for solving one slice. */
export interface Layout {
  readonly sides: Readonly<Record<Mover, Omit<Fields<typeof SIDE>, 'seed'>>>;
  readonly job: Omit<Fields<typeof JOB>, 'phase' | 'level' | 'busyAt' | 'damaged' | 'emptyRow' | 'zeroing' | BitField>;
  /** Where the streams of the slices that an exit leads to are read into. */
  readonly streams: number;
  readonly end: number;
}

/** The addresses of a board's geometry tables. */
export function layOutBoard({ width, height }: Size): BoardLayout {
  const squares = width * height;
  const { parts, rowWords } = extentOf({ width, height, movers: [], pawns: [] });
  const allocator = new Allocator(HEAP);
  const tables = {
    steps: allocator.take(16 * 4),
    reaches: allocator.take(squares * 16 * 4),
    movable: allocator.take(parts * 8 * 8),
    directions: allocator.take(squares * squares),
    rays: allocator.take(parts * squares * 9 * 8),
    attacks: allocator.take(7 * parts * squares * 8),
    images: allocator.take(8 * parts * WORD_BITS * 4),
    canonicalIndices: allocator.take(squares * 4),
    symmetries: allocator.take(squares * 4),
    canonicalSquares: allocator.take(squares * 4),
  };
  return {
    fields: { width, squares, parts, rowWords, ...tables },
    emptyRow: allocator.take(rowWords * 8),
    end: allocator.end,
  };
}

/** The least power of two that is not below a number. */
export function powerOfTwoFrom(least: number): number {
  return 2 ** Math.ceil(Math.log2(least));
}

/** How many of `threads` a slice can keep busy. */
export function usefulThreads(outline: Outline, threads: number): number {
  const { words, groups } = extentOf(outline);
  return words < LEAST_THREADED_WORDS || groups === 1 ? 1 : threads;
}

/** An exit reads up to three slices: its own, and two more after captures en passant. */
const MOST_SOURCES = 3;

/** The most that an exit can need: for its sources as they are stored, and for a thread's unpacked placements. */
function sourceBytes(outline: Outline, cellBytes: number): { streams: number; caches: number } {
  const { width, height, movers, pawns } = outline;
  const change = pawns.length > 0 ? 1 : -1;
  const largest = extentOf({
    width,
    height,
    movers: { length: movers.length + change },
    pawns: { length: Math.max(0, pawns.length - 1) },
  });
  const wholly = movers.length === 1 || pawns.length === 0;
  const slots = powerOfTwoFrom(largest.groupPlacements * (wholly ? largest.groups : 1));
  const rowBytes = largest.rowWords * WORD_BITS * cellBytes;
  const rows = Math.max(largest.rows, pawns.length > 1 ? MOST_SOURCES * extentOf(outline).rows : 0);
  return {
    streams: rows * (rowBytes + DIRECTORY_ENTRY_BYTES) + CACHE_LINE,
    caches: Math.max(slots, MOST_SOURCES) * (largest.parts * rowBytes + CACHE_LINE),
  };
}

type ScratchField = 'squares' | 'sourceSquares' | 'occupied' | 'list' | 'row' | 'otherRow' | 'reached' | 'touched';

/** The offsets of what a thread needs for moving the men. */
export function layOutScratch(outline: Outline, own: Allocator): Record<ScratchField, number> {
  const { rows, rowWords, groups } = extentOf(outline);
  return {
    squares: own.take((MOST_MEN + 1) * 4),
    sourceSquares: own.take(MOST_MEN * 4),
    occupied: own.take(rowWords),
    list: own.take((rowWords + 1) * 4),
    row: own.take(rowWords * 8),
    otherRow: own.take(rowWords * 8),
    reached: own.take((rows / groups) * rowWords * 8),
    touched: own.take(rows / groups),
  };
}

/** The addresses for a slice, after those of its board. */
export function layOutSlice(outline: Outline, cellBytes: number, threads: number): Layout {
  const { rows, words, rowWords, groups } = extentOf(outline);
  const groupRows = rows / groups;
  const sources = sourceBytes(outline, cellBytes);
  const own = new Allocator(0);
  const scratch = {
    ...layOutScratch(outline, own),
    wordCells: own.take(2 * WORD_BITS * cellBytes),
    codec: own.take(codecBytes(rowWords * WORD_BITS * cellBytes)),
    caches: own.take(sources.caches),
  };
  const allocator = new Allocator(layOutBoard(outline).end);
  const side = (): Layout['sides'][Mover] => {
    // The directory ends where the cells start, so that the packed stream is one run of bytes.
    allocator.take(rows * DIRECTORY_ENTRY_BYTES);
    return {
      directory: allocator.end - rows * DIRECTORY_ENTRY_BYTES,
      cells: allocator.take(words * WORD_BITS * cellBytes),
      open: allocator.take(words * 8),
      wordExitLevels: allocator.take(words * 2),
      rowExitLevels: allocator.take(rows * 2),
    };
  };
  const sides = { attacker: side(), defender: side() };
  const job = {
    cellBytes,
    groupRows,
    evenLosses: allocator.take(words * 8),
    oddLosses: allocator.take(words * 8),
    evenFlags: allocator.take(rows),
    oddFlags: allocator.take(rows),
    dirty: allocator.take(groups * Math.ceil(groupRows / 16) * 16),
    reports: allocator.take(groups * REPORT_BYTES),
    firstScratch: allocator.take(own.end * usefulThreads(outline, threads)),
    scratchBytes: own.end,
    ...scratch,
  };
  return { sides, job, streams: allocator.take(sources.streams), end: allocator.end };
}

/** The memory that solving slices of these outlines takes, one after another. */
export function workingBytes(outlines: readonly Outline[], cellBytes = 1, threads = 1): number {
  const most = outlines.reduce((bytes, outline) => Math.max(bytes, layOutSlice(outline, cellBytes, threads).end), 0);
  // Sizes past the range of numbers come out as NaN.
  return Number.isNaN(most) ? Number.POSITIVE_INFINITY : most;
}
