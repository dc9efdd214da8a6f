// What is known of each slice, in a hash table that compares whole keys, and the queues of slices by layer.
// A phase works on one layer at a time, so that a thread writes only its own node and reads only other layers.
import { fetchAdd, prepend, raise, readShared, replace } from './atomics';
import { has } from './geometry';
import { allocate, free, take } from './heap';
import { layerOf } from './key';
import { BATCH, Control, control, LAYERS, QUEUE_HEADS } from './layout';
import { Packed, isSame, release } from './packed';

export const WHITE = 0;
export const BLACK = 1;

/** Soundness rests on this bound alone. The other two are guesses that steer the proof. */
export const PROVED = 0;
/** Takes a promotion as won where the queen beats each dangerous pawn alone. */
export const LIKELY = 1;
/** Takes every safe promotion as won until it is seen to fail. */
export const POSSIBLE = 2;

/** The queues. A node's flag of the same number says that it is in one. */
export const TO_PLAN = 0;
export const TO_REPAIR = 1;
export const TO_PROVE = 2;
export const TO_LIST = 3;
export const SWEPT = 4;
export const TO_UPDATE = 5;
/** The node's plan is to be made again for all of its promised cells. */
export const IS_BROKEN: u32 = 1 << 7;
/** The listing has met it since its last sweep. */
export const IS_STALE: u32 = 1 << 6;

@unmanaged
export class Node {
  white: u64;
  black: u64;
  tag: i32;
  sameBucket: usize;
  /** By bound and turn: with White to move the legal cells that are not won, and with Black to move those that are. */
  private provedWhite: usize;
  private provedBlack: usize;
  private likelyWhite: usize;
  private likelyBlack: usize;
  private possibleWhite: usize;
  private possibleBlack: usize;
  layer: i32;
  flags: u32;
  /** One more than the width of its sweep; 0 if the node is not listed. */
  allowance: u32;
  /** The nodes whose plans lead here. */
  parents: usize;
  /** By turn: the lists of cells that parents want, and the cells that have a plan. */
  private wantedWhite: usize;
  private wantedBlack: usize;
  private promisedWhite: usize;
  private promisedBlack: usize;
  /** By queue: the next node in it. */
  private link0: usize;
  private link1: usize;
  private link2: usize;
  private link3: usize;
  private link4: usize;
  private link5: usize;

  @inline private at(offset: usize, index: i32): usize {
    return changetype<usize>(this) + offset + (index << 2);
  }

  /** The address of a pointer to a packed set, which is null where nothing is stored. */
  @inline slot(bound: i32, turn: i32): usize {
    return this.at(offsetof<Node>('provedWhite'), 2 * bound + turn);
  }

  @inline wanted(turn: i32): usize {
    return this.at(offsetof<Node>('wantedWhite'), turn);
  }

  @inline promised(turn: i32): usize {
    return this.at(offsetof<Node>('promisedWhite'), turn);
  }

  @inline link(queue: i32): usize {
    return this.at(offsetof<Node>('link0'), queue);
  }

  @inline raise(flags: u32): bool {
    return raise(this.at(offsetof<Node>('flags'), 0), flags);
  }

  /** Raises the allowance to `amount`, and returns whether it was lower. */
  allow(amount: u32): bool {
    const address = this.at(offsetof<Node>('allowance'), 0);
    for (let old = readShared(address); old < amount; old = readShared(address))
      if (replace(address, old, amount)) return true;
    return false;
  }

  @inline get exists(): bool {
    return changetype<usize>(this) != 0;
  }

  /** The address of a packed set, or 0. */
  @inline stored(bound: i32, turn: i32): usize {
    return this.exists ? load<usize>(this.slot(bound, turn)) : 0;
  }
}

export const NO_NODE = changetype<Node>(0);

/** Whether a legal cell is worth a plan. It is if its slice has not been looked at. */
export function isHopefulIn(node: Node, turn: i32, index: i32, column: i32): bool {
  const stored = node.stored(control.boldest, turn);
  return !stored || has(changetype<Packed>(stored).rowAt(index), column) == (turn == BLACK);
}

/** Replaces the packed set at the address of a pointer. */
export function put(slot: usize, packed: usize): void {
  release(changetype<Packed>(load<usize>(slot)));
  store<usize>(slot, packed);
}

/** Replaces what a bound says of a node. Bounds that agree share one packed set. */
export function putBound(node: Node, bound: i32, turn: i32, packed: Packed): void {
  const slot = node.slot(bound, turn);
  let address = changetype<usize>(packed);
  for (let other = PROVED; other <= POSSIBLE; other++) {
    const kept = node.stored(other, turn);
    if (other == bound || !kept) continue;
    if (load<usize>(slot) == kept) store<usize>(slot, 0);
    if (isSame(packed, changetype<Packed>(kept))) address = kept;
  }
  if (address != changetype<usize>(packed)) release(packed);
  put(slot, address);
}

@inline function bucketOf(white: u64, black: u64, tag: i32): usize {
  let hash = white * 0x9e3779b97f4a7c15 + <u64>tag * 0xd6e8feb86659fd93;
  hash = ((hash ^ (hash >> 32)) + black) * 0xbf58476d1ce4e5b9;
  hash = (hash ^ (hash >> 32)) * 0x94d049bb133111eb;
  return control.buckets + (((<u32>(hash >> 32)) & control.bucketMask) << 2);
}

@inline function search(from: usize, white: u64, black: u64, tag: i32): Node {
  let node = changetype<Node>(from);
  while (node.exists && (node.white != white || node.black != black || node.tag != tag))
    node = changetype<Node>(node.sameBucket);
  return node;
}

export function find(white: u64, black: u64, tag: i32): Node {
  return search(readShared(bucketOf(white, black, tag)), white, black, tag);
}

export function obtain(white: u64, black: u64, tag: i32): Node {
  const bucket = bucketOf(white, black, tag);
  while (true) {
    const head = readShared(bucket);
    const found = search(head, white, black, tag);
    if (found.exists) return found;
    const address = allocate(offsetof<Node>());
    for (let at: usize = 0; at < offsetof<Node>(); at += 16) v128.store(address + at, i64x2.splat(0));
    const node = changetype<Node>(address);
    node.white = white;
    node.black = black;
    node.tag = tag;
    node.layer = layerOf(white, black, tag);
    node.sameBucket = head;
    if (replace(bucket, head, <u32>address)) {
      fetchAdd(changetype<usize>(control) + offsetof<Control>('nodes'), 1);
      return node;
    }
    free(address, offsetof<Node>());
  }
}

/** The next node in the table, or after `NO_NODE` the first. */
export function nodeAfter(node: Node): Node {
  if (node.exists && node.sameBucket) return changetype<Node>(node.sameBucket);
  const end = control.buckets + ((control.bucketMask + 1) << 2);
  let bucket = node.exists ? bucketOf(node.white, node.black, node.tag) + 4 : control.buckets;
  while (bucket < end && !load<usize>(bucket)) bucket += 4;
  return bucket < end ? changetype<Node>(load<usize>(bucket)) : NO_NODE;
}

/** Moves the nodes to a new table. No other thread may be at work. */
export function rehash(buckets: u32): void {
  const old = control.buckets;
  const end = old ? old + ((control.bucketMask + 1) << 2) : 0;
  control.buckets = take(buckets << 2);
  control.bucketMask = buckets - 1;
  memory.fill(control.buckets, 0, buckets << 2);
  for (let bucket = old; bucket < end; bucket += 4) {
    for (let address = load<usize>(bucket); address; ) {
      const node = changetype<Node>(address);
      const target = bucketOf(node.white, node.black, node.tag);
      address = node.sameBucket;
      node.sameBucket = load<usize>(target);
      store<usize>(target, changetype<usize>(node));
    }
  }
}

/** Keeps the table at most half full. No other thread may be at work. */
export function growTable(): void {
  if (control.nodes * 2 > control.bucketMask + 1) rehash((control.bucketMask + 1) * 4);
}

@inline function headOf(queue: i32, layer: i32): usize {
  return QUEUE_HEADS + ((queue * LAYERS + layer) << 2);
}

export function enqueue(node: Node, queue: i32): void {
  if (node.raise(1 << queue)) prepend(headOf(queue, node.layer), changetype<usize>(node), node.link(queue));
}

/** The next layer of a queue that has a node, going from `from` by `step`; -1 if there is none. */
export function nextLayer(queue: i32, from: i32, step: i32): i32 {
  for (let layer = from; <u32>layer < <u32>LAYERS; layer += step) if (load<usize>(headOf(queue, layer))) return layer;
  return -1;
}

/** Starts on a layer of a queue. The nodes leave every queue but `SWEPT`. */
export function openLayer(queue: i32, layer: i32): void {
  control.cursor = load<usize>(headOf(queue, layer));
  if (queue != SWEPT) store<usize>(headOf(queue, layer), 0);
}

/** Puts the layer's next nodes that have all of `flags` into the batch, and returns their number. */
export function fillBatch(queue: i32, flags: u32, most: i32): i32 {
  let size = 0;
  let cursor = changetype<Node>(control.cursor);
  for (; cursor.exists && size < most; cursor = changetype<Node>(load<usize>(cursor.link(queue)))) {
    if (queue != SWEPT) cursor.flags &= ~(1 << queue);
    if ((cursor.flags & flags) == flags) store<usize>(BATCH + (size++ << 2), changetype<usize>(cursor));
  }
  control.cursor = changetype<usize>(cursor);
  control.batchSize = size;
  return size;
}
