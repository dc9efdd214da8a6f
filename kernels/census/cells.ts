// Sets of cells in 128 bits: cell `row * stride + column`, with the last column left empty.

export const NONE = i64x2(0, 0);

@inline export function low(cells: v128): u64 {
  return i64x2.extract_lane(cells, 0);
}

@inline export function high(cells: v128): u64 {
  return i64x2.extract_lane(cells, 1);
}

@inline export function pair(low: u64, high: u64): v128 {
  return i64x2.replace_lane(i64x2.splat(low), 1, high);
}

/** Moves every cell to a higher index, by 1 to 63. */
@inline export function ahead(cells: v128, step: i32): v128 {
  return v128.or(i64x2.shl(cells, step), i64x2.shr_u(i64x2.shuffle(cells, NONE, 2, 0), 64 - step));
}

@inline export function back(cells: v128, step: i32): v128 {
  return v128.or(i64x2.shr_u(cells, step), i64x2.shl(i64x2.shuffle(cells, NONE, 1, 2), 64 - step));
}

@inline export function beside(cells: v128, step: i32): v128 {
  return v128.or(ahead(cells, step), back(cells, step));
}

@inline export function firstOf(cells: v128): v128 {
  // The high half is negated only if the low one is empty.
  const lowIsEmpty = i64x2.shuffle(i64x2.eq(cells, NONE), i64x2(-1, -1), 2, 0);
  return v128.and(v128.and(cells, i64x2.neg(cells)), lowIsEmpty);
}

@inline export function sizeOf(cells: v128): i32 {
  return <i32>(popcnt(low(cells)) + popcnt(high(cells)));
}

@inline function grown(part: v128, cells: v128, stride: i32): v128 {
  return v128.and(v128.or(part, v128.or(beside(part, 1), beside(part, stride))), cells);
}

/** The cells that are connected to `seed`. */
@inline export function flood(seed: v128, cells: v128, stride: i32): v128 {
  let part = grown(seed, cells, stride);
  do {
    seed = grown(part, cells, stride);
    part = grown(seed, cells, stride);
  } while (v128.any_true(v128.xor(part, seed)));
  return part;
}

@inline export function precedes(a: v128, b: v128): bool {
  return high(a) == high(b) ? low(a) < low(b) : high(a) < high(b);
}
