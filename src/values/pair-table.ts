// A hash table from two ids to a non-negative integer, in one typed array: [first, second, value + 1] a slot.

const FIRST_SLOTS = 256;
export const MISSING = -1;

export class PairTable {
  private slots = new Int32Array(3 * FIRST_SLOTS);
  private mask = FIRST_SLOTS - 1;
  private count = 0;

  /** A table that fills `mostSlots` forgets everything instead of growing. */
  constructor(private readonly mostSlots = Number.POSITIVE_INFINITY) {}

  get bytes(): number {
    return this.slots.byteLength;
  }

  private find(first: number, second: number): number {
    const { slots, mask } = this;
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 1) & mask) {
      const at = 3 * slot;
      if (slots[at + 2] === 0 || (slots[at] === first && slots[at + 1] === second)) return at;
    }
  }

  get(first: number, second: number): number {
    return this.slots[this.find(first, second) + 2] - 1;
  }

  set(first: number, second: number, value: number): void {
    if (2 * ++this.count > this.mask) this.makeRoom();
    const at = this.find(first, second);
    this.slots[at] = first;
    this.slots[at + 1] = second;
    this.slots[at + 2] = value + 1;
  }

  private makeRoom(): void {
    const old = this.slots;
    this.count = 1;
    if (this.mask + 1 >= this.mostSlots) {
      old.fill(0);
      return;
    }
    this.slots = new Int32Array(2 * old.length);
    this.mask = 2 * this.mask + 1;
    for (let at = 0; at < old.length; at += 3) if (old[at + 2] !== 0) this.set(old[at], old[at + 1], old[at + 2] - 1);
  }
}
