// Proves pawn endings on 8x8 by sets of positions. src/pawns/sweep/ starts the jobs; docs/pawn-endings.md has the method.
// The side whose goal is being proved is always White here.
import { readShared } from './atomics';
import { placeAttractor } from './attractor';
import { prepareGeometry } from './geometry';
import { placeGuess } from './guess';
import { forgetChunks, placeHeap } from './heap';
import { ABANDON, FIRST_PLAN, GUESSES, LIST, PLAN, PROVE, REPAIR, SWEEP, SWEEP_AGAIN, nextBatch } from './jobs';
import { BATCH, Control, HEAP, LAYERS, MOST_THREADS, NODES_A_TASK, QUEUES, QUEUE_HEADS, control, openScratch } from './layout';
import { LIKELY, Node, growTable, rehash } from './nodes';
import { placePacking, preparePacking } from './packed';
import { abandon, placePlan, plan, prove, repair, update } from './plan';
import { placeProbe } from './probe';
import { placeSlice } from './slice';
import { placeSolve } from './solve';
import { list, sweep } from './sweep';
import { placeRecord } from './transfer';

export { nextBatch, startJob } from './jobs';
export { growTable } from './nodes';
export { findLayers, isHopeful, listChoices, provedCells, replies, wantCell, wantHopeful } from './probe';
export { offer, offerQueenAgainstRunners } from './sweep';
export { RECORD_BYTES, provedBytes, record, recordNext, restoreRecord } from './transfer';

const FIRST_BUCKETS = 1 << 14;
/** Few enough that the caller soon has the kernel back. */
const NODES_A_BATCH_ALONE = 128;

let placedFor = -1;

function useThread(thread: i32): void {
  placedFor = thread;
  openScratch(thread);
  placeHeap();
  placePacking();
  placeSlice();
  placeGuess();
  placeSolve();
  placePlan();
  placeProbe();
  placeRecord();
  placeAttractor();
}

/** Forgets every slice. */
export function reset(): void {
  prepareGeometry();
  preparePacking();
  for (let thread = MOST_THREADS - 1; thread >= 0; thread--) {
    useThread(thread);
    forgetChunks();
  }
  memory.fill(QUEUE_HEADS, 0, 4 * QUEUES * LAYERS);
  control.top = <u32>HEAP;
  control.nodes = 0;
  control.buckets = 0;
  control.boldest = LIKELY;
  rehash(FIRST_BUCKETS);
}

function workOn(start: i32, end: i32): void {
  const stage = control.stage;
  for (let index = start; index < end; index++) {
    const node = changetype<Node>(load<usize>(BATCH + (index << 2)));
    if (stage == LIST) list(node);
    else if (stage == SWEEP || stage == SWEEP_AGAIN) sweep(node);
    else if (stage == FIRST_PLAN || stage == PLAN) plan(node);
    else if (stage == REPAIR) repair(node);
    else if (stage == GUESSES || stage == PROVE) prove(node);
    else if (stage == ABANDON) abandon(node);
    else update(node);
  }
}

function goOnAlone(): void {
  while (control.top < readShared(changetype<usize>(control) + offsetof<Control>('aloneUpTo'))) {
    growTable();
    const size = nextBatch(NODES_A_BATCH_ALONE);
    if (size == 0) return;
    workOn(0, size);
  }
}

/** Works on a part of the batch, or on the whole job while the caller's thread does something else. */
export function runTask(task: i32, thread: i32): void {
  if (thread != placedFor) useThread(thread);
  if (control.isAlone) goOnAlone();
  else workOn(task * NODES_A_TASK, min(control.batchSize, (task + 1) * NODES_A_TASK));
}
