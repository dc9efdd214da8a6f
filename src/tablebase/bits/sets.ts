// A solved slice of bits: its packed sets, how a position is looked up in them, and how they are stored.
import { MEGABYTE } from '../../base/bytes.js';
import { compileKernel, loadKernel, reserve } from '../../base/kernel.js';
import { BOARD, codecBytes, HEAP, type Kernel, writeRecord } from '../kernel.js';
import { type Address, extentOf, type Slice, WORD_BITS } from '../slice.js';
import { seedOf } from '../store.js';

/** Each is a stream as in kernels/tablebase/bit-sets.ts, and has no bytes if it is empty. */
export interface BitSets {
  /** With the attacker to move: the legal positions that it does not win. */
  readonly unwon: Uint8Array;
  /** With the defender to move. */
  readonly lost: Uint8Array;
  /** Kept only where both sides have pawns, since a right to take en passant can lift a stalemate. */
  readonly stalemates: Uint8Array;
  /** The binary digits, lowest first, of one more than the level at which a position is lost. Some nodes keep none. */
  readonly digits: readonly Uint8Array[];
}

/** The set without positions. */
export const NO_POSITIONS = new Uint8Array(0);

const MAGIC = new TextEncoder().encode('zugzwang-wdl');
const VERSION = 1;
/** After the magic come 32-bit numbers: the version, a checksum, the sets' count and their lengths. The sets follow. */
const [VERSION_AT, CHECKSUM_AT, COUNT_AT, LENGTHS_AT] = [12, 16, 20, 24];

const MOST_SETS = 32;
const MOST_ROW_BYTES = WORD_BITS * 8;
const EMPTY_ROW = new Uint8Array(MOST_ROW_BYTES);
const ROW = HEAP;
const SPACE = ROW + MOST_ROW_BYTES;
const BLOCK = SPACE + codecBytes(MOST_ROW_BYTES);
const CHECKED_AT_ONCE = MEGABYTE / 4;

function listSets({ unwon, lost, stalemates, digits }: BitSets): Uint8Array[] {
  return [unwon, lost, stalemates, ...digits];
}

/** The memory that the sets take. */
export function bytesIn(sets: BitSets): number {
  return listSets(sets).reduce((sum, { length }) => sum + length, 0);
}

function uint32At(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}

/** An instance of the kernel for probing and for checksums. */
export class SetReader {
  private readonly bytes: Uint8Array;
  private readonly numbers: Uint32Array;
  private rowWords = 0;

  private constructor(
    private readonly kernel: Kernel,
    /** @internal */
    readonly module: WebAssembly.Module,
  ) {
    reserve(kernel.memory, BLOCK + CHECKED_AT_ONCE + 8);
    kernel.fillByteTables();
    this.bytes = new Uint8Array(kernel.memory.buffer);
    this.numbers = new Uint32Array(kernel.memory.buffer);
  }

  static async open(): Promise<SetReader> {
    return new SetReader(await loadKernel<Kernel>('tablebase'), await compileKernel('tablebase'));
  }

  /** Unpacks a row to ROW, unless it is empty. */
  private unpack(set: Uint8Array, slice: Slice, row: number): boolean {
    if (set.length === 0) return false;
    const { rows, rowWords } = extentOf(slice);
    const [start, end] = [row === 0 ? 4 * rows : uint32At(set, 4 * row - 4), uint32At(set, 4 * row)];
    if (start === end) return false;
    if (rowWords !== this.rowWords) writeRecord(this.numbers, BOARD, { rowWords });
    this.rowWords = rowWords;
    this.bytes.set(set.subarray(start, end), BLOCK);
    this.kernel.unpackSetRow(BLOCK, end - start, ROW, SPACE);
    return true;
  }

  has(set: Uint8Array, { slice, row, cell }: Address): boolean {
    return this.unpack(set, slice, row) && ((this.bytes[ROW + (cell >> 3)] >> (cell & 7)) & 1) === 1;
  }

  /** A row of a set, with a bit for each cell. */
  row(set: Uint8Array, slice: Slice, row: number): Uint8Array {
    return this.unpack(set, slice, row) ? this.bytes.slice(ROW, ROW + 8 * this.rowWords) : EMPTY_ROW;
  }

  /** Of a lost position: the attacker needs at most this many moves for mate or a winning exit. */
  level(digits: BitSets['digits'], address: Address): number {
    return digits.reduce((sum, set, digit) => sum + (Number(this.has(set, address)) << digit), -1);
  }

  /** Compares each row's digits with those of a level, from the highest down. */
  hasLevelAbove({ digits }: BitSets, slice: Slice, level: number): boolean {
    const most = level + 1;
    if (2 ** digits.length - 1 <= most) return false;
    const { rows, rowWords } = extentOf(slice);
    const unpacked = this.numbers.subarray(ROW / 4, ROW / 4 + 2 * rowWords);
    // The positions whose digits so far are those of `most`.
    const equal = new Uint32Array(unpacked.length);
    for (let row = 0; row < rows; row++) {
      equal.fill(~0);
      for (let digit = digits.length - 1; digit >= 0; digit--) {
        const meets = this.unpack(digits[digit], slice, row) && equal.some((bits, at) => bits & unpacked[at]);
        const isOne = ((most >> digit) & 1) === 1;
        if (meets && !isOne) return true;
        if (!meets && isOne) break;
        if (meets) for (let at = 0; at < equal.length; at++) equal[at] &= unpacked[at];
      }
    }
    return false;
  }

  /** The name is the seed, so that sound bytes found under another name are refused too. */
  private checksum(name: string, sets: readonly Uint8Array[]): number {
    let sum = seedOf({ key: `${name} ${sets.map(({ length }) => length)}` }, 'attacker');
    for (const set of sets) {
      for (let at = 0; at < set.length; at += CHECKED_AT_ONCE) {
        const part = set.subarray(at, at + CHECKED_AT_ONCE);
        this.bytes.set(part, BLOCK);
        sum = this.kernel.checksum(BLOCK, part.length, sum);
      }
    }
    return sum >>> 0;
  }

  /** The bytes to store under a name, in parts. */
  write(name: string, sets: BitSets): Uint8Array[] {
    const list = listSets(sets);
    const numbers = [VERSION, this.checksum(name, list), list.length, ...list.map(({ length }) => length)];
    return [MAGIC, new Uint8Array(Uint32Array.from(numbers).buffer), ...list];
  }

  /** The sets in stored bytes, which they share; undefined if those are damaged, misnamed or of another version. */
  read(name: string, stored: Uint8Array): BitSets | undefined {
    const count = uint32At(stored, COUNT_AT);
    if (MAGIC.some((byte, at) => stored[at] !== byte) || uint32At(stored, VERSION_AT) !== VERSION || count > MOST_SETS)
      return undefined;
    let end = LENGTHS_AT + 4 * count;
    const list = Array.from({ length: count }, (_, index) => {
      const start = end;
      end += uint32At(stored, LENGTHS_AT + 4 * index);
      return stored.subarray(start, end);
    });
    if (end !== stored.length || uint32At(stored, CHECKSUM_AT) !== this.checksum(name, list)) return undefined;
    const [unwon, lost, stalemates, ...digits] = list;
    return { unwon, lost, stalemates, digits };
  }
}
