// Guesses which defence is cheapest to see through. Most of a mate search refutes attacks that do not work, and one
// defence an attack is enough, so the choice sets the size of the tree. A bad guess costs time, never truth.
import { diagonalAttacks, inCheck, pawnAttacks, straightAttacks } from './attacks';
import { KING, KNIGHT, QUEEN, bit, first, forward, lastRank, reach, size } from './geometry';
import { countMoves } from './moves';
import { diagonals, fromOf, kindOf, knights, ourKing, ours, pawns, straights, theirKing, theirs, toOf, turn } from './position';

export const W = memory.data<i32>([16,8,4,16,4,1,2,2,1,2,1,2,8,0,0,0, 16,8,4,16,4,1,2,2,1,2,1,2,8,8,0,0, 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0], 64);
@inline export function w(i: i32): i32 { return load<i32>(W + (i << 2)); }

/** 16 times the binary logarithm, within a few percent. */
@inline export function log16(value: i32): i32 {
  return (reinterpret<i32>(<f32>value) >> 19) - (127 << 4);
}

@inline function material(p: usize, men: u64): i32 {
  return size(pawns(p) & men) + 3 * size(knights(p) & men) + 3 * size(diagonals(p) & men) + 5 * size(straights(p) & men);
}

/** The cost of the defence `move`, which led to `next` with `moves` moves left to the attacker. */
export function defenceCost(next: usize, move: i32, moves: i32): i32 {
  const men = ours(next);
  const king = theirKing(next);
  const occupied = (men | theirs(next)) ^ bit(king);
  let attacked = reach(KING, ourKing(next)) | pawnAttacks(turn(next), pawns(next) & men);
  let mobility = size(pawns(next) & men) + 4;
  const ring = reach(KING, king);
  let pressure = 0;
  for (let rest = knights(next) & men; rest; rest &= rest - 1) {
    const set = reach(KNIGHT, first(rest));
    attacked |= set; mobility += size(set & ~men); pressure += size(set & ring);
  }
  for (let rest = diagonals(next) & men; rest; rest &= rest - 1) {
    const set = diagonalAttacks(first(rest), occupied);
    attacked |= set; mobility += size(set & ~men); pressure += size(set & ring);
  }
  for (let rest = straights(next) & men; rest; rest &= rest - 1) {
    const set = straightAttacks(first(rest), occupied);
    attacked |= set; mobility += size(set & ~men); pressure += size(set & ring);
  }
  const flights = size(ring & ~theirs(next) & ~attacked);
  const to = toOf(move);
  const legal = countMoves(next);
  const later = min(moves - 1, 4);
  const b = moves == 2 ? 0 : 16;
  let cost = w(b) * log16(legal + 1) + w(b + 1) * later * log16(mobility);
  cost += 4 * w(b + 2) * later * material(next, men);
  cost -= w(b + 3) * log16(flights + 1);
  cost += 4 * w(b + 4) * pressure;
  cost -= 4 * w(b + 5) * later * material(next, theirs(next));
  if (attacked & bit(to)) cost += 4 * w(b + 6) * later * material(next, bit(to));
  if (to == king) cost -= 16 * w(b + 7);
  cost -= 4 * w(b + 8) * size(ring);
  const foes = theirs(next);
  let counter: u64 = 0;
  for (let rest = knights(next) & foes; rest; rest &= rest - 1) counter |= reach(KNIGHT, first(rest));
  for (let rest = diagonals(next) & foes; rest; rest &= rest - 1) counter |= diagonalAttacks(first(rest), men | foes);
  for (let rest = straights(next) & foes; rest; rest &= rest - 1) counter |= straightAttacks(first(rest), men | foes);
  cost -= w(b + 9) * later * size(counter & ~foes);
  counter |= pawnAttacks(turn(next) ^ 1, pawns(next) & foes);
  cost -= 2 * w(b + 10) * later * material(next, counter & men);
  const last = lastRank(turn(next) ^ 1);
  cost -= 16 * w(b + 11) * later * size(pawns(next) & foes & rotl<u64>(last, forward(turn(next))));
  return 20000 + cost / 4;
}
