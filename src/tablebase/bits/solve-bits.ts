// Drives the kernel through one slice of bits: follow the exits, go back level by level, and pack the sets.
import type { Meter } from '../../base/budget.js';
import { MOST_KERNEL_BYTES } from '../../base/bytes.js';
import { moverAfter } from '../exits.js';
import {
  EXIT,
  fieldIndex,
  JOB,
  PHASE,
  SHAPE,
  SHAPE_BYTES,
  SHAPE_LISTS,
  SIDE,
  SIDE_BYTES,
  UNPACKING,
  writeRecord,
} from '../kernel.js';
import { Allocator } from '../layout.js';
import { writeShape } from '../shape.js';
import { endingOfSlice, extentOf, isAttacking, type Slice } from '../slice.js';
import type { Workspace } from '../workspace.js';
import { coversLesserPieces } from './bound.js';
import { type BitNode, type Link, linksOf } from './graph.js';
import { type BitLayout, layOutBits, setBytes } from './layout.js';
import { type BitSets, NO_POSITIONS } from './sets.js';

interface BitContext {
  readonly workspace: Workspace;
  readonly meter: Meter;
  /** The memory in use outside the workspace. */
  readonly otherBytes: number;
  setsOf(node: BitNode): BitSets;
}

const LEVEL = fieldIndex(JOB, 'level');
const BUSY_AT = fieldIndex(JOB, 'busyAt');
/** The kernel may read a vector past the end of a stream. */
const SLACK_BYTES = 64;

/** As in kernels/tablebase/bit-levels.ts. */
const STALEMATE_RULES = { exact: 0, lower: 1, upper: 2 };

function stalemateRuleOf({ slice, bound }: BitNode): number {
  return STALEMATE_RULES[coversLesserPieces(slice, bound) ? bound.kind : 'exact'];
}

/** What is read of a source. */
interface SourceSets extends Omit<BitSets, 'digits'> {
  /** In place of `unwon`, after the attacker's replies: they win few positions, which pack much smaller. */
  readonly won?: Uint8Array;
}

class BitSolver {
  private readonly slice: Slice;
  private readonly layout: BitLayout;
  private readonly workspace: Workspace;
  /** Of the highest level so far. */
  private digits = 1;
  /** By name: the sources in which only replies are looked at. */
  private readonly replies = new Map<string, SourceSets>();

  constructor(
    private readonly context: BitContext,
    private readonly node: BitNode,
  ) {
    this.slice = node.slice;
    this.workspace = context.workspace;
    const owners = new Set(node.slice.pawns.map(({ piece }) => isAttacking(piece)));
    this.layout = layOutBits(node.slice, context.workspace.threads, owners.size > 1);
  }

  /** Returns false if the budget has no room for it. */
  private reserve(end: number): boolean {
    const { meter, otherBytes } = this.context;
    if (meter.spent(end > MOST_KERNEL_BYTES ? Number.POSITIVE_INFINITY : end + otherBytes)) return false;
    this.workspace.reserve(end + SLACK_BYTES);
    return true;
  }

  private digitAt(digit: number): number {
    return this.layout.job.digits + digit * this.layout.job.setBytes;
  }

  /** It is valid until the memory grows. */
  private view(set: number): Int32Array {
    return new Int32Array(this.workspace.numbers.buffer, set, this.layout.job.setBytes / 4);
  }

  private run(phase: number): boolean {
    return this.workspace.run(this.slice, phase, extentOf(this.slice).groups, this.context.meter);
  }

  private setsOf(node: BitNode): SourceSets {
    return this.replies.get(node.name) ?? this.context.setsOf(node);
  }

  /** They come first, since they need the same workspace. */
  private solveReplies(links: readonly Link[]): boolean {
    for (const { node } of links.map(({ sources }) => sources[0])) {
      if (typeof node === 'string' || !node.replier || this.replies.has(node.name)) continue;
      const solver = new BitSolver(this.context, node);
      if (!solver.followAll(linksOf(node))) return false;
      this.replies.set(node.name, solver.packReplies());
    }
    return true;
  }

  /** Unpacks a stream, and lists the legal positions, where there is a set for each. The stream is put at `end`. */
  private expand(slice: Slice, stream: Uint8Array, end: number, set: number, legal = 0): boolean {
    const { workspace } = this;
    if (!this.reserve(end + stream.length)) return false;
    workspace.bytes.set(stream, end);
    writeRecord(workspace.numbers, UNPACKING, { stream: stream.length > 0 ? end : 0, set, legal });
    // The threads have scratch space only if the slice being solved is large.
    const smaller = setBytes(slice) < this.layout.job.setBytes ? slice : this.slice;
    return workspace.run(smaller, PHASE.unpackBits, extentOf(slice).groups, this.context.meter);
  }

  /** Unpacks the two sets of a source, as kernels/tablebase/bit-exits.ts reads them. */
  private unpack({ exit, sources }: Link, index: number, room: Allocator): boolean {
    const { workspace } = this;
    const { destination, node } = sources[index];
    const attackerToMove = moverAfter(exit, index) === 'attacker';
    const { slice, mirrored, origins } = destination;
    const bytes = setBytes(slice);
    const sets = typeof node === 'string' ? undefined : this.setsOf(node);
    const first = room.take(bytes);
    const second = attackerToMove && node === 'unwon' ? first : room.take(bytes);
    const { end } = room;
    if (!this.reserve(end)) return false;
    const offset = (index + 1) * SHAPE_BYTES;
    writeShape(workspace.numbers, slice, offset);
    writeRecord(workspace.numbers, SHAPE, { stream: first, cache: second, mirrored: Number(mirrored) }, offset);
    writeRecord(workspace.numbers, UNPACKING, { source: index, holdsWins: Number(sets?.won !== undefined) });
    workspace.numbers.set(origins, (SHAPE.at + offset + SHAPE_LISTS.origins) / 4);
    if (attackerToMove)
      return this.expand(slice, sets?.won ?? sets?.unwon ?? NO_POSITIONS, end, second === first ? 0 : first, second);
    // An upper bound may take even the attacker's illegal moves as wins.
    if (node === 'won') workspace.bytes.fill(0xff, first, first + bytes);
    else if (!this.expand(slice, sets?.lost ?? NO_POSITIONS, end, first)) return false;
    // Only a reply en passant can lift a stalemate.
    return sources.length === 1 || this.expand(slice, sets?.stalemates ?? NO_POSITIONS, end, second);
  }

  private follow(link: Link): boolean {
    const { exit, sources } = link;
    const { byAttacker, mover, victim, to, passed } = exit;
    const [{ node }] = sources;
    const isFutile = typeof node === 'string' ? node === 'unwon' : this.setsOf(node).lost.length === 0;
    if (byAttacker && sources.length === 1 && isFutile) return true;
    const replies = sources.length - 1;
    writeRecord(this.workspace.numbers, EXIT, { byAttacker: Number(byAttacker), mover, victim, to, passed, replies });
    const room = new Allocator(this.digitAt(1));
    return sources.every((_, index) => this.unpack(link, index, room)) && this.run(PHASE.exitBits);
  }

  /** Runs the levels from `first` on. Returns the first that found no loss, or undefined if the budget ended. */
  private runLevels(first: number): number | undefined {
    const { workspace } = this;
    writeRecord(workspace.numbers, JOB, { fullLevel: Math.max(1, first) });
    for (let level = first; ; level++) {
      if (level + 1 === 2 ** this.digits && !this.reserve(this.digitAt(++this.digits))) return undefined;
      workspace.numbers[LEVEL] = level;
      workspace.numbers[BUSY_AT] = level + 1;
      if (!this.run(PHASE.levelBits)) return undefined;
      if (workspace.numbers[BUSY_AT] !== level) return level;
    }
  }

  /** The positions in which a bare king can capture are lost only after all others, so that no man is given away without need. */
  private runLevelsAgainstBareKing(): number | undefined {
    const { defenderOpen, job } = this.layout;
    const [withCapture, before] = [this.view(job.digits).slice(), this.view(defenderOpen)];
    for (let at = 0; at < before.length; at++) {
      withCapture[at] &= before[at];
      before[at] ^= withCapture[at];
    }
    const last = this.runLevels(0);
    if (last === undefined) return undefined;
    const after = this.view(defenderOpen);
    for (let at = 0; at < after.length; at++) after[at] |= withCapture[at];
    return this.runLevels(last + 1);
  }

  /** The stream overwrites up to two sets from `stream` on. */
  private pack(set: number, stream = this.layout.job.evenLosses): Uint8Array {
    const length = this.workspace.kernel.packSet(set, extentOf(this.slice).rows, stream, this.layout.space);
    return this.workspace.bytes.slice(stream, stream + length);
  }

  /** Of a node of replies, only the set with the replier to move is read. */
  private packReplies(): SourceSets {
    const { attackerOpen, defenderOpen, job } = this.layout;
    const empty = { unwon: NO_POSITIONS, lost: NO_POSITIONS, stalemates: NO_POSITIONS };
    if (this.node.replier === 'defender') return { ...empty, lost: this.pack(defenderOpen) };
    return { ...empty, won: this.pack(job.oddLosses, attackerOpen) };
  }

  /** Sets the slice up, and follows its exits. Returns false if the budget ends first. */
  private followAll(links: readonly Link[]): boolean {
    const { workspace, node } = this;
    const { attackerOpen, defenderOpen, job } = this.layout;
    if (!this.solveReplies(links) || !this.reserve(this.digitAt(1))) return false;
    writeShape(workspace.numbers, this.slice, 0);
    writeRecord(workspace.numbers, JOB, job);
    writeRecord(workspace.numbers, JOB, { stalemateRule: stalemateRuleOf(node) });
    writeRecord(workspace.numbers, SIDE, { open: attackerOpen });
    writeRecord(workspace.numbers, SIDE, { open: defenderOpen }, SIDE_BYTES);
    return this.run(PHASE.startBits) && links.every((link) => this.follow(link));
  }

  solve(links: readonly Link[], withLevels: boolean): BitSets | undefined {
    const { workspace, node } = this;
    const { attackerOpen, defenderOpen, job } = this.layout;
    if (!this.followAll(links)) return undefined;
    const isBare = endingOfSlice(this.slice).black.length === 0 && node.bound.kind !== 'upper';
    if ((isBare ? this.runLevelsAgainstBareKing() : this.runLevels(0)) === undefined) return undefined;
    workspace.kernel.gatherLosses(this.digits, defenderOpen);
    const length = withLevels && node.bound.kind !== 'upper' ? this.digits : 0;
    return {
      unwon: this.pack(attackerOpen),
      lost: this.pack(defenderOpen),
      stalemates: job.stalemates ? this.pack(job.stalemates) : NO_POSITIONS,
      digits: Array.from({ length }, (_, digit) => this.pack(this.digitAt(digit))),
    };
  }
}

/** Solves a node whose sources are all at hand. Returns undefined if the budget ends first. */
export function solveBits(
  context: BitContext,
  node: BitNode,
  withLevels: boolean,
  links = linksOf(node),
): BitSets | undefined {
  return new BitSolver(context, node).solve(links, withLevels);
}
