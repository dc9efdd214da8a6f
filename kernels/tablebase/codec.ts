// Packs one row of cells into a block, and back.
//
// Each byte is compared with the same byte one word earlier, and illegal positions repeat that byte. The differences,
// mostly 0 or small, are peeled in layers: a layer keeps a few bits of each value, and passes what overflows to the
// next. A block is: the first layer (1 bit, itself peeled once), layers of 2 and 3 bits, the remaining bytes, and
// zeros up to a multiple of 8. An empty block means no wins; one as long as the row holds the bare differences.
import { wordAt } from './board';
import { lanes, wordBytes } from './cells';
import { gather, lanesOf, scatter } from './vectors';

/** The working space is four buffers, each a row long and this much more. */
@inline const BUFFER_SLACK: usize = 256;

@inline function buffer(space: usize, rowBytes: usize, index: usize): usize {
  return space + index * (rowBytes + BUFFER_SLACK);
}

@inline function layerBytes(count: usize, bits: i32): usize {
  return ((count + 15) >> 4) * 2 * <usize>bits;
}

/** Writes the layer of `count` values, and leaves what overflows in their place. Returns how many did. */
@inline function peel(values: usize, count: usize, bits: i32, layer: usize): usize {
  const most: i32 = (1 << bits) - 1;
  const cap = i8x16.splat(<i8>most);
  v128.store(values + count, i64x2.splat(0));
  let rest = values;
  for (let at = values; at < values + count; at += 16, layer += 2 * bits) {
    const value = v128.load(at);
    const kept = v128.min<u8>(value, cap);
    store<u16>(layer, v128.bitmask<i8>(v128.shl<u16>(kept, 7)));
    if (bits > 1) store<u16>(layer, v128.bitmask<i8>(v128.shl<u16>(kept, 6)), 2);
    if (bits > 2) store<u16>(layer, v128.bitmask<i8>(v128.shl<u16>(kept, 5)), 4);
    const full = <u32>v128.bitmask<i8>(v128.eq<u8>(kept, cap));
    const over = v128.sub<u8>(value, kept);
    v128.store_lane<u64>(rest, gather(over, full & 255), 0);
    rest += popcnt(full & 255);
    v128.store_lane<u64>(rest, gather(v128.shuffle<u64>(over, over, 1, 0), full >> 8), 0);
    rest += popcnt(full >> 8);
  }
  return rest - values;
}

@inline function fullLanes(layer: usize, bits: i32): u32 {
  let full = <u32>load<u16>(layer);
  if (bits > 1) full &= load<u16>(layer, 2);
  if (bits > 2) full &= load<u16>(layer, 4);
  return full;
}

@inline function overflows(layer: usize, count: usize, bits: i32): usize {
  let total: usize = 0;
  for (const end = layer + layerBytes(count, bits); layer < end; layer += 2 * bits) total += popcnt(fullLanes(layer, bits));
  return total;
}

@inline function unpeel(layer: usize, count: usize, bits: i32, rest: usize, values: usize): void {
  for (const end = values + count; values < end; values += 16, layer += 2 * bits) {
    // A set lane is -1, so this is the negative of what the layer kept.
    let kept = lanesOf<u8>(load<u16>(layer + 2 * (bits - 1)));
    if (bits > 2) kept = v128.add<u8>(v128.add<u8>(kept, kept), lanesOf<u8>(load<u16>(layer, 2)));
    if (bits > 1) kept = v128.add<u8>(v128.add<u8>(kept, kept), lanesOf<u8>(load<u16>(layer)));
    const full = fullLanes(layer, bits);
    const low = scatter(v128.load(rest), full & 255);
    const high = scatter(v128.load(rest + popcnt(full & 255)), full >> 8);
    rest += popcnt(full);
    v128.store(values, v128.sub<u8>(v128.shuffle<u64>(low, high, 0, 2), kept));
  }
}

/** Writes the differences as 0, -1, 1, -2, ... become 0, 1, 2, 3, .... Returns whether any is not 0. */
function writeDifferences<Cell>(cells: usize, legal: usize, words: i32, differences: usize): bool {
  const zero = i64x2.splat(0);
  let any = zero;
  let shift: u64 = 0;
  for (let column: usize = 0; column < wordBytes<Cell>(); column += 16, shift += lanes<Cell>()) {
    let before = v128.not(zero);
    for (let word = 0, at = column; word < words; word++, at += wordBytes<Cell>()) {
      const change = v128.and(v128.sub<u8>(v128.load(cells + at), before), lanesOf<Cell>(<u32>(wordAt(legal, word) >> shift)));
      v128.store(differences + at, v128.xor(v128.add<u8>(change, change), v128.lt<i8>(change, zero)));
      before = v128.add<u8>(before, change);
      any = v128.or(any, change);
    }
  }
  return v128.any_true(any);
}

function addDifferences(differences: usize, rowBytes: usize, wordLength: usize, cells: usize): void {
  const zero = i64x2.splat(0);
  const one = i8x16.splat(1);
  for (let column: usize = 0; column < wordLength; column += 16) {
    let value = v128.not(zero);
    for (let at = column; at < rowBytes; at += wordLength) {
      const coded = v128.load(differences + at);
      const odd = v128.and(coded, one);
      value = v128.add<u8>(value, v128.xor(v128.shr<u16>(v128.xor(coded, odd), 1), v128.sub<u8>(zero, odd)));
      v128.store(cells + at, value);
    }
  }
}

/** Packs a row to `block`, which may overlap it from below, and returns the block's length. */
export function packRow<Cell>(cells: usize, legal: usize, words: i32, block: usize, space: usize): usize {
  const rowBytes = <usize>words * wordBytes<Cell>();
  const values = buffer(space, rowBytes, 0);
  if (!writeDifferences<Cell>(cells, legal, words, values)) return 0;
  const changed = buffer(space, rowBytes, 1);
  // The layers can outgrow a row, so they take the last two buffers.
  const packed = buffer(space, rowBytes, 2);
  let count = peel(values, rowBytes, 1, changed);
  let at = packed + layerBytes(rowBytes >> 3, 1);
  const changedBytes = peel(changed, rowBytes >> 3, 1, packed);
  memory.copy(at, changed, changedBytes);
  at += changedBytes;
  const second = at;
  at += layerBytes(count, 2);
  count = peel(values, count, 2, second);
  const third = at;
  at += layerBytes(count, 3);
  count = peel(values, count, 3, third);
  memory.copy(at, values, count);
  store<u64>(at + count, 0);
  const length = (at + count - packed + 7) & ~7;
  if (length >= rowBytes) writeDifferences<Cell>(cells, legal, words, packed);
  memory.copy(block, packed, min(length, rowBytes));
  return min(length, rowBytes);
}

/** The seed ties a block to its place, so that a sound block found elsewhere is refused too. */
export function checksum(block: usize, length: usize, seed: u32): u32 {
  const ODD: u64 = 0x9e3779b97f4a7c15;
  let hash = ((<u64>seed << 32) + <u64>length + 1) * ODD;
  for (let at: usize = 0; at < length; at += 8) hash = (hash ^ (hash >> 29) ^ load<u64>(block + at)) * ODD;
  return <u32>(((hash ^ (hash >> 32)) * ODD) >> 32);
}

/** Unpacks a block if it has the checksum `sum`. The cells of illegal positions get arbitrary values. */
export function unpackBlock(block: usize, length: usize, seed: u32, sum: u32, words: i32, cellBytes: i32, cells: usize, space: usize): bool {
  const rowBytes = <usize>(words * cellBytes) << 6;
  if (length > rowBytes || checksum(block, length, seed) != sum) return false;
  if (length == 0) {
    memory.fill(cells, 0xff, rowBytes);
    return true;
  }
  let differences = block;
  if (length < rowBytes) {
    differences = buffer(space, rowBytes, 0);
    const changed = buffer(space, rowBytes, 1);
    const rest = buffer(space, rowBytes, 2);
    const changedBytes = block + layerBytes(rowBytes >> 3, 1);
    unpeel(block, rowBytes >> 3, 1, changedBytes, changed);
    const second = changedBytes + overflows(block, rowBytes >> 3, 1);
    let secondCount: usize = 0;
    for (let at: usize = 0; at < rowBytes >> 3; at += 8) secondCount += <usize>popcnt(load<u64>(changed + at));
    const third = second + layerBytes(secondCount, 2);
    const thirdCount = overflows(second, secondCount, 2);
    unpeel(third, thirdCount, 3, third + layerBytes(thirdCount, 3), differences);
    unpeel(second, secondCount, 2, differences, rest);
    unpeel(changed, rowBytes, 1, rest, differences);
  }
  addDifferences(differences, rowBytes, <usize>cellBytes << 6, cells);
  return true;
}
