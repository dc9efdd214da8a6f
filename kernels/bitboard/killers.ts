// Killers: a defence that refuted one attack usually refutes its siblings too.
import { inCheck } from './attacks';
import { BISHOP, KING, KNIGHT, ROOK, between, bit, forward, lastRank, pawnReach, reach } from './geometry';
import { isIllegal } from './mate-in-one';
import {
  NOTES,
  diagonals, fromOf, kindOf, knights, ourKing, ours, pawns, play, straights, theirs, toOf, turn,
} from './position';

/** The defence that last worked at this ply against a mate in 1, in 2, or in more; kept in the frame's notes. */
@inline export function killerOf(p: usize, moves: i32): i32 {
  return load<u16>(p + 2 * <usize>min(moves, 3), NOTES);
}

/** An answer to a check is not kept, since the next attack is seldom one. Returns the move. */
@inline export function keepKiller(p: usize, moves: i32, move: i32): i32 {
  if (moves > 1 || !inCheck(p)) store<u16>(p + 2 * <usize>min(moves, 3), move, NOTES);
  return move;
}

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

/** The killer's position, if it is a legal move here; otherwise 0. */
@inline export function playKiller(p: usize, killer: i32): usize {
  if (kindOf(killer) || !canMake(p, killer)) return 0;
  const next = play(p, killer);
  return isIllegal(next) ? 0 : next;
}
