// Loops over runs of bytes and words, and the tables that turn eight bits into eight lanes.
import { setInt, wordAt } from './board';

@inline const BYTE_MASKS: usize = 0x2000;
@inline const SHORT_MASKS: usize = 0x2800;
@inline const GATHERS: usize = 0x3800;
@inline const SCATTERS: usize = 0x4000;

export function fillByteTables(): void {
  for (let bits: usize = 0; bits < 256; bits++) {
    let count: usize = 0;
    for (let lane: usize = 0; lane < 8; lane++) {
      const set = ((bits >> lane) & 1) != 0;
      store<u8>(BYTE_MASKS + bits * 8 + lane, set ? 0xff : 0);
      store<u16>(SHORT_MASKS + bits * 16 + lane * 2, set ? 0xffff : 0);
      store<u8>(SCATTERS + bits * 8 + lane, set ? <u8>count : 0x80);
      if (set) store<u8>(GATHERS + bits * 8 + count++, <u8>lane);
    }
  }
}

/** A vector whose lanes are all ones where the low bits are set. */
@inline export function lanesOf<Cell>(bits: u32): v128 {
  if (sizeof<Cell>() == 2) return v128.load((bits & 255) << 4, SHORT_MASKS);
  return v128.load_lane<u64>((bits >> 5) & 0x7f8, v128.load_zero<u64>((bits & 255) << 3, BYTE_MASKS), 1, BYTE_MASKS);
}

/** Moves the chosen ones of the eight low bytes to the front. */
@inline export function gather(bytes: v128, chosen: u32): v128 {
  return v128.swizzle(bytes, v128.load_zero<u64>(chosen << 3, GATHERS));
}

/** Undoes `gather`, with zeros in the other places. */
@inline export function scatter(bytes: v128, chosen: u32): v128 {
  return v128.swizzle(bytes, v128.load_zero<u64>(chosen << 3, SCATTERS));
}

/** Writes zeros, rounding the length up to whole vectors. */
@inline export function clear(at: usize, bytes: i32): void {
  const zero = i64x2.splat(0);
  for (const end = at + <usize>bytes; at < end; at += 16) v128.store(at, zero);
}

@inline export function orInto(target: usize, from: usize, words: i32): void {
  for (let at: usize = 0; at < (<usize>words) << 3; at += 16) {
    v128.store(target + at, v128.or(v128.load(target + at), v128.load(from + at)));
  }
}

@inline export function removeFrom(target: usize, gone: usize, words: i32): void {
  for (let at: usize = 0; at < (<usize>words) << 3; at += 16) {
    v128.store(target + at, v128.andnot(v128.load(target + at), v128.load(gone + at)));
  }
}

@inline export function complementWithin(target: usize, all: usize, words: i32): void {
  for (let at: usize = 0; at < (<usize>words) << 3; at += 16) {
    v128.store(target + at, v128.andnot(v128.load(all + at), v128.load(target + at)));
  }
}

/** Lists the words that are not empty, without a branch to mispredict, and returns how many they are. */
export function listWords(row: usize, words: i32, list: usize): i32 {
  let count = 0;
  for (let word = 0; word < words; word += 2) {
    setInt(list, count, word);
    count += <i32>(wordAt(row, word) != 0);
    setInt(list, count, word + 1);
    count += <i32>(wordAt(row, word + 1) != 0);
  }
  return count;
}
