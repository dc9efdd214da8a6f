// Lists the polyominoes of one size by Redelmeier's method, and tallies one of each class of eight images: the one
// that is no wider than high and whose weight lies up and to the left, with ties settled by comparing the images.
import { pair, precedes } from './cells';
import { examine } from './tally';
import { setStride, USUAL_STRIDE } from './values';

const MOST_CELLS = 20;
/** A place on the lattice is `row * ROW + column`, and the first cell lies at ORIGIN. */
const ROW = 64;
const ORIGIN = ROW + 32;

const reached = memory.data(ROW * (MOST_CELLS + 3));
const untried = memory.data(4 * (4 * MOST_CELLS + 8), 4);
const chosen = memory.data(4 * MOST_CELLS, 4);
/** The chosen cells, a mask of 64 columns for each row. */
const rows = memory.data(8 * (MOST_CELLS + 2), 8);

let size = 0;
let prefixCells = 0;
let shard = 0;
let shards = 0;
let prefixes = 0;

/** The chosen cells in a box `height` by `width`, without an empty column; bit 0 of `turn` mirrors, 1 flips, 2 transposes. */
function image(left: i32, height: i32, width: i32, turn: i32): v128 {
  let first: u64 = 0, second: u64 = 0;
  for (let index = 0; index < size; index++) {
    const place = load<i32>(chosen + 4 * index);
    let row = (place >> 6) - 1, column = (place & 63) - left;
    if (turn & 1) column = width - 1 - column;
    if (turn & 2) row = height - 1 - row;
    const bit = turn & 4 ? column * height + row : row * width + column;
    if (bit < 64) first |= <u64>1 << bit;
    else second |= <u64>1 << (bit - 64);
  }
  return pair(first, second);
}

/** Whether no image that leans the same way comes before the region as it lies. */
function winsTies(left: i32, height: i32, width: i32, across: i32, down: i32): bool {
  const plain = image(left, height, width, 0);
  const turns = height == width && across == down ? 8 : 4;
  for (let turn = 1; turn < turns; turn++) {
    if ((turn & 1 && across != 0) || (turn & 2 && down != 0)) continue;
    if (precedes(image(left, height, width, turn), plain)) return false;
  }
  return true;
}

function visit(left: i32, height: i32, width: i32): void {
  const stride = height <= USUAL_STRIDE ? USUAL_STRIDE : width + 1;
  let first: u64 = 0, second: u64 = 0;
  for (let row = height; row > 0; row--) {
    second = (second << stride) | (first >> (64 - stride));
    first = (first << stride) | (load<u64>(rows + 8 * row) >> left);
  }
  setStride(stride);
  examine(pair(first, second), height * width);
}

@inline function flip(place: i32): void {
  const row = rows + 8 * (place >> 6);
  store<u64>(row, load<u64>(row) ^ (<u64>1 << (place & 63)));
}

/** Tries each of the untried places as the last cell. `sums` is the sum of the rows, shifted by 16, and of the columns. */
function finish(from: i32, to: i32, left: i32, right: i32, bottom: i32, sums: i32): void {
  for (let index = from; index < to; index++) {
    const place = load<i32>(untried + 4 * index);
    const row = place >> 6, column = place & 63;
    const first = min(left, column), last = max(right, column), height = max(bottom, row);
    const width = last - first + 1;
    const across = size * (first + last) - 2 * ((sums & 0xffff) + column);
    const down = size * (1 + height) - 2 * ((sums >> 16) + row);
    if ((across | down | (height - width)) < 0 || (height == width && across > down)) continue;
    store<i32>(chosen + 4 * (size - 1), place);
    const tied = across == 0 || down == 0 || (height == width && across == down);
    if (tied && !winsTies(first, height, width, across, down)) continue;
    flip(place);
    visit(first, height, width);
    flip(place);
  }
}

@inline function reach(place: i32, end: i32): i32 {
  store<i32>(untried + 4 * end, place);
  const known = <i32>load<u8>(reached + place);
  store<u8>(reached + place, 1);
  return end + 1 - known;
}

function grow(cells: i32, from: i32, to: i32, left: i32, right: i32, bottom: i32, sums: i32): void {
  if (cells == prefixCells && prefixes++ % shards != shard) return;
  if (right - left + 1 > bottom + size - cells) return;
  if (cells == size - 1) return finish(from, to, left, right, bottom, sums);
  for (let index = from; index < to; index++) {
    const place = load<i32>(untried + 4 * index);
    const row = place >> 6, column = place & 63;
    const end = reach(place - ROW, reach(place + ROW, reach(place - 1, reach(place + 1, to))));
    store<i32>(chosen + 4 * cells, place);
    flip(place);
    grow(cells + 1, index + 1, end, min(left, column), max(right, column), max(bottom, row), sums + (row << 16) + column);
    flip(place);
    for (let added = to; added < end; added++) store<u8>(reached + load<i32>(untried + 4 * added), 0);
  }
}

/** Tallies the regions whose first `prefix` cells are, in the order of listing, `index` modulo `total`. */
export function listShard(cells: i32, prefix: i32, index: i32, total: i32): void {
  size = cells;
  prefixCells = prefix;
  shard = index;
  shards = total;
  prefixes = 0;
  memory.fill(rows, 0, 8 * (MOST_CELLS + 2));
  memory.fill(reached, 0, ROW * (MOST_CELLS + 3));
  // The first cell is the leftmost of the top row.
  memory.fill(reached, 1, ORIGIN + 1);
  store<i32>(untried, ORIGIN);
  grow(0, 0, 1, ORIGIN & 63, ORIGIN & 63, 1, 0);
}
