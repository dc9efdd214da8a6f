// The slices of bits that are at hand, and how more are fetched from storage or solved.
// A slice is at hand only with all that it rests on, so that play from it never runs out of tables.
import { Meter } from '../../base/budget.js';
import { MEGABYTE, MOST_KERNEL_BYTES } from '../../base/bytes.js';
import { describeEnding } from '../material.js';
import { type Estimate, estimatePlan, wordsIn } from '../plan.js';
import { endingOfSlice, extentOf, type Slice } from '../slice.js';
import { SLICE_OVERHEAD_BYTES } from '../store.js';
import { Workspace } from '../workspace.js';
import { type BitNode, isStored, nodesFor } from './graph.js';
import { demandOfBits } from './layout.js';
import { type BitSets, bytesIn, SetReader } from './sets.js';
import { solveBits } from './solve-bits.js';
import type { TableStorage } from './storage.js';

/** A slice that is solved under a bound. */
export interface Solved {
  readonly node: BitNode;
  readonly sets: BitSets;
  /** How many were at hand before it. */
  readonly order: number;
}

/** Listing more than this would itself take a second. */
const MOST_NODES = 5000;
/** What a listed node costs. A restricted one keeps no levels, has fewer exits, and is never read from the storage. */
const COSTS = {
  stored: { secondsAWord: 0.5e-6, secondsANode: 1e-3, bytesAWord: 16 },
  restricted: { secondsAWord: 0.2e-6, secondsANode: 0.2e-3, bytesAWord: 6 },
};

/** The many small nodes of a restricted game take nearly as long to list as to solve. */
function isListed({ slice }: BitNode, root: BitNode): boolean {
  return !root.bound.isRestricted || slice.movers.length >= root.slice.movers.length;
}

/** One slice of each size. */
function outlinesOf(nodes: readonly BitNode[]): Slice[] {
  return [...new Map(nodes.map(({ slice }) => [`${slice.movers.length} ${slice.pawns.length}`, slice])).values()];
}

/** Holds solved slices in memory, in front of a storage. */
export class BitCache {
  bytes = 0;
  /** Set once anything is at hand. */
  reader: SetReader | undefined;
  hasRestricted = false;
  private readonly byName = new Map<string, BitSets>();
  private readonly bySlice = new Map<string, Solved[]>();
  /** For the levels that are worked out on demand. */
  private workspace: Workspace | undefined;
  /** The positions after the moves of a piece all ask for the same. */
  private lastPlan: { readonly roots: string; readonly nodes: BitNode[] | undefined } | undefined;

  /** `bytesInUse` is the memory of all the tables that share a budget with these. */
  constructor(
    private readonly bytesInUse: () => number,
    private readonly storage?: TableStorage,
  ) {}

  clear(): void {
    this.byName.clear();
    this.bySlice.clear();
    this.lastPlan = undefined;
    this.bytes = 0;
    this.hasRestricted = false;
    this.workspace = undefined;
  }

  readonly has = (node: BitNode): boolean => this.byName.has(node.name);

  /** The bounds of a slice, in the order in which they came. */
  boundsOf({ key }: Slice): readonly Solved[] {
    return this.bySlice.get(key) ?? [];
  }

  /** Whether a loss in a node that is at hand has a higher level. One of replies has no levels. */
  hasLevelAbove({ name, slice, replier }: BitNode, level: number): boolean {
    return !replier && (this.reader as SetReader).hasLevelAbove(this.byName.get(name) as BitSets, slice, level);
  }

  private readonly setsOf = ({ name }: BitNode): BitSets => this.byName.get(name) as BitSets;

  /** The digits of a node's levels. A restricted node has kept none, and is solved again when play first comes to it. */
  digitsOf(node: BitNode): BitSets['digits'] {
    const [sets, { slice }] = [this.setsOf(node), node];
    if (sets.digits.length > 0) return sets.digits;
    if (this.workspace?.size.width !== slice.width || this.workspace.size.height !== slice.height)
      this.workspace = Workspace.openNow((this.reader as SetReader).module, slice);
    const meter = new Meter({ megabytes: Number.POSITIVE_INFINITY });
    const context = { workspace: this.workspace, meter, otherBytes: 0, setsOf: this.setsOf };
    const { digits } = solveBits(context, node, true) as BitSets;
    this.bytes += digits.reduce((sum, { length }) => sum + length, 0);
    this.byName.set(node.name, { ...sets, digits });
    return digits;
  }

  private add(node: BitNode, sets: BitSets): void {
    this.hasRestricted ||= node.bound.isRestricted === true;
    this.lastPlan = undefined;
    this.byName.set(node.name, sets);
    this.bySlice.set(node.slice.key, [...this.boundsOf(node.slice), { node, sets, order: this.byName.size }]);
    this.bytes += bytesIn(sets) + SLICE_OVERHEAD_BYTES;
  }

  /** Undefined if they are too many. */
  private list(roots: readonly BitNode[]): BitNode[] | undefined {
    const nodes: BitNode[] = [];
    for (const [node] of nodesFor(roots, (node) => this.has(node) || !isListed(node, roots[0])))
      if (nodes.push(node) > MOST_NODES) return undefined;
    return nodes;
  }

  /** The listed nodes that are still missing for some roots, unless no budget would do for them. */
  private missing(roots: readonly BitNode[]): BitNode[] | undefined {
    const fits = (nodes: readonly BitNode[]): boolean =>
      demandOfBits(outlinesOf(nodes))(1).expected <= MOST_KERNEL_BYTES;
    const names = roots.map(({ name }) => name).join();
    if (this.lastPlan?.roots !== names) {
      const nodes = fits(roots) ? this.list(roots) : undefined;
      this.lastPlan = { roots: names, nodes: nodes && fits(nodes) ? nodes : undefined };
    }
    return this.lastPlan.nodes;
  }

  /** What `solve` would take if the storage held nothing. */
  estimate(roots: readonly BitNode[]): Estimate {
    const nodes = this.missing(roots);
    if (!nodes) return estimatePlan(undefined);
    const words = wordsIn(nodes.map(({ slice }) => slice));
    const { secondsAWord, secondsANode, bytesAWord } = COSTS[roots[0]?.bound.isRestricted ? 'restricted' : 'stored'];
    const kept = words * bytesAWord + nodes.length * SLICE_OVERHEAD_BYTES;
    return {
      positions: 128 * words,
      seconds: words * secondsAWord + nodes.length * secondsANode,
      megabytes: (demandOfBits(outlinesOf(nodes))(1).expected + kept) / MEGABYTE,
    };
  }

  private async fetch(node: BitNode): Promise<BitSets | undefined> {
    const stored = isStored(node) && (await this.storage?.load(node.name).catch(() => undefined));
    if (!stored) return undefined;
    this.reader ??= await SetReader.open();
    return this.reader.read(node.name, stored);
  }

  /** Puts a root at hand if the storage has it with all that it rests on, and the memory allows. */
  async load(root: BitNode, meter: Meter): Promise<boolean> {
    if (this.has(root) || meter.spent()) return this.has(root);
    const rootSets = await this.fetch(root);
    const nodes = rootSets && this.missing([root]);
    for (const node of nodes ?? []) {
      // What has been read is kept even if the time is over, or the next call would read it again.
      const sets = node.name === root.name ? rootSets : meter.spent() ? undefined : await this.fetch(node);
      if (!sets || this.bytesInUse() + bytesIn(sets) > meter.bytes) return false;
      this.add(node, sets);
    }
    return this.has(root);
  }

  private async keep(node: BitNode, sets: BitSets): Promise<void> {
    this.reader ??= await SetReader.open();
    const stored = isStored(node) && this.storage && this.reader.write(node.name, sets);
    this.add(node, sets);
    if (stored) await this.storage?.save(node.name, stored).catch(() => undefined);
  }

  /** Puts the roots at hand. Returns false if the budget ends first; what is solved by then is kept. */
  async solve(roots: readonly BitNode[], meter: Meter): Promise<boolean> {
    const nodes = this.missing(roots);
    if (!nodes) return false;
    const outlines = outlinesOf(nodes);
    const demand = demandOfBits(outlines);
    const total = wordsIn(nodes.map(({ slice }) => slice));
    let workspace: Workspace | undefined;
    let done = 0;
    try {
      for (const [node, links] of nodesFor(roots, this.has)) {
        if (isListed(node, roots[0])) {
          meter.report({ stage: describeEnding(endingOfSlice(node.slice)), done, total });
          done += extentOf(node.slice).words;
        }
        const stored = await this.fetch(node);
        const otherBytes = this.bytesInUse() + (stored ? bytesIn(stored) : 0);
        if (meter.spent(otherBytes + (workspace || stored ? 0 : demand(1).expected))) return false;
        if (stored) {
          this.add(node, stored);
          continue;
        }
        workspace ??= await Workspace.open(outlines, meter, meter.bytes - otherBytes, demand);
        const context = { workspace, meter, otherBytes, setsOf: this.setsOf };
        const sets = solveBits(context, node, !node.bound.isRestricted, links);
        if (!sets) return false;
        await this.keep(node, sets);
      }
      return true;
    } finally {
      await workspace?.close();
    }
  }
}
