// Moves what is proved to another instance of the kernel, a slice at a time, since a memory can never shrink.
import { HOLD, SIDE, mattersIn } from './key';
import { SET_BYTES, scratch } from './layout';
import { BLACK, Node, PROVED, WHITE, nodeAfter, obtain, putBound } from './nodes';
import { Packed, pack } from './packed';
import { slice } from './slice';
import { unpack } from './solve';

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

/** Records the next node, or after 0 the first, that has a proof for one of `goals`, a bit for each. Returns it, or 0. */
export function recordNext(after: Node, goals: i32): Node {
  let node = nodeAfter(after);
  while (node.exists && !(node.stored(PROVED, WHITE) && (goals >> (node.tag & (HOLD | SIDE))) & 1)) node = nodeAfter(node);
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
