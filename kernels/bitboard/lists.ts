// Ordering of a frame's list of moves: bits 16-31 of an entry are its cost, and cheap moves go first.

@inline export function setCost(entry: usize, cost: i32): void {
  store<u16>(entry, cost, 2);
}

@inline export function costAt(entry: usize): i32 {
  return load<u16>(entry, 2);
}

/** Swaps the cheapest entry from `entry` on into its place, and returns its move. */
@inline export function takeCheapest(entry: usize, end: usize): i32 {
  let best = entry;
  let least = load<u32>(entry);
  for (let other = entry + 4; other < end; other += 4) {
    const value = load<u32>(other);
    best = select<usize>(other, best, value < least);
    least = min(value, least);
  }
  store<u32>(best, load<u32>(entry));
  store<u32>(entry, least);
  return least & 0xffff;
}

export function sortList(start: usize, end: usize): void {
  for (let entry = start + 4; entry < end; entry += 4) {
    const value = load<u32>(entry);
    let hole = entry;
    for (; hole > start && load<u32>(hole - 4) > value; hole -= 4) store<u32>(hole, load<u32>(hole - 4));
    store<u32>(hole, value);
  }
}
