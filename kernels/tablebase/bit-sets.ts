// Whole sets of a slice of bits: packing and unpacking them.
//
// A stream is the end of each row's block in 32 bits, and then the blocks. A block holds each word's difference (XOR)
// from the word before: which bytes are not 0, coded twice as in codec.ts, and those bytes. An empty row takes none.
import { board, imagesUnder, intAt, setInt } from './board';
import { buffer, decodeLayer, encodeLayer, layerBytes, overflows } from './codec';
import { exit, job, rowIn, scratch, unpacking } from './job';
import { writeAttackerLegal } from './legal';
import { placeOuterMen, Shape, shape, source } from './shape';
import { clear, complementWithin, orInto } from './vectors';

function packSetRow(row: usize, block: usize, space: usize): usize {
  const rowBytes = (<usize>board.rowWords) << 3;
  let before = i64x2.splat(0);
  let any = before;
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const words = v128.load(row + at);
    v128.store(space + at, v128.xor(words, v128.shuffle<u64>(before, words, 1, 2)));
    before = words;
    any = v128.or(any, words);
  }
  if (!v128.any_true(any)) return 0;
  const changed = buffer(space, rowBytes, 1);
  const count = encodeLayer(space, rowBytes, 1, changed);
  const changedCount = encodeLayer(changed, rowBytes >> 3, 1, block);
  const at = block + layerBytes(rowBytes >> 3, 1);
  memory.copy(at, changed, changedCount);
  memory.copy(at + changedCount, space, count);
  return at + changedCount + count - block;
}

export function unpackSetRow(block: usize, length: usize, row: usize, space: usize): void {
  const rowBytes = (<usize>board.rowWords) << 3;
  if (length == 0) {
    clear(row, <i32>rowBytes);
    return;
  }
  const changed = block + layerBytes(rowBytes >> 3, 1);
  decodeLayer(block, rowBytes >> 3, 1, changed, space);
  decodeLayer(space, rowBytes, 1, changed + overflows(block, rowBytes >> 3, 1), row);
  for (let at = row, word: u64 = 0; at < row + rowBytes; at += 8) {
    word ^= load<u64>(at);
    store<u64>(at, word);
  }
}

/** Returns the stream's length, which is under twice the set's, and 0 for an empty set. */
export function packSet(set: usize, rows: i32, stream: usize, space: usize): usize {
  let end = (<usize>rows) << 2;
  for (let row = 0; row < rows; row++) {
    end += packSetRow(rowIn(set, row), stream + end, space);
    setInt(stream, row, <i32>end);
  }
  return end > (<usize>rows) << 2 ? end : 0;
}

/** Whether the exit can lead to a row of a source. A man that has taken a pawn, or has just been one, has one square. */
function isRead(from: Shape, squares: usize): bool {
  if (from.reduced) return true;
  for (let man = 0; man < from.movers - 1; man++) {
    const origin = from.origin(man);
    if (origin < shape.movers) continue;
    const square = origin == shape.men ? exit.to : shape.pawnSquare(origin);
    if (intAt(squares, man) != intAt(imagesUnder(from.mirrored), square)) return false;
  }
  return true;
}

/** Unpacks those rows of a source's group that the exit reads. */
export function unpackGroup(group: i32): void {
  const from = source(unpacking.source);
  const squares = scratch + job.sourceSquares;
  const stream = unpacking.stream;
  const rows = from.groupPlacements;
  for (let row = group * rows; row < (group + 1) * rows; row++) {
    const isApart = placeOuterMen(from, row, squares);
    if (!isRead(from, squares)) continue;
    if (unpacking.set) {
      const start = !stream ? 0 : row > 0 ? intAt(stream, row - 1) : (from.groups * rows) << 2;
      const end = stream ? intAt(stream, row) : 0;
      unpackSetRow(stream + <usize>start, <usize>(end - start), rowIn(unpacking.set, row), scratch + job.codec);
    }
    if (!unpacking.legal) continue;
    if (isApart) writeAttackerLegal(from, squares, 0, rowIn(unpacking.legal, row));
    else clear(rowIn(unpacking.legal, row), board.rowWords << 3);
    if (unpacking.holdsWins) complementWithin(rowIn(unpacking.set, row), rowIn(unpacking.legal, row), board.rowWords);
  }
}

/** Writes the union of the sets of this many digits, which is all the losses. */
export function gatherLosses(digits: i32, lost: usize): void {
  for (let row = 0; row < shape.groups * job.groupRows; row++) {
    clear(rowIn(lost, row), board.rowWords << 3);
    for (let digit = 0; digit < digits; digit++)
      orInto(rowIn(lost, row), rowIn(job.digits + <usize>digit * job.setBytes, row), board.rowWords);
  }
}
