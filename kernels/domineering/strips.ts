// The walls of strips two lines wide, and of bands up to four wide, found by search and kept in one table.
// An entry is 40 bytes: the walls, then the cells as a key.
import { allocate } from './heap';
import { acrossSum, acrossWall, alongWall, FAR, raiseWalls, setWalls, UNIT } from './walls';

/** A strip up to this long is searched whole. A longer one is bounded by the sum of its pieces. */
const LONGEST_WHOLE = 10;
/** A connected piece longer than this is bounded by counting moves. */
const LONGEST_PIECE = 13;

const ENTRY: usize = 40;

let table: usize = 0;
let capacity: u32 = 0;
let filled: u32 = 0;
/** Past this count nothing more is searched, which leaves room for the entries that one node still needs. */
let crowded: u32 = 0;
let largestPiece = 0;

export function placeStrips(bytes: usize, pieceCells: i32): void {
  table = allocate(bytes, 64);
  capacity = <u32>(bytes / ENTRY);
  crowded = capacity - (capacity >> 2);
  largestPiece = pieceCells;
}

/** Call between nodes only: entries are handed out by address. A table that has filled goes on with smaller pieces. */
export function sweepStripsIfCrowded(): void {
  if (filled < crowded) return;
  memory.fill(table, 0, <usize>capacity * ENTRY);
  filled = 0;
  largestPiece--;
}

/** The most dominoes that fit in a line. The carry of an addition marks the runs that start on an even bit. */
@inline export function dominoesIn(line: u32): i32 {
  const even = line & ~(line + (line & ~(line << 1) & 0x55555555));
  return popcnt((even & 0xaaaaaaaa) | (line & ~even & 0x55555555));
}

@inline export function moves(count: i32): v128 {
  return i16x8.splat(<i16>(count * UNIT));
}

/** Lines have at most 31 cells, so a key is never zero, which marks an empty entry. */
@inline function keyOf(a: u32, b: u32): u64 {
  return ~((<u64>a << 32) | b);
}

@inline function entryOf(key: u64): usize {
  let entry = table + <usize>(((((key ^ (key >> 31)) * 0x9e3779b97f4a7c15) >> 32) * capacity) >> 32) * ENTRY;
  while (load<u64>(entry, 32) != key && load<u64>(entry, 32) != 0) {
    entry += ENTRY;
    if (entry == table + <usize>capacity * ENTRY) entry = table;
  }
  return entry;
}

/** The walls of a strip. */
@inline export function strip(a: u32, b: u32): usize {
  const entry = entryOf(keyOf(a, b));
  return load<u64>(entry, 32) != 0 ? entry : boundStrip(a, b);
}

/** `strip` as a call, for the recursion below. */
function part(a: u32, b: u32): usize {
  const entry = entryOf(keyOf(a, b));
  return load<u64>(entry, 32) != 0 ? entry : boundStrip(a, b);
}

function claim(a: u32, b: u32): usize {
  const entry = entryOf(keyOf(a, b));
  store<u64>(entry, keyOf(a, b), 32);
  filled++;
  return entry;
}

@inline function keep(a: u32, b: u32, along: v128, across: v128): usize {
  const entry = claim(a, b);
  setWalls(entry, along, across);
  return entry;
}

function keepSum(a: u32, b: u32, head: usize, tail: usize): usize {
  return keep(a, b, i16x8.add(alongWall(head), alongWall(tail)), acrossSum(alongWall(head), acrossWall(head), tail));
}

function boundStrip(a: u32, b: u32): usize {
  const alone = moves(dominoesIn(a) + dominoesIn(b));
  if ((a & b) == 0 || filled > crowded) return keep(a, b, alone, alone);
  // Lone cells, the offset and the order of the lines make no difference.
  let first = a & (b | (a << 1) | (a >> 1));
  let second = b & (a | (b << 1) | (b >> 1));
  const offset = ctz(first | second);
  first >>= offset;
  second >>= offset;
  if (max(first, second) != a || min(first, second) != b) {
    const same = part(max(first, second), min(first, second));
    return keep(a, b, alongWall(same), acrossWall(same));
  }
  const length = 32 - <i32>clz(a | b);
  const joined = <i32>ctz(~((a & (a >> 1)) | (b & (b >> 1)))) + 1;
  if (length <= LONGEST_WHOLE || (joined == length && length <= LONGEST_PIECE)) return searchStrip(a, b);
  if (joined == length) return keep(a, b, alone, alone);
  const piece: u32 = (1 << joined) - 1;
  return keepSum(a, b, part(a & piece, b & piece), part(a & ~piece, b & ~piece));
}

function searchStrip(a: u32, b: u32): usize {
  let high = i16x8.splat(-FAR);
  let low = i16x8.splat(FAR);
  for (let slots = a & (a >> 1); slots != 0; slots &= slots - 1) {
    high = i16x8.max_s(high, acrossWall(part(a ^ (3 << ctz(slots)), b)));
  }
  for (let slots = b & (b >> 1); slots != 0; slots &= slots - 1) {
    high = i16x8.max_s(high, acrossWall(part(a, b ^ (3 << ctz(slots)))));
  }
  for (let slots = a & b; slots != 0; slots &= slots - 1) {
    const cell = slots & -slots;
    low = i16x8.min_s(low, alongWall(part(a ^ cell, b ^ cell)));
  }
  const entry = claim(a, b);
  raiseWalls(entry, high, low);
  return entry;
}

@inline function around(cells: u64): u64 {
  return (cells << 1) | (cells >> 1) | (cells << 16) | (cells >> 16);
}

/** The walls of up to four lines of at most 15 cells, 16 bits a line; 0 if a piece of them is too large to search. */
export function band(cells: u64): usize {
  cells &= around(cells);
  cells >>= ctz(cells) & 48;
  if (cells >> 32 == 0) return part(<u32>cells & 0xffff, <u32>cells >> 16);
  const folded = cells | (cells >> 32);
  cells >>= ctz(folded | (folded >> 16));
  // A band's key has the top bit, which no strip's has.
  const upper = <u32>(cells >> 32) | 0x80000000;
  const known = entryOf(keyOf(upper, <u32>cells));
  if (load<u64>(known, 32) != 0) return known;
  let piece = cells & -cells;
  for (let before: u64 = 0; before != piece; piece |= around(piece) & cells) before = piece;
  if (<i32>popcnt(piece) > largestPiece || filled > crowded) return 0;
  if (piece == cells) return searchBand(cells, upper);
  const tail = band(cells ^ piece);
  const head: usize = tail == 0 ? 0 : band(piece);
  return head == 0 ? 0 : keepSum(upper, <u32>cells, head, tail);
}

function searchBand(cells: u64, upper: u32): usize {
  let high = i16x8.splat(-FAR);
  let low = i16x8.splat(FAR);
  for (let slots = cells & (cells >> 1); slots != 0; slots &= slots - 1) {
    const option = band(cells ^ (<u64>3 << ctz(slots)));
    if (option == 0) return 0;
    high = i16x8.max_s(high, acrossWall(option));
  }
  for (let slots = cells & (cells >> 16); slots != 0; slots &= slots - 1) {
    const option = band(cells ^ (<u64>0x10001 << ctz(slots)));
    if (option == 0) return 0;
    low = i16x8.min_s(low, alongWall(option));
  }
  const entry = claim(upper, <u32>cells);
  raiseWalls(entry, high, low);
  return entry;
}
