// Canonical forms: the twin of src/values. A value is a number plus a shape, packed in an i64: the high half is the
// number in units of 2^-24, and the low half the address of an interned shape whose Left stop is 0, or 0 for none.
// So adding a number is one addition, and games that differ by a number share every cached sum.
// A shape is: the distance between its stops (i32), its counts of Left and Right options (u16 each), the next shape
// with its hash at 8, its negative at 16, and from 24 its options, sorted, Left's first.
import { ABSENT, allocate, enter, lookUp } from './heap';

export const ONE: i32 = 1 << 24;
const NUMBER_MASK: i64 = <i64>-1 << 32;
const SHAPE_TAG = 1;
const SUM_TAG = 2;
const ORDER_BITS = 17;
const STACK_BYTES: usize = 1 << 20;

/** A cache that overwrites: two shapes, the difference of their numbers, and the answer. */
let order: usize = 0;
let stack: usize = 0;
/** Lists of options are built on a stack; this is its top. */
export let top: usize = 0;

/** Call before each request, since the one before may have been cut short. */
export function resetForms(): void {
  if (stack == 0) {
    order = allocate(16 << ORDER_BITS, 64);
    stack = allocate(STACK_BYTES);
  }
  top = stack;
}

@inline export function number(units: i32): i64 {
  return <i64>units << 32;
}

@inline function leftStop(g: i64): i32 {
  return <i32>(g >> 32);
}

@inline function rightStop(g: i64): i32 {
  // Address 0 holds zeros, which makes it the shape of a number.
  return leftStop(g) - load<i32>(<usize>g);
}

@inline export function lefts(g: i64): usize {
  return <usize>g + 24;
}

@inline export function rights(g: i64): usize {
  return lefts(g) + (<usize>load<u16>(<usize>g, 4) << 3);
}

@inline export function rightsEnd(g: i64): usize {
  return rights(g) + (<usize>load<u16>(<usize>g, 6) << 3);
}

@inline export function optionAt(at: usize, g: i64): i64 {
  return load<i64>(at) + (g & NUMBER_MASK);
}

@inline function stopsAllow(g: i64, h: i64): bool {
  return leftStop(g) <= leftStop(h) && rightStop(g) <= rightStop(h);
}

@inline export function leq(g: i64, h: i64): bool {
  return stopsAllow(g, h) && leqGivenStops(g, h);
}

function leqGivenStops(g: i64, h: i64): bool {
  if (g == h || leftStop(g) < rightStop(h)) return true;
  const shapes = (<u64>g << 32) | <u32>h;
  const gap = leftStop(h) - leftStop(g);
  const entry = order + (<usize>(((shapes ^ (<u64>gap << 7)) * 0x9e3779b97f4a7c15) >> (64 - ORDER_BITS)) << 4);
  if (load<u64>(entry) == shapes && load<i32>(entry, 8) == gap) return load<bool>(entry, 12);
  let answer = true;
  for (let at = lefts(g), end = rights(g); answer && at < end; at += 8) {
    answer = !(stopsAllow(h, optionAt(at, g)) && leqGivenStops(h, optionAt(at, g)));
  }
  for (let at = rights(h), end = rightsEnd(h); answer && at < end; at += 8) {
    answer = !(stopsAllow(optionAt(at, h), g) && leqGivenStops(optionAt(at, h), g));
  }
  store<u64>(entry, shapes);
  store<i32>(entry, gap, 8);
  store<bool>(entry, answer, 12);
  return answer;
}

@inline function noBetter(g: i64, h: i64, forLeft: bool): bool {
  return leq(forLeft ? g : h, forLeft ? h : g);
}

function someAsGood(list: usize, end: usize, bound: i64, forLeft: bool): bool {
  for (let at = list; at < end; at += 8) if (noBetter(bound, load<i64>(at), forLeft)) return true;
  return false;
}

@inline export function push(g: i64): void {
  store<i64>(top, g);
  top += 8;
}

/** Adds an option to the list on top of the stack unless it is dominated, and drops those that it dominates. */
export function offer(list: usize, option: i64, forLeft: bool): void {
  if (someAsGood(list, top, option, forLeft)) return;
  const end = top;
  top = list;
  for (let at = list; at < end; at += 8) if (!noBetter(load<i64>(at), option, forLeft)) push(load<i64>(at));
  push(option);
}

/** The simplest number of units from `low` to `high`. */
function simplest(low: i32, high: i32): i32 {
  if (low <= 0) return high >= 0 ? 0 : -simplest(-high, -low);
  let step = ONE;
  while (step > 0 && ((low + step - 1) & -step) > high) step >>= 1;
  // A number this fine would need a board far larger than the 64 cells that come here.
  if (step <= 1) unreachable();
  return (low + step - 1) & -step;
}

// The non-number that is being simplified: its undominated options, and its stops.
let formLefts: usize = 0;
let formRights: usize = 0;
let formEnd: usize = 0;
let formHigh = 0;
let formLow = 0;

/** Whether `h` is at most the form (for Left) or at least it (for Right), and so reverses that side's move. */
function reverses(h: i64, forLeft: bool): bool {
  if (forLeft) {
    if (leftStop(h) > formHigh || rightStop(h) > formLow) return false;
    if (leftStop(h) < formLow) return true;
    return !someAsGood(formRights, formEnd, h, false) && reversal(h, lefts(h), rights(h), false) == ABSENT;
  }
  if (leftStop(h) < formHigh || rightStop(h) < formLow) return false;
  if (rightStop(h) > formHigh) return true;
  return !someAsGood(formLefts, formRights, h, true) && reversal(h, rights(h), rightsEnd(h), true) == ABSENT;
}

function reversal(g: i64, replies: usize, end: usize, forLeft: bool): i64 {
  for (let at = replies; at < end; at += 8) if (reverses(optionAt(at, g), forLeft)) return optionAt(at, g);
  return ABSENT;
}

/** The option of a number for one side, if it has one. */
export function numberOption(x: i64, forLeft: bool): i64 {
  const units = leftStop(x);
  const step = (units & (ONE - 1)) != 0 ? units & -units : (forLeft ? units > 0 : units < 0) ? ONE : 0;
  return step == 0 ? ABSENT : number(forLeft ? units - step : units + step);
}

/** Offers an option of the form, or what it reverses to. */
function bypass(list: usize, option: i64, forLeft: bool): void {
  let reply = ABSENT;
  if (<u32>option != 0) {
    reply = reversal(option, forLeft ? rights(option) : lefts(option), forLeft ? rightsEnd(option) : rights(option), forLeft);
  } else {
    reply = numberOption(option, !forLeft);
    if (reply != ABSENT && !reverses(reply, forLeft)) reply = ABSENT;
  }
  if (reply == ABSENT) offer(list, option, forLeft);
  else if (<u32>reply != 0) {
    const end = forLeft ? rights(reply) : rightsEnd(reply);
    for (let at = forLeft ? lefts(reply) : rights(reply); at < end; at += 8) bypass(list, optionAt(at, reply), forLeft);
  } else if (numberOption(reply, forLeft) != ABSENT) bypass(list, numberOption(reply, forLeft), forLeft);
}

/** Makes a list relative to `base`, sorts it, and hashes it. */
function settle(list: usize, end: usize, base: i64, hash: u64): u64 {
  for (let at = list; at < end; at += 8) {
    const option = load<i64>(at) - base;
    let hole = at;
    for (; hole > list && load<i64>(hole - 8) > option; hole -= 8) store<i64>(hole, load<i64>(hole - 8));
    store<i64>(hole, option);
  }
  for (let at = list; at < end; at += 8) hash = rotl<u64>((hash ^ load<u64>(at)) * 0x9e3779b97f4a7c15, 29);
  return hash;
}

/** Interns the canonical options from `list` to the top of the stack, and pops them. */
function intern(list: usize, middle: usize, high: i32, low: i32): i64 {
  const bytes = top - list;
  const counts = <u32>((middle - list) >> 3) | (<u32>(top - middle) << 13);
  const hash = settle(middle, top, number(high), settle(list, middle, number(high), counts));
  top = list;
  const known = lookUp(hash, SHAPE_TAG);
  const first: usize = known == ABSENT ? 0 : <usize>known;
  for (let shape = first; shape != 0; shape = load<u32>(shape, 8)) {
    if (load<u32>(shape, 4) == counts && memory.compare(shape + 24, list, bytes) == 0) return number(high) | shape;
  }
  const shape = allocate(24 + bytes);
  store<i32>(shape, high - low);
  store<u32>(shape, counts, 4);
  store<u32>(shape, first, 8);
  store<i64>(shape, ABSENT, 16);
  memory.copy(shape + 24, list, bytes);
  enter(hash, SHAPE_TAG, shape);
  return number(high) | shape;
}

/** The canonical form of the undominated options on the stack, Left's from `list` and Right's from `middle`. It pops them. */
export function simplify(list: usize, middle: usize): i64 {
  const end = top;
  let high = -100 * ONE;
  let low = 100 * ONE;
  for (let at = list; at < middle; at += 8) high = max(high, rightStop(load<i64>(at)));
  for (let at = middle; at < end; at += 8) low = min(low, leftStop(load<i64>(at)));
  if (high <= low) {
    const least = high + i32(someAsGood(list, middle, number(high), true));
    const most = low - i32(someAsGood(middle, end, number(low), false));
    top = least <= most ? list : end;
    if (least <= most) return number(simplest(least, most));
  }
  formLefts = list;
  formRights = middle;
  formEnd = end;
  formHigh = high;
  formLow = low;
  for (let at = list; at < middle; at += 8) bypass(end, load<i64>(at), true);
  const newMiddle = top;
  for (let at = middle; at < end; at += 8) bypass(newMiddle, load<i64>(at), false);
  const value = intern(end, newMiddle, high, low);
  top = list;
  return value;
}

export function negate(g: i64): i64 {
  const shape = <i64><u32>g;
  if (shape == 0) return -g;
  if (load<i64>(<usize>shape, 16) == ABSENT) {
    const list = top;
    for (let at = rights(g); at < rightsEnd(g); at += 8) push(negate(load<i64>(at)));
    const middle = top;
    for (let at = lefts(g); at < rights(g); at += 8) push(negate(load<i64>(at)));
    store<i64>(<usize>shape, intern(list, middle, -rightStop(shape), 0), 16);
  }
  return load<i64>(<usize>shape, 16) - (g & NUMBER_MASK);
}

export function add(g: i64, h: i64): i64 {
  const first = <i64>min(<u32>g, <u32>h);
  const second = <i64>max(<u32>g, <u32>h);
  if (first == 0) return g + h;
  const key = <u64>((first << 32) | second);
  let sum = lookUp(key, SUM_TAG);
  if (sum == ABSENT) {
    const list = top;
    for (let at = lefts(first); at < rights(first); at += 8) offer(list, add(load<i64>(at), second), true);
    for (let at = lefts(second); at < rights(second); at += 8) offer(list, add(load<i64>(at), first), true);
    const middle = top;
    for (let at = rights(first); at < rightsEnd(first); at += 8) offer(middle, add(load<i64>(at), second), false);
    for (let at = rights(second); at < rightsEnd(second); at += 8) offer(middle, add(load<i64>(at), first), false);
    sum = enter(key, SUM_TAG, simplify(list, middle));
  }
  return sum + (g & NUMBER_MASK) + (h & NUMBER_MASK);
}
