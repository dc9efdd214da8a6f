// The defender's half of a level: it loses where no move reaches a position that is still open for the attacker.
// Its king is tried for whole rows at once; its pieces only in the few words that the king does not save.
import {
  bit,
  board,
  EAST,
  endDirection,
  firstDirection,
  intAt,
  movable,
  reach,
  setWord,
  step,
  WEST,
  wordAt,
} from './board';
import { cellsOf, fill, NONE, splat, stalemate } from './cells';
import { attacker, defender, dirtyFlags, flagsAt, isSet, job, lossesAt, report, rowIn, scratch, setFlag } from './job';
import { occupyOuter, placeOuterMen, rowGap, shape } from './shape';
import { shouldSlide, slideInner } from './slide';
import { applyExits, rowExitLevel } from './start';
import { clear, listWords, removeFrom } from './vectors';

/** Notes that the attacker has won in a row of the group, so that every row with a move into it is looked at. */
export function markDirty(group: i32, index: i32): void {
  const dirty = dirtyFlags(group);
  const part = index % board.parts;
  const span = (board.width >> 6) + 1;
  for (let near = max(0, part - span); near <= min(board.parts - 1, part + span); near++)
    setFlag(dirty, index - part + near);
  for (let man = shape.attackers; man < shape.movers - 1; man++) {
    const kind = shape.kind(man);
    const gap = rowGap(man);
    const from = (index / gap) % board.squares;
    for (let direction = firstDirection(kind); direction < endDirection(kind); direction++) {
      for (let far = reach(kind, from, direction); far > 0; far--) setFlag(dirty, index + far * step(direction) * gap);
    }
  }
}

/** Writes the open positions of a row that no king's move saves, on a one-part board. Returns whether there are any. */
function withoutKingMoveInOnePart(row: i32, unsaved: usize): bool {
  const safe = rowIn(attacker.open, row);
  const open = rowIn(defender.open, row);
  const east = i64x2.splat(movable(EAST, 0));
  const west = i64x2.splat(movable(WEST, 0));
  const width = board.width;
  let any = i64x2.splat(0);
  for (let at: usize = 0, end = (<usize>board.rowWords) << 3; at < end; at += 16) {
    const here = v128.load(safe + at);
    const beside = v128.or(v128.and(v128.shr<u64>(here, 1), east), v128.and(v128.shl<u64>(here, 1), west));
    const rank = v128.or(here, beside);
    const saved = v128.or(beside, v128.or(v128.shl<u64>(rank, width), v128.shr<u64>(rank, width)));
    const left = v128.andnot(v128.load(open + at), saved);
    v128.store(unsaved + at, left);
    any = v128.or(any, left);
  }
  return v128.any_true(any);
}

@inline function safeInPart(row: i32, part: i32, other: i32): usize {
  return <u32>other < <u32>board.parts ? rowIn(attacker.open, row - part + other) : job.emptyRow;
}

/** The same on any board, where a step can lead into another part. */
function withoutKingMove(row: i32, unsaved: usize): bool {
  const part = row % board.parts;
  let open = rowIn(defender.open, row);
  for (let direction = 0; direction < 8; direction++, open = unsaved) {
    const shift = step(direction) & 63;
    const other = part + (step(direction) >> 6);
    const low = safeInPart(row, part, other);
    const high = shift ? safeInPart(row, part, other + 1) : job.emptyRow;
    const possible = i64x2.splat(movable(direction, part));
    let any = i64x2.splat(0);
    for (let at: usize = 0, end = (<usize>board.rowWords) << 3; at < end; at += 16) {
      const safe = v128.or(v128.shr<u64>(v128.load(low + at), shift), v128.shl<u64>(v128.load(high + at), 64 - shift));
      const left = v128.andnot(v128.load(open + at), v128.and(safe, possible));
      v128.store(unsaved + at, left);
      any = v128.or(any, left);
    }
    if (!v128.any_true(any)) return false;
  }
  return true;
}

/** The positions of `bits` that no move of one piece saves. `safe` is their own word in the attacker's open set. */
@inline function withoutRescue(bits: u64, kind: i32, from: i32, safe: usize, wordGap: i32, part: i32): u64 {
  const occupied = scratch + job.occupied;
  for (let direction = firstDirection(kind), end = endDirection(kind); direction < end && bits != 0; direction++) {
    const stride = step(direction);
    let passable = ~(<u64>0);
    let square = from + stride;
    for (let left = reach(kind, from, direction); left > 0 && !isSet(occupied, square); left--, square += stride) {
      bits &= ~(wordAt(safe, (square - from) * wordGap) & passable);
      passable &= ~bit(square, part);
    }
  }
  return bits;
}

function tryPieces(row: i32, unsaved: usize): void {
  const squares = scratch + job.squares;
  const occupied = scratch + job.occupied;
  const list = scratch + job.list;
  const safe = rowIn(attacker.open, row);
  const part = row % board.parts;
  const inner = shape.movers - 1;
  placeOuterMen(shape, row / board.parts, squares);
  occupyOuter(squares, true);
  for (let man = inner; man >= shape.attackers; man--) {
    const kind = shape.kind(man);
    const wordGap = man == inner ? 1 : rowGap(man) * board.rowWords;
    const count = listWords(unsaved, board.rowWords, list);
    if (man == inner && shouldSlide(count)) {
      const saved = scratch + job.row;
      clear(saved, board.rowWords << 3);
      slideInner(safe, squares, saved);
      removeFrom(unsaved, saved, board.rowWords);
      continue;
    }
    for (let index = count - 1; index >= 0; index--) {
      const word = intAt(list, index);
      const from = man == inner ? word : intAt(squares, man);
      setFlag(occupied, word);
      setWord(
        unsaved,
        word,
        withoutRescue(wordAt(unsaved, word), kind, from, safe + ((<usize>word) << 3), wordGap, part),
      );
      setFlag(occupied, word, false);
    }
  }
  occupyOuter(squares, false);
}

/** Writes the open positions of a row that no king's move saves. Returns false if there can be none. */
@inline export function findUnsavedByKing(row: i32, unsaved: usize): bool {
  return board.parts == 1 && board.width < 64 ? withoutKingMoveInOnePart(row, unsaved) : withoutKingMove(row, unsaved);
}

/** Writes the open positions of a row that no move within the slice saves. Returns false if there can be none. */
export function findLosses(row: i32, lost: usize): bool {
  if (!findUnsavedByKing(row, lost)) return false;
  if (shape.attackers < shape.movers) tryPieces(row, lost);
  return true;
}

/** Finds and closes the positions of a row that are lost at this level. Returns whether there may be any. */
function lose<Cell>(row: i32): bool {
  const lost = rowIn(lossesAt(job.level), row);
  if (!findLosses(row, lost)) return false;
  const list = scratch + job.list;
  const count = listWords(lost, board.rowWords, list);
  const open = rowIn(defender.open, row);
  const cells = cellsOf<Cell>(defender.cells, row * board.rowWords);
  const level = job.level;
  for (let index = 0; index < count; index++) {
    const word = intAt(list, index);
    const bits = wordAt(lost, word);
    setWord(open, word, wordAt(open, word) ^ bits);
    if (level > 0) fill<Cell>(cellsOf<Cell>(cells, word), bits, splat<Cell>(level));
    else {
      // The defender has no move. It is in check unless the same position is legal with the attacker to move.
      const unchecked = bits & wordAt(rowIn(attacker.open, row), word);
      fill<Cell>(cellsOf<Cell>(cells, word), unchecked, splat<Cell>(stalemate<Cell>()));
      setWord(lost, word, bits ^ unchecked);
    }
  }
  return count > 0;
}

export function defend<Cell>(group: i32): void {
  const level = job.level;
  let any = false;
  let exitLevel = NONE;
  for (let index = 0; index < job.groupRows; index++) {
    const row = group * job.groupRows + index;
    const due = rowExitLevel(defender, row) == level;
    if (due) applyExits<Cell>(defender, row, rowIn(defender.open, row));
    const lost = (due || isSet(dirtyFlags(group), index)) && lose<Cell>(row);
    setFlag(flagsAt(level), row, lost);
    any = any || lost;
    exitLevel = min(exitLevel, min(rowExitLevel(attacker, row), rowExitLevel(defender, row)));
  }
  report(group).exitLevel = exitLevel;
  report(group).setLosses(level, any);
}
