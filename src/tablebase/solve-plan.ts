// Solves the slices of a plan into memory, one after another.
import type { Meter } from '../base/budget.js';
import type { TableStorage } from './bits/storage.js';
import { loadSlice, saveSlice } from './kept-slices.js';
import { workingBytes } from './layout.js';
import { describeEnding } from './material.js';
import { type SlicePlan, wordsIn } from './plan.js';
import { endingOfSlice, extentOf, type Slice } from './slice.js';
import { solveSlice } from './solve-slice.js';
import type { MemoryStore, StoredSlice } from './store.js';
import { Workspace } from './workspace.js';

interface PlanJob {
  readonly store: MemoryStore;
  readonly meter: Meter;
  /** The memory in use outside the store and the workspace. */
  readonly otherBytes: number;
  /** As for `solveSlice`. */
  readonly plyLimit?: number;
  /** `solvePlan` fetches slices from it, and adds those that it solves. */
  readonly storage?: TableStorage;
}

/** How far a plan has come. */
interface Tally {
  readonly total: number;
  done: number;
  touchedBytes: number;
}

function solveNext(slice: Slice, job: PlanJob, workspace: Workspace, tally: Tally): boolean {
  const { store, meter, otherBytes } = job;
  meter.report({ stage: describeEnding(endingOfSlice(slice)), done: tally.done, total: tally.total });
  const solved = solveSlice({ ...job, workspace, otherBytes: otherBytes + store.bytes }, slice);
  if (!solved) return false;
  tally.touchedBytes = Math.max(tally.touchedBytes, solved.layout.streams);
  const { attacker, defender } = solved.streams;
  if (meter.spent(tally.touchedBytes + otherBytes + store.bytes + attacker.length + defender.length)) return false;
  store.add(slice, solved);
  tally.done += extentOf(slice).words;
  return true;
}

/** Returns false if the budget ends first. What has been solved by then is kept. */
export function solveSlices({ slices }: SlicePlan, job: PlanJob, workspace: Workspace): boolean {
  const tally = { total: wordsIn(slices), done: 0, touchedBytes: 0 };
  return slices.every((slice) => solveNext(slice, job, workspace, tally));
}

/** The same in a workspace of its own. It returns false at once if the memory for that is lacking. */
export async function solvePlan(plan: SlicePlan, job: PlanJob): Promise<boolean> {
  const { meter, store, storage, otherBytes } = job;
  const tally = { total: wordsIn(plan.slices), done: 0, touchedBytes: 0 };
  let workspace: Workspace | undefined;
  try {
    for (const slice of plan.slices) {
      const kept = storage && (await loadSlice(storage, slice));
      if (kept) {
        store.add(slice, kept);
        tally.done += extentOf(slice).words;
        if (meter.spent(tally.touchedBytes + store.bytes + otherBytes)) return false;
        continue;
      }
      const bytes = store.bytes + otherBytes;
      if (!workspace && meter.spent(workingBytes(plan.outlines) + bytes)) return false;
      workspace ??= await Workspace.open(plan.outlines, meter, meter.bytes - bytes);
      if (!solveNext(slice, job, workspace, tally)) return false;
      if (storage) await saveSlice(storage, slice, store.find(slice) as StoredSlice);
    }
    return true;
  } finally {
    await workspace?.close();
  }
}
