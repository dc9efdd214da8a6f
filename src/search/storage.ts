// The two containers that hold a game graph: a growing list of integers, and the numbering of states by key.
import type { Key } from './game.js';

export class IntList {
  length = 0;
  /** Replaced when the list grows, so do not keep it across a `push`. */
  items = new Int32Array(64);

  get bytes(): number {
    return this.items.byteLength;
  }

  push(value: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(Math.ceil(this.length * 1.5));
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = value;
  }

  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }
}

/** Large states are slow as well, so a solver polls its meter by the bytes made, not by the moves played. */
export const POLL_EVERY_BYTES = 2 ** 18;

/** V8 refuses a `Map` of more than 2^24 entries, and needs the old and the new table at once to grow one. */
const KEYS_A_MAP = 2 ** 22;
const BYTES_AN_ENTRY = 56;
const BYTES_A_BOXED_KEY = 24;

/** Numbers keys from 0 in the order of their arrival. */
export class KeyIndex {
  size = 0;
  bytes = 0;
  private readonly maps: Map<Key, number>[] = [];

  find(key: Key): number | undefined {
    for (let index = this.maps.length - 1; index >= 0; index--) {
      const id = this.maps[index].get(key);
      if (id !== undefined) return id;
    }
    return undefined;
  }

  /** The number of a key that `find` does not know. */
  add(key: Key): number {
    if (this.size % KEYS_A_MAP === 0) this.maps.push(new Map());
    this.maps[this.maps.length - 1].set(key, this.size);
    this.bytes += BYTES_AN_ENTRY + BYTES_A_BOXED_KEY + (typeof key === 'string' ? 2 * key.length : 0);
    return this.size++;
  }
}
