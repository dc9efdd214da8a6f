// Solves whole tables into files, one after another.
import type { Meter } from '../base/budget.js';
import { compressSlice } from './compress.js';
import { Draft, prepareFolder } from './draft.node.js';
import type { Destination } from './exits.js';
import { listingBytes } from './limits.js';
import { describeEnding, type Ending } from './material.js';
import { exitsToFollow, planFrom } from './plan.js';
import { hasBareKing, type Slice } from './slice.js';
import { expandSlice, type SolveContext, solveSlice } from './solve-slice.js';
import { StatsGatherer } from './stats.js';
import type { PackedSlice, SliceStore } from './store.js';
import { outlinesFor, slicesOf, wordCount } from './table.js';
import { Workspace } from './workspace.js';

interface BuildFolder extends SliceStore {
  readonly path: string;
  /** Whether the table is still to be built. It is asked at the last moment: another process may have been faster. */
  lacks(table: Ending): boolean;
  onBuilt(table: Ending): void;
}

/** By this level a typical slice is half solved, which is all that the progress bar needs to know. */
const HALFWAY_LEVEL = 15;

/** A promotion to an outer man reads only the rows with that man on the pawn's square. */
function readsFewRows(slice: Slice, { origins }: Destination): boolean {
  return origins.slice(0, -1).includes(slice.movers.length + slice.pawns.length);
}

/** Decoding is slow, so the sources that many exits read are decoded once. Returns false if the budget ends first. */
function holdSources(context: SolveContext, slice: Slice, held: Draft): boolean {
  const { store } = context;
  const hold = (source: Slice, packed: PackedSlice | undefined): boolean => {
    if (packed) held.hold(source, packed);
    return packed !== undefined;
  };
  const incomplete = planFrom([slice], store, 'attacker')?.slices.slice(0, -1) ?? [];
  return [...incomplete, slice].every((each) => {
    for (const {
      destinations: [first],
    } of exitsToFollow(each, store.find(each))) {
      const stored = hasBareKing(first.slice) || readsFewRows(each, first) ? undefined : store.find(first.slice);
      if (stored?.isCompressed && stored.hasLosses && !hold(first.slice, expandSlice(context, first.slice, stored)))
        return false;
    }
    return each === slice || hold(each, solveSlice(context, each));
  });
}

function withDraft(table: Ending, { path }: BuildFolder, work: (draft: Draft) => boolean): boolean {
  const draft = new Draft(table, path);
  try {
    return work(draft);
  } finally {
    draft.discard();
  }
}

/** Each table must come after those that it rests on. Returns false if the budget ends first. */
export async function buildTables(tables: readonly Ending[], folder: BuildFolder, meter: Meter): Promise<boolean> {
  prepareFolder(folder.path);
  const otherBytes = listingBytes(tables);
  const outlines = tables.flatMap(outlinesFor);
  const workspace = await Workspace.open(outlines, meter, meter.bytes - otherBytes);
  const total = tables.reduce((sum, table) => sum + wordCount(table), 0);
  let done = 0;

  // Exits read the quick form, so the table's own slices and the sources that were decoded are held in a second file.
  const build = (table: Ending, draft: Draft, held: Draft): boolean => {
    const store = { find: (slice: Slice) => held.find(slice) ?? folder.find(slice) };
    const context = { workspace, store, meter, otherBytes };
    const gatherer = new StatsGatherer(table);
    const slices = slicesOf(table);
    const stage = describeEnding(table);
    const share = wordCount(table) / slices.length;
    for (const [index, entry] of slices.entries()) {
      if (!holdSources(context, entry.slice, held)) return false;
      const onLevel = (level: number): void =>
        meter.report({ stage, done: done + share * (index + level / (level + HALFWAY_LEVEL)), total });
      const solved = solveSlice({ ...context, onLevel }, entry.slice);
      if (!solved) return false;
      gatherer.add(workspace, entry, solved);
      if (entry.slice.pawns.length > 0) held.hold(entry.slice, solved);
      const compressed = compressSlice(workspace, entry.slice, solved, meter);
      if (!compressed) return false;
      draft.add(entry.slice, compressed);
    }
    draft.publish(gatherer.stats(), gatherer.zugzwangs());
    folder.onBuilt(table);
    return true;
  };

  try {
    for (const table of tables) {
      const isBuilt =
        !folder.lacks(table) ||
        withDraft(table, folder, (draft) => withDraft(table, folder, (held) => build(table, draft, held)));
      if (!isBuilt) return false;
      done += wordCount(table);
    }
    return true;
  } finally {
    await workspace.close();
  }
}
