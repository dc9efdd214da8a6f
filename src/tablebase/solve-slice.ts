// Drives the kernel through one slice: follow the exits, go back from the mates level by level, and pack the result.
import type { Meter } from '../base/budget.js';
import { MOST_KERNEL_BYTES } from '../base/bytes.js';
import { KING, PAWN, roleOf } from '../chess/types.js';
import { type Destination, type Exit, exitsOf } from './exits.js';
import { DEFENDING_PAWN } from './geometry.js';
import {
  EXIT,
  fieldIndex,
  firstCode,
  JOB,
  PHASE,
  REPORT,
  REPORT_BYTES,
  SHAPE,
  SHAPE_BYTES,
  SHAPE_LISTS,
  SIDE,
  SIDE_BYTES,
  writeRecord,
} from './kernel.js';
import { type Layout, layOutSlice, powerOfTwoFrom } from './layout.js';
import { extentOf, isAttacking, isHarmless, type Slice, WORD_BITS } from './slice.js';
import { MOVERS, type Mover, type PackedSlice, type SliceStore, type StoredSlice, seedOf } from './store.js';
import type { Workspace } from './workspace.js';

/** It lives in the workspace, and lasts until the next slice is solved. */
export interface SolvedSlice extends PackedSlice {
  readonly layout: Layout;
}

interface Site {
  readonly workspace: Workspace;
  readonly store: SliceStore;
  readonly meter: Meter;
  /** The memory in use outside the workspace. */
  readonly otherBytes: number;
  readonly onLevel?: (level: number) => void;
}

const LEVEL = fieldIndex(JOB, 'level');
const BUSY_AT = fieldIndex(JOB, 'busyAt');
const DAMAGED = fieldIndex(JOB, 'damaged');

function writeShape(numbers: Uint32Array, slice: Slice, offset: number): void {
  const { movers, pawns } = slice;
  const { folded, chapters, chapterShelves } = extentOf(slice);
  const counts = { men: movers.length + pawns.length, movers: movers.length, chapters, chapterShelves };
  writeRecord(numbers, SHAPE, counts, offset);
  writeRecord(numbers, SHAPE, { attackers: movers.filter(isAttacking).length, folded: Number(folded) }, offset);
  const kinds = (SHAPE.at + offset + SHAPE_LISTS.kinds) / 4;
  for (const [man, piece] of movers.entries()) numbers[kinds + man] = roleOf(piece);
  for (const [index, { piece, square }] of pawns.entries()) {
    numbers[kinds + movers.length + index] = isAttacking(piece) ? PAWN : DEFENDING_PAWN;
    numbers[(SHAPE.at + offset + SHAPE_LISTS.pawnSquares) / 4 + movers.length + index] = square;
  }
}

/** How many shelves of a source a task must keep unpacked, so as to unpack none twice. */
function slotsFor(slice: Slice, { mover, victim }: Exit, { slice: source, origins }: Destination): number {
  const { folded, chapters, chapterShelves } = extentOf(source);
  const movers = slice.movers.length;
  if (!folded && origins.length === movers && origins.every((origin, man) => origin === man)) return 1;
  const kingRoams = movers === 1 || (slice.movers[mover] === KING && victim < movers);
  return powerOfTwoFrom(chapterShelves * (kingRoams ? chapters : 1));
}

function sourceOf(store: SliceStore, { slice }: Destination): StoredSlice | undefined {
  if (isHarmless(slice)) return undefined;
  const stored = store.find(slice);
  if (!stored) throw new Error(`The slice ${slice.key} is needed before it is solved.`);
  return stored;
}

function follow(site: Site, slice: Slice, layout: Layout, exit: Exit, sources: (StoredSlice | undefined)[]): boolean {
  const { byAttacker, mover, victim, to, passed, destinations } = exit;
  if (byAttacker && sources.length === 1 && !sources[0]?.hasLosses) return true;
  const { workspace, meter } = site;
  const { numbers, bytes } = workspace;
  const { parts, rowWords, chapters, folded } = extentOf(slice);
  let sheet = layout.sheets;
  let tags = 0;
  for (const [index, destination] of destinations.entries()) {
    const offset = (index + 1) * SHAPE_BYTES;
    const stored = sources[index];
    // After a reply en passant, the side that made the exit is to move again.
    const toMove: Mover = byAttacker === (index === 0) ? 'defender' : 'attacker';
    const sheetBytes = stored?.sheetBytes(toMove) ?? 0;
    stored?.read(toMove, 0, bytes.subarray(sheet, sheet + sheetBytes));
    const slots = slotsFor(slice, exit, destination);
    const cache = tags + Math.ceil(slots / 16) * 64;
    const seed = seedOf(destination.slice, toMove);
    const cellBytes = stored?.cellBytes ?? layout.job.cellBytes;
    const mirrored = Number(destination.mirrored);
    writeShape(numbers, destination.slice, offset);
    writeRecord(
      numbers,
      SHAPE,
      { sheet: stored ? sheet : 0, sheetBytes, cellBytes, seed, mirrored, slots, tags, cache },
      offset,
    );
    numbers.set(destination.origins, (SHAPE.at + offset + SHAPE_LISTS.origins) / 4);
    sheet += sheetBytes;
    tags = cache + slots * parts * rowWords * WORD_BITS * layout.job.cellBytes;
  }
  const first = extentOf(destinations[0].slice);
  const byHome = first.folded && !folded && chapters > 1 && slice.movers[mover] !== KING;
  const replies = destinations.length - 1;
  writeRecord(numbers, EXIT, {
    byAttacker: Number(byAttacker),
    mover,
    victim,
    to,
    passed,
    replies,
    byHome: Number(byHome),
  });
  numbers[DAMAGED] = 0;
  const finished = workspace.run(slice, PHASE.exit, byHome ? first.chapters : chapters, meter);
  if (numbers[DAMAGED] !== 0) throw sources[(numbers[DAMAGED] - SHAPE.at) / SHAPE_BYTES - 1]?.damage();
  return finished;
}

function runLevels(
  { workspace, meter, onLevel }: Site,
  slice: Slice,
  cellBytes: number,
): 'done' | 'stopped' | 'overflow' {
  const { numbers } = workspace;
  const { chapters } = extentOf(slice);
  // An exit adds one move to a stored distance, and the sum must still not be a code.
  for (let level = 0; level < firstCode(cellBytes) - 1; level++) {
    numbers[LEVEL] = level;
    numbers[BUSY_AT] = level + 1;
    if (!workspace.run(slice, level === 0 ? PHASE.start : PHASE.level, chapters, meter)) return 'stopped';
    if (numbers[BUSY_AT] !== level) return 'done';
    onLevel?.(level);
  }
  return 'overflow';
}

/** Closes the gaps between the packed chapters, and turns the directory's lengths into ends. */
function joinSheet({ numbers, bytes }: Workspace, slice: Slice, layout: Layout, mover: Mover): Uint8Array {
  const { rows, words, chapters } = extentOf(slice);
  const { directory, cells } = layout.sides[mover];
  const lengths = fieldIndex(REPORT, `${mover}Bytes`, layout.job.reports);
  let end = cells;
  for (let chapter = 0; chapter < chapters; chapter++) {
    const start = cells + chapter * (words / chapters) * WORD_BITS * layout.job.cellBytes;
    const length = numbers[lengths + (chapter * REPORT_BYTES) / 4];
    bytes.copyWithin(end, start, start + length);
    end += length;
  }
  for (let row = 0, total = cells - directory; row < rows; row++) {
    total += numbers[directory / 4 + 2 * row];
    numbers[directory / 4 + 2 * row] = total;
  }
  return bytes.subarray(directory, end);
}

function hasLosses({ numbers }: Workspace, slice: Slice, layout: Layout): boolean {
  const lost = fieldIndex(REPORT, 'lost', layout.job.reports);
  let chapter = extentOf(slice).chapters - 1;
  while (chapter >= 0 && numbers[lost + (chapter * REPORT_BYTES) / 4] === 0) chapter--;
  return chapter >= 0;
}

/** Solves a slice whose exits all lead into the store. Returns undefined if the budget ends first. */
export function solveSlice(site: Site, slice: Slice, leastCellBytes = 1): SolvedSlice | undefined {
  const { workspace, store, meter } = site;
  const exits = exitsOf(slice);
  const sources = exits.map(({ destinations }) => destinations.map((destination) => sourceOf(store, destination)));
  const cellBytes = sources.some((some) => some.some((stored) => stored?.cellBytes === 2)) ? 2 : leastCellBytes;
  const layout = layOutSlice(slice, cellBytes, workspace.threads);
  if (meter.spent(layout.end > MOST_KERNEL_BYTES ? Number.POSITIVE_INFINITY : layout.end + site.otherBytes))
    return undefined;
  workspace.reserve(layout.end);
  const { numbers } = workspace;
  writeShape(numbers, slice, 0);
  writeRecord(numbers, JOB, layout.job);
  for (const [index, mover] of MOVERS.entries()) {
    writeRecord(numbers, SIDE, { ...layout.sides[mover], seed: seedOf(slice, mover) }, index * SIDE_BYTES);
  }

  const { chapters } = extentOf(slice);
  if (!workspace.run(slice, PHASE.clear, chapters, meter)) return undefined;
  if (!exits.every((exit, index) => follow(site, slice, layout, exit, sources[index]))) return undefined;
  const outcome = runLevels(site, slice, cellBytes);
  if (outcome === 'overflow' && cellBytes === 1) return solveSlice(site, slice, 2);
  if (outcome === 'overflow') throw new Error(`The slice ${slice.key} has mates of over ${firstCode(2) - 2} moves.`);
  if (outcome === 'stopped' || !workspace.run(slice, PHASE.finish, chapters, meter)) return undefined;
  const [attacker, defender] = MOVERS.map((mover) => joinSheet(workspace, slice, layout, mover));
  return { cellBytes, hasLosses: hasLosses(workspace, slice, layout), sheets: { attacker, defender }, layout };
}
