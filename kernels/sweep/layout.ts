// The kernel's memory. It has no static data, since each new thread would write that again.
// src/pawns/sweep/kernel.ts repeats the numbers that the caller needs.

/** A set has a word for each square of White's free piece (its row), with a bit for each square of Black's king. */
export const SET_BYTES = 512;
export const LAYERS = 4096;
export const QUEUES = 6;
export const BATCH_NODES = 2048;
export const NODES_A_TASK = 8;
export const MOST_QUESTIONS = 256;
export const MOST_THREADS = 16;

/** What all threads share. */
@unmanaged
export class Control {
  /** The first byte that nobody has taken. */
  top: u32;
  nodes: u32;
  buckets: usize;
  bucketMask: u32;
  /** Of the job in hand; see jobs.ts. */
  stage: i32;
  batchSize: i32;
  /** The boldest bound that plans may use. */
  boldest: i32;
  /** By side: the squares from which a push costs nothing. */
  hintsOfWhite: u64;
  hintsOfBlack: u64;
  /** The nodes that all jobs have worked on, and that the last sweep has listed. */
  visits: u32;
  listed: i32;
  /** Whether the last proof gave up its plan. */
  isBroken: i32;
  /** Set while one task goes on with the job by itself, for as long as `top` is below `aloneUpTo`. */
  isAlone: i32;
  aloneUpTo: u32;
  stageVisits: i32;
  repairsLeft: i32;
  questions: i32;
  /** The layer that is open, and its next node. */
  layer: i32;
  cursor: usize;
  /** White's pawns in the last slice that the caller offered. */
  firstPawns: u64;
}

export const control = changetype<Control>(1024);

export const EMPTY: usize = 2048;
export const FULL: usize = EMPTY + SET_BYTES;
/** Row k has the squares next to k. */
export const NEAR: usize = FULL + SET_BYTES;
/** Row k has the squares that are neither k nor next to it. */
export const APART: usize = NEAR + SET_BYTES;
export const DIAGONAL: usize = APART + SET_BYTES;
export const OFF_DIAGONAL: usize = DIAGONAL + SET_BYTES;
export const KNIGHT_MOVES: usize = OFF_DIAGONAL + SET_BYTES;
/** Row k of set s has the squares past s, on the line from k. */
export const BEYOND: usize = KNIGHT_MOVES + SET_BYTES;
/** Row k of set s has the squares between the two. */
export const BETWEEN: usize = BEYOND + 64 * SET_BYTES;
/** Two packed sets that are never freed. */
export const NO_CELLS: usize = BETWEEN + 64 * SET_BYTES;
export const ALL_CELLS: usize = NO_CELLS + 32;
export const QUEUE_HEADS: usize = ALL_CELLS + 32;
export const BATCH: usize = QUEUE_HEADS + 4 * QUEUES * LAYERS;
export const QUESTIONS: usize = BATCH + 4 * BATCH_NODES;
export const THREAD_AREAS: usize = (QUESTIONS + 16 * MOST_QUESTIONS + 63) & ~63;
export const THREAD_BYTES = 1 << 20;
export const HEAP: usize = THREAD_AREAS + MOST_THREADS * THREAD_BYTES;

let scratchTop: usize = 0;

export function openScratch(thread: i32): void {
  scratchTop = THREAD_AREAS + thread * THREAD_BYTES;
}

/** Part of this thread's own memory. Each module asks in the same order, and so always gets the same addresses. */
export function scratch(bytes: usize = SET_BYTES): usize {
  const start = scratchTop;
  scratchTop += (bytes + 63) & ~63;
  return start;
}
