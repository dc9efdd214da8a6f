// The directmate search: can the attacker force mate within so many moves? Depth first, deepening at every attack.
import { inCheck } from './attacks';
import { defenceCost, w } from './defences';
import { BISHOP, KING, KNIGHT, ROOK, between, bit, forward, lastRank, pawnReach, reach } from './geometry';
import { setCost, sortList, takeCheapest } from './lists';
import { isIllegal, mateInOne } from './mate-in-one';
import { failsAt, holdingMove, holdsAt, recall, rememberFailure, rememberSuccess } from './memo';
import { charge, stopped } from './meter';
import { countMoves, listMoves } from './moves';
import {
  NOTES,
  diagonals, fromOf, kindOf, knights, listOf, moveAt, ourKing, ours, pawns, play, straights, theirs, toOf, turn,
} from './position';

/** What `defend` answers for a defender who is saved without a move. */
export const STALEMATE = 1 << 15;

/** A frame's notes: the defences that last worked at this ply, against the last move and against a longer attack. */
const LAST_KILLER = NOTES;
const KILLER = NOTES + 4;

/** Whether a plain move from another position can be made here, the king's safety aside. */
@inline function canMake(p: usize, move: i32): bool {
  const from = fromOf(move);
  const target = bit(toOf(move)) & ~ours(p);
  const man = bit(from) & ours(p);
  const occupied = ours(p) | theirs(p);
  if (from == ourKing(p)) return (reach(KING, from) & target) != 0;
  if (man & knights(p)) return (reach(KNIGHT, from) & target) != 0;
  if (man & pawns(p)) {
    const steps = (pawnReach(turn(p), from) & occupied) | (bit(from + forward(turn(p))) & ~occupied);
    return (steps & target & ~lastRank(turn(p))) != 0;
  }
  const lines = (man & diagonals(p) ? reach(BISHOP, from) : 0) | (man & straights(p) ? reach(ROOK, from) : 0);
  return (lines & target) != 0 && !(between(from, toOf(move)) & occupied);
}

/** `defend` with one move left to the attacker. */
function defendLast(p: usize): i32 {
  const killer = <i32>load<u16>(p, LAST_KILLER);
  if (!kindOf(killer) && canMake(p, killer)) {
    const next = play(p, killer);
    if (!isIllegal(next) && !mateInOne(next)) return killer;
  }
  const end = listMoves(p);
  if (end == listOf(p)) return inCheck(p) ? 0 : STALEMATE;
  for (let entry = listOf(p); entry < end; entry += 4) {
    const move = moveAt(entry);
    charge(1);
    if (mateInOne(play(p, move))) continue;
    store<u16>(p, move, LAST_KILLER);
    return move;
  }
  return 0;
}

/** A defence after which there is no mate within `moves`, at least 1; `STALEMATE`; or 0 if the defender is lost. */
export function defend(p: usize, moves: i32): i32 {
  if (moves == 1) return defendLast(p);
  const end = listMoves(p);
  if (end == listOf(p)) return inCheck(p) ? 0 : STALEMATE;
  charge(<i32>(end - listOf(p)) >> 2);
  const killer = <i32>load<u16>(p + (moves == 2 ? 0 : 2), KILLER);
  const b = moves == 2 ? 0 : 16;
  for (let entry = listOf(p); entry < end; entry += 4) {
    const move = moveAt(entry);
    const next = play(p, move);
    const known = recall(next);
    if (failsAt(known) >= moves) return move;
    let cost = defenceCost(next, move, moves) - (move == killer ? 4 * w(b + 12) : 0) - (failsAt(known) == moves - 1 ? 4 * w(b + 13) : 0);
    if (holdsAt(known) != 255) cost += 1000;
    setCost(entry, cost);
  }
  for (let entry = listOf(p); entry < end; entry += 4) {
    const move = takeCheapest(entry, end);
    if (attack(play(p, move), moves)) continue;
    store<u16>(p + (moves == 2 ? 0 : 2), move, KILLER);
    return move;
  }
  return 0;
}

/** A move that forces mate within `moves`, or 0. */
export function attack(p: usize, moves: i32): i32 {
  if (moves == 1) return mateInOne(p);
  if (ours(p) == bit(ourKing(p))) return 0;
  const known = recall(p);
  if (holdsAt(known) <= moves) return holdingMove(known);
  const failed = failsAt(known);
  if (failed >= moves) return 0;
  if (failed == 0) {
    const mate = mateInOne(p);
    if (mate) return mate;
  }
  const end = listMoves(p);
  for (let depth = max(failed + 1, 2); depth <= moves; depth++) {
    charge(<i32>(end - listOf(p)) >> 2);
    if (depth == max(failed + 1, 3)) {
      for (let entry = listOf(p); entry < end; entry += 4) setCost(entry, countMoves(play(p, moveAt(entry))));
      sortList(listOf(p), end);
    }
    for (let entry = listOf(p); entry < end; entry += 4) {
      const saved = defend(play(p, moveAt(entry)), depth - 1);
      if (stopped) return 0;
      if (saved) continue;
      rememberSuccess(p, depth, moveAt(entry));
      return moveAt(entry);
    }
  }
  rememberFailure(p, moves);
  return 0;
}
