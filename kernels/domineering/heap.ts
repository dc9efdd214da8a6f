// Memory that is never given back, and one growing hash table from a 64-bit key and a tag to a 64-bit value.

/** Tells the host how much memory is, or is about to be, in use. It throws to end the work. */
@external('env', 'poll')
declare function poll(bytes: f64): void;

const MOST_BYTES: u64 = 0xffff0000;
/** An entry is the key, the value at 8 and the tag at 16. Tag 0 marks an empty one. */
const ENTRY: usize = 24;
export const ABSENT: i64 = -1;

let top: usize = (__heap_base + 63) & ~63;
let table: usize = 0;
let mask: u32 = 0;
let entries: u32 = 0;

export function pollNow(): void {
  poll(<f64>top);
}

/** Zeroed memory, aligned to `alignment`. */
export function allocate(bytes: usize, alignment: usize = 8): usize {
  const start = (top + alignment - 1) & ~(alignment - 1);
  const end = <u64>start + <u64>bytes;
  const missing = <i32>((end + 0xffff) >> 16) - memory.size();
  if (missing > 0) {
    poll(end > MOST_BYTES ? Infinity : <f64>end);
    const generous = memory.grow(max(missing, memory.size() >> 2)) >= 0;
    if (!generous && memory.grow(missing) < 0) poll(Infinity);
  }
  top = <usize>end;
  return start;
}

@inline function entryOf(key: u64, tag: u32): usize {
  let slot = <u32>(((key ^ (key >> 29) ^ (<u64>tag << 20)) * 0x9e3779b97f4a7c15) >> 37) & mask;
  let entry = table + <usize>slot * ENTRY;
  while (load<u32>(entry, 16) != 0 && (load<u64>(entry) != key || load<u32>(entry, 16) != tag)) {
    slot = (slot + 1) & mask;
    entry = table + <usize>slot * ENTRY;
  }
  return entry;
}

export function lookUp(key: u64, tag: u32): i64 {
  const entry = entryOf(key, tag);
  return load<u32>(entry, 16) == 0 ? ABSENT : load<i64>(entry, 8);
}

@inline function put(key: u64, tag: u32, value: i64): void {
  const entry = entryOf(key, tag);
  store<u64>(entry, key);
  store<i64>(entry, value, 8);
  store<u32>(entry, tag, 16);
}

export function resizeTable(slots: u32): void {
  const old = table;
  const oldEnd = old == 0 ? old : old + (<usize>mask + 1) * ENTRY;
  table = allocate(<usize>slots * ENTRY);
  mask = slots - 1;
  for (let entry = old; entry < oldEnd; entry += ENTRY) {
    if (load<u32>(entry, 16) != 0) put(load<u64>(entry), load<u32>(entry, 16), load<i64>(entry, 8));
  }
}

export function enter(key: u64, tag: u32, value: i64): i64 {
  if ((entries & 4095) == 0) pollNow();
  if (entries > mask - (mask >> 2)) resizeTable(2 * (mask + 1));
  entries++;
  put(key, tag, value);
  return value;
}
