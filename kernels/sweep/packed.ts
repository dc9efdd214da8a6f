// Sets as they are stored: empty rows are left out, and a run of rows that agree on the cells that matter shares a word.
import { ALL, first, has, row, setRow } from './geometry';
import { allocate, free } from './heap';
import { ALL_CELLS, HEAP, NO_CELLS, SET_BYTES, scratch } from './layout';
import { rowsOf } from './sets';

/** The words of the runs follow it. */
@unmanaged
export class Packed {
  /** In a list of wanted cells: the next item, and the node that wants them. */
  next: usize;
  parent: usize;
  rows: u64;
  /** The rows at which a run starts. */
  starts: u64;

  @inline get words(): usize {
    return changetype<usize>(this) + offsetof<Packed>();
  }

  @inline get bytes(): u32 {
    return <u32>offsetof<Packed>() + (<u32>popcnt(this.starts) << 3);
  }

  /** Of one of `rows`. Cells that do not matter are undefined. */
  @inline wordOf(index: i32): u64 {
    return load<u64>(this.words - 8 + (<usize>popcnt(this.starts << (63 - index)) << 3));
  }

  @inline rowAt(index: i32): u64 {
    return has(this.rows, index) ? this.wordOf(index) : 0;
  }
}

export const noCells = changetype<Packed>(NO_CELLS);
export const allCells = changetype<Packed>(ALL_CELLS);

let runs: usize = 0;

export function placePacking(): void {
  runs = scratch();
}

export function preparePacking(): void {
  allCells.rows = ALL;
  allCells.starts = 1;
  store<u64>(allCells.words, ALL);
}

/** A packed set in scratch memory whose `words` are a plain set. */
export function scratchPacked(): Packed {
  const packed = changetype<Packed>(scratch(64 + SET_BYTES) + 64 - offsetof<Packed>());
  packed.rows = packed.starts = ALL;
  return packed;
}

/** `set` must lie within `matters`. */
export function pack(set: usize, matters: usize): Packed {
  const rows = rowsOf(set);
  if (!rows) return noCells;
  let starts: u64 = 0;
  let count = 0;
  // The first row differs from this word, and so starts a run.
  let word: u64 = 0;
  let known = ALL;
  for (let rest = rows; rest; rest &= rest - 1) {
    const index = first(rest);
    const cells = row(set, index);
    const care = row(matters, index);
    const differs = ((word ^ cells) & known & care) != 0;
    starts |= <u64>differs << index;
    count += <i32>differs;
    word = cells | select<u64>(0, word, differs);
    known = care | select<u64>(0, known, differs);
    setRow(runs, count - 1, word);
  }
  const packed = changetype<Packed>(allocate(offsetof<Packed>() + (count << 3)));
  packed.rows = rows;
  packed.starts = starts;
  for (let index = 0; index < count; index++) setRow(packed.words, index, row(runs, index));
  return packed;
}

export function isSame(one: Packed, other: Packed): bool {
  if (one.rows != other.rows || one.starts != other.starts) return false;
  for (let index = <i32>popcnt(one.starts) - 1; index >= 0; index--) if (row(one.words, index) != row(other.words, index)) return false;
  return true;
}

export function release(packed: Packed): void {
  const address = changetype<usize>(packed);
  if (address >= HEAP) free(address, packed.bytes);
}

/** Adds to `out` the cells of `packed` that lie in these rows and columns, and in `filter`. */
export function addCells(out: usize, packed: Packed, rows: u64, columns: u64, filter: usize): void {
  const starts = packed.starts;
  const words = packed.words - 8;
  for (let rest = rows & packed.rows; rest; rest &= rest - 1) {
    const index = first(rest);
    const word = load<u64>(words + (<usize>popcnt(starts << (63 - index)) << 3));
    setRow(out, index, row(out, index) | (word & columns & row(filter, index)));
  }
}
