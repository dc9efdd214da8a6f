// Moves what is proved to another instance of the kernel, a slice at a time, since a memory can never shrink.
import { HOLD, SIDE, mattersIn } from './key';
import { SET_BYTES, scratch } from './layout';
import { BLACK, NO_NODE, Node, PROVED, WHITE, nodeAfter, obtain, putBound } from './nodes';
import { Packed, pack } from './packed';
import { slice } from './slice';
import { unpack } from './solve';

/** A node's share of the table, and what is lost to rounding. */
const BUCKET_BYTES = 48;
const KEY_BYTES = 64;
export const RECORD_BYTES = KEY_BYTES + 2 * SET_BYTES;

/** A node's key, and then its proved sets. */
export let record: usize = 0;

export function placeRecord(): void {
  record = scratch(RECORD_BYTES);
}

@inline function setFor(turn: i32): usize {
  return record + KEY_BYTES + turn * SET_BYTES;
}

/** The next node, or after 0 the first, that has a proof for one of `goals`, a bit for each. */
function nextProved(after: Node, goals: i32): Node {
  let node = nodeAfter(after);
  while (node.exists && !(node.stored(PROVED, WHITE) && (goals >> (node.tag & (HOLD | SIDE))) & 1)) node = nodeAfter(node);
  return node;
}

/** About what those nodes would take in a new memory. */
export function provedBytes(goals: i32): f64 {
  let bytes: f64 = 0;
  for (let node = nextProved(NO_NODE, goals); node.exists; node = nextProved(node, goals)) {
    bytes += offsetof<Node>() + BUCKET_BYTES;
    for (let turn = WHITE; turn <= BLACK; turn++) bytes += changetype<Packed>(node.stored(PROVED, turn)).bytes;
  }
  return bytes;
}

/** Records the next of them and returns it, or 0 after the last. */
export function recordNext(after: Node, goals: i32): Node {
  const node = nextProved(after, goals);
  if (!node.exists) return node;
  memory.copy(record, changetype<usize>(node), KEY_BYTES);
  slice.tag = node.tag;
  for (let turn = WHITE; turn <= BLACK; turn++) unpack(setFor(turn), changetype<Packed>(node.stored(PROVED, turn)));
  return node;
}

export function restoreRecord(): void {
  const key = changetype<Node>(record);
  const node = obtain(key.white, key.black, key.tag);
  for (let turn = WHITE; turn <= BLACK; turn++) putBound(node, PROVED, turn, pack(setFor(turn), mattersIn(node.tag)));
}
