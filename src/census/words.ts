// Words over a small alphabet, one of each class under reversal, a swap of the letters and, if closed, rotation.
import type { Shard } from './family.js';

export type Word = readonly number[];

/** `swaps[letter]` is the letter with the players swapped, and its length is the alphabet's. */
function isLeast(word: Word, swaps: Word, closed: boolean): boolean {
  const { length } = word;
  for (let image = 0; image < 4 * (closed ? length : 1); image++) {
    let difference = 0;
    for (let at = 0; at < length && difference === 0; at++) {
      const letter = word[((image >> 2) + (image & 1 ? length - 1 - at : at)) % length];
      difference = (image & 2 ? swaps[letter] : letter) - word[at];
    }
    if (difference < 0) return false;
  }
  return true;
}

/** The least word of each class of a shard, which takes every word whose number is its index, modulo the shards. */
export function* leastWords({ size, index, shards }: Shard, swaps: Word, closed = false): Generator<Word> {
  const word = new Array<number>(size);
  for (let number = index, end = swaps.length ** size; number < end; number += shards) {
    for (let at = size - 1, rest = number; at >= 0; at--, rest = Math.floor(rest / swaps.length)) {
      word[at] = rest % swaps.length;
    }
    if (isLeast(word, swaps, closed)) yield [...word];
  }
}
