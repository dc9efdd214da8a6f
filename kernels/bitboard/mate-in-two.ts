// The last two moves of the directmate search, where nearly all of its time goes.
import { inCheck, safeSquares } from './attacks';
import { defenceCost } from './defences';
import { KING, first, reach } from './geometry';
import { keepKiller, killerOf, playKiller } from './killers';
import { setCost, takeCheapest } from './lists';
import { mateInOne } from './mate-in-one';
import { charge } from './meter';
import { listMoves } from './moves';
import { fromOf, kindOf, listOf, makeMove, moveAt, ourKing, ours, play } from './position';

/** What a defence search answers for a defender who is saved without a move. */
export const STALEMATE = 1 << 15;

/** A defence against one move, or 0. Most attacks fail to the last killer or a king's step, before any list is made. */
export function defendOne(p: usize): i32 {
  const killer = killerOf(p, 1);
  const next = playKiller(p, killer);
  if (next && !mateInOne(next)) return killer;
  const king = ourKing(p);
  for (let rest = safeSquares(p, reach(KING, king) & ~ours(p)); rest; rest &= rest - 1) {
    const move = makeMove(king, first(rest));
    if (mateInOne(play(p, move))) continue;
    return keepKiller(p, 1, move);
  }
  const end = listMoves(p);
  if (end == listOf(p)) return inCheck(p) ? 0 : STALEMATE;
  for (let entry = listOf(p); entry < end; entry += 4) {
    const move = moveAt(entry);
    charge(1);
    if (fromOf(move) == king && !kindOf(move)) continue;
    if (mateInOne(play(p, move))) continue;
    return keepKiller(p, 1, move);
  }
  return 0;
}

/** Two moves are searched faster than a large memo is read, so they are never looked up. */
export function mateInTwo(p: usize): i32 {
  const mate = mateInOne(p);
  if (mate) return mate;
  const end = listMoves(p);
  charge(1 + (<i32>(end - listOf(p)) >> 2));
  for (let entry = listOf(p); entry < end; entry += 4) if (!defendOne(play(p, moveAt(entry)))) return moveAt(entry);
  return 0;
}

/** Against two moves a check is nearly always the cheapest defence, and ranking the others seldom pays. */
export function defendTwo(p: usize, end: usize): i32 {
  const killer = killerOf(p, 2);
  const killed = playKiller(p, killer);
  const killerChecks = killed != 0 && inCheck(killed);
  if (killerChecks && !mateInTwo(killed)) return killer;
  let quiet = listOf(p);
  charge(<i32>(end - quiet) >> 5);
  for (let entry = quiet; entry < end; entry += 4) {
    const next = play(p, moveAt(entry));
    if (!inCheck(next)) continue;
    if (!mateInTwo(next)) return keepKiller(p, 2, moveAt(entry));
    store<u32>(entry, load<u32>(quiet));
    quiet += 4;
  }
  if (killed && !killerChecks && !mateInTwo(play(p, killer))) return killer;
  charge(<i32>(end - quiet) >> 1);
  for (let entry = quiet; entry < end; entry += 4) setCost(entry, defenceCost(play(p, moveAt(entry)), moveAt(entry), 2));
  for (let entry = quiet; entry < end; entry += 4) {
    const move = takeCheapest(entry, end);
    if (!mateInTwo(play(p, move))) return keepKiller(p, 2, move);
  }
  return 0;
}
