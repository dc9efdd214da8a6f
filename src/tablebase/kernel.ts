// The interface of kernels/tablebase: its functions, and the records that it reads at fixed addresses.

/** What the kernel exports. */
export interface Kernel {
  /** @internal Node's own types lack WebAssembly, so the shipped declarations do not name it. */
  readonly memory: WebAssembly.Memory;
  fillByteTables(): void;
  runTask(task: number, thread: number): void;
  checksum(block: number, length: number, seed: number): number;
  unpackBlock(
    block: number,
    length: number,
    seed: number,
    checksum: number,
    cellBytes: number,
    cells: number,
    space: number,
  ): number;
  decodeBlock(
    shape: number,
    row: number,
    block: number,
    length: number,
    checksum: number,
    cells: number,
    space: number,
  ): number;
  gatherLosses(digits: number, lost: number): void;
  packSet(set: number, rows: number, stream: number, space: number): number;
  unpackSetRow(block: number, length: number, row: number, space: number): void;
}

/** The steps of solving a slice, as kernels/tablebase/index.ts numbers them. */
export const PHASE = {
  clear: 0,
  exit: 1,
  start: 2,
  level: 3,
  finish: 4,
  startBits: 5,
  exitBits: 6,
  levelBits: 7,
  sample: 8,
  compress: 9,
  recall: 10,
  packDefender: 11,
  unpackBits: 12,
} as const;

/** Every field of a record is a 32-bit number. */
interface RecordType<Field extends string> {
  readonly at: number;
  readonly fields: readonly Field[];
}

function record<Field extends string>(at: number, ...groups: Field[][]): RecordType<Field> {
  return { at, fields: groups.flat() };
}

/** The board's size, and the addresses of its geometry tables. */
export const BOARD = record(
  0x400,
  ['width', 'squares', 'parts', 'rowWords'],
  [
    'steps',
    'reaches',
    'movable',
    'directions',
    'rays',
    'attacks',
    'images',
    'canonicalIndices',
    'symmetries',
    'canonicalSquares',
  ],
);
/** The current phase and level, and the addresses of the working sets. */
export const JOB = record(
  0x500,
  ['phase', 'level', 'busyAt', 'damaged', 'cellBytes', 'groupRows', 'zeroing'],
  ['evenLosses', 'oddLosses', 'evenFlags', 'oddFlags', 'dirty', 'digits', 'setBytes', 'stalemates', 'fullLevel'],
  ['stalemateRule', 'reports', 'emptyRow', 'firstScratch', 'scratchBytes'],
  ['squares', 'sourceSquares', 'occupied', 'list', 'row', 'otherRow', 'reached', 'touched'],
  ['wordCells', 'codec', 'caches'],
);
/** The addresses of one side's positions: the attacker's record, then the defender's. */
export const SIDE = record(0x600, ['cells', 'open', 'wordExitLevels', 'rowExitLevels', 'directory', 'seed']);
/** From one side's record to the next. */
export const SIDE_BYTES = 0x40;
/** The exit that is being followed. */
export const EXIT = record(0x680, ['byAttacker', 'mover', 'victim', 'to', 'passed', 'replies', 'byCanonical']);
/** A set of one of its sources that is being unpacked. */
export const UNPACKING = record(0x6c0, ['source', 'stream', 'set', 'legal', 'holdsWins']);
/** The slice being solved, and after it those that the current exit leads to. */
export const SHAPE = record(
  0x800,
  ['men', 'movers', 'attackers', 'reduced', 'groups', 'groupPlacements', 'promoted', 'twins', 'model'],
  ['stream', 'streamBytes', 'cellBytes', 'seed', 'mirrored', 'slots', 'tags', 'cache'],
);
/** From one shape's record to the next. */
export const SHAPE_BYTES = 0x400;
/** The offsets in a shape of its lists, each with a number for every man. */
export const SHAPE_LISTS = { kinds: 128, pawnSquares: 384, origins: 640 } as const;
/** The length of a shape's lists. */
export const MOST_MEN = 64;
/** One for each group, from the job's `reports` on. */
export const REPORT = record(
  0,
  ['attackerLegal', 'defenderLegal', 'won', 'lost', 'longest', 'longestWord', 'longestBit'],
  ['attackerBytes', 'defenderBytes', 'zugzwangRows'],
);
/** From one report to the next. */
export const REPORT_BYTES = 64;
/** Where the memory that is laid out for a board and a slice starts. */
export const HEAP = 0x10000;

/** Sets some fields of the record that lies `offset` bytes past its type's address. */
export function writeRecord<Field extends string>(
  numbers: Uint32Array,
  { at, fields }: RecordType<Field>,
  values: Partial<Record<NoInfer<Field>, number>>,
  offset = 0,
): void {
  for (const field of Object.keys(values) as Field[]) {
    numbers[(at + offset) / 4 + fields.indexOf(field)] = values[field] ?? 0;
  }
}

/** The index of a field among the 32-bit numbers of the kernel's memory. */
export function fieldIndex<Field extends string>(type: RecordType<Field>, field: NoInfer<Field>, offset = 0): number {
  return (type.at + offset) / 4 + type.fields.indexOf(field);
}

/** The room that packing or unpacking a row takes: four buffers, and the states of a model. */
export function codecBytes(rowBytes: number): number {
  return 4 * (rowBytes + 256) + 0x2000;
}

/** The cells that are no distance. See kernels/tablebase/cells.ts. */
export function firstCode(cellBytes: number): number {
  return 256 ** cellBytes - 2;
}
