// Follows an exit of a slice of bits. Each source lies unpacked as two sets, at its `stream` and at its `cache`:
// with the attacker to move, the legal positions that it does not win, and all the legal ones;
// with the defender to move, the losses and, if the exit has replies, the stalemates. Only the rows that it reads are valid.
import {
  allSquares,
  attacksOf,
  between,
  bit,
  board,
  imagesUnder,
  intAt,
  inverse,
  isUsualBoard,
  KING,
  setInt,
  setWord,
  transform8x8,
  transformWord,
  wordAt,
} from './board';
import { ABSENT, DEFENDING_KING, defender, exit, job, rowIn, scratch } from './job';
import { attacksPast } from './legal';
import { placeOuterMen, Shape, shape, source } from './shape';
import { symmetryFor } from './source';

// Set by `locate`: with the inner man on square s, the source's word is firstWord + wordGap * images[s].
let symmetry = 0;
let images: usize = 0;
let firstWord = 0;
let wordGap = 0;

/** It holds for every square of the inner man, unless the source's king stands there. */
function locate(from: Shape, squares: usize): void {
  symmetry = symmetryFor(from, squares);
  images = imagesUnder(symmetry);
  firstWord = 0;
  wordGap = 0;
  for (let man = from.movers - 1, gap = 1; man >= 0; man--) {
    const origin = from.origin(man);
    if (man > 0 && origin == shape.movers - 1) wordGap = gap;
    else {
      const square = intAt(images, intAt(squares, origin));
      firstWord += gap * (man == 0 && from.reduced ? intAt(board.canonicalIndices, square) : square);
    }
    gap *= man == from.movers - 1 ? board.rowWords : board.squares;
  }
}

@inline function stored(set: usize, word: i32): u64 {
  return wordAt(set, firstWord + wordGap * intAt(images, word));
}

/** A located word, with the defending king's squares as the slice being solved has them. */
@inline function fetch(set: usize, word: i32): u64 {
  const bits = stored(set, word);
  return symmetry != 0 && bits != 0 ? transformWord(bits, inverse(symmetry)) : bits;
}

/** The squares of the inner man with which the exit is possible, unless the defending king is in the way. */
function wordsWithExit(squares: usize): u64 {
  const inner = shape.movers - 1;
  const victim = exit.victim;
  const all = allSquares(0);
  if (exit.mover == DEFENDING_KING) return all;
  if (exit.to != ABSENT) {
    if (victim == inner) return bit(exit.to, 0);
    if (victim != ABSENT) return intAt(squares, victim) == exit.to ? all : 0;
    if (exit.passed == ABSENT) return all;
    for (let man = 0; man < inner; man++) if (intAt(squares, man) == exit.passed) return 0;
    return all & ~bit(exit.passed, 0);
  }
  const from = intAt(squares, exit.mover);
  const to = intAt(squares, victim);
  const attacked = attacksPast(shape.men, squares, shape.kind(exit.mover), exit.mover == inner ? to : from, 0);
  if (exit.mover == inner || victim == inner) return attacked;
  return attacked & bit(to, 0) ? all & ~between(from, to, 0) : 0;
}

/** Corrects the first set's word after a double step by the other side's choice to take en passant. */
function withReplies(bits: u64, word: i32, squares: usize): u64 {
  const stalemates = exit.byAttacker ? fetch(source(0).cache, word) : 0;
  let refuted: u64 = 0;
  for (let reply = 1; reply <= exit.replies; reply++) {
    locate(source(reply), squares);
    refuted |= fetch(source(reply).stream, word);
    if (stalemates) bits |= stalemates & fetch(source(reply).cache, word);
  }
  return bits & ~refuted;
}

/** Two neighbouring words of a located row of the 8x8 board, under at most a mirroring of the files. */
@inline function fetchPair(set: usize, at: usize): v128 {
  const row = set + ((<usize>firstWord) << 3);
  if (symmetry == 0) return v128.load(row + at);
  const pair = v128.load(row + (at ^ 48));
  return transform8x8(v128.shuffle<u64>(pair, pair, 1, 0), 1);
}

/** The squares from which the defending king takes on a square, in those words that have that square. */
@inline function takingOn(words: v128, square: i32): v128 {
  const isThere = v128.shr<i64>(v128.shl<u64>(words, 63 - square), 63);
  return v128.and(isThere, i64x2.splat(attacksOf(KING, square, 0)));
}

/** Follows a pawn's step, or the defending king's capture on `taken`, in all the words of a located row at once. */
function followInAllWords(target: usize, withExit: usize, taken: i32): void {
  const first = source(0).stream;
  const second = source(0).cache;
  for (let at: usize = 0; at < 512; at += 16) {
    const before = v128.load(target + at);
    const good = fetchPair(first, at);
    if (exit.byAttacker) v128.store(target + at, v128.or(before, good));
    else {
      const legal = fetchPair(second, at);
      v128.store(target + at, v128.andnot(before, taken == ABSENT ? good : takingOn(good, taken)));
      v128.store(withExit + at, v128.or(v128.load(withExit + at), taken == ABSENT ? legal : takingOn(legal, taken)));
    }
  }
}

function followInRow(row: i32, squares: usize): void {
  let words = wordsWithExit(squares);
  if (!words) return;
  const from = source(0);
  const inner = shape.movers - 1;
  const mover = exit.mover;
  const victim = exit.victim;
  const byAttacker = exit.byAttacker != 0;
  const isPawn = exit.to != ABSENT;
  const unpassed = ~bit(exit.passed, 0);
  const sameForRow = from.origin(0) != inner && exit.replies == 0;
  const target = rowIn(byAttacker ? job.oddLosses : defender.open, row);
  const withExit = rowIn(job.digits, row);
  const first = from.stream;
  const second = from.cache;
  if (sameForRow) locate(from, squares);
  if (sameForRow && wordGap == 1 && symmetry <= 1 && words == ~(<u64>0) && isUsualBoard()) {
    if (isPawn && exit.passed == ABSENT) return followInAllWords(target, withExit, ABSENT);
    if (mover == DEFENDING_KING && victim != inner) return followInAllWords(target, withExit, intAt(squares, victim));
  }
  for (; words; words &= words - 1) {
    const word = <i32>ctz(words);
    setInt(squares, inner, word);
    if (!sameForRow) locate(from, squares);
    let good: u64;
    let legal: u64 = 0;
    if (mover == DEFENDING_KING) {
      const square = intAt(squares, victim);
      const near = attacksOf(KING, square, 0);
      const image = <u64>intAt(images, square);
      good = near & -((stored(first, word) >> image) & 1);
      legal = near & -((stored(second, word) >> image) & 1);
    } else {
      const possible = isPawn ? unpassed : ~between(intAt(squares, mover), intAt(squares, victim), 0);
      if (!byAttacker) legal = fetch(second, word) & possible;
      good = fetch(first, word);
      if (exit.replies) good = withReplies(good, word, squares);
      good &= possible;
    }
    if (byAttacker) setWord(target, word, wordAt(target, word) | good);
    else {
      setWord(target, word, wordAt(target, word) & ~good);
      setWord(withExit, word, wordAt(withExit, word) | legal);
    }
  }
}

export function followExitInBits(group: i32): void {
  const squares = scratch + job.squares;
  setInt(squares, shape.men, exit.to);
  for (let row = group * job.groupRows; row < (group + 1) * job.groupRows; row++)
    if (placeOuterMen(shape, row, squares)) followInRow(row, squares);
}
