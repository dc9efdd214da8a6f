// Solves a slice as bits, on a board of at most 64 squares. There are no cells: every winning exit counts as one move,
// and only a loss's level is kept, in one set for each of its binary digits.
//
// Until level 0 is over, the lowest digit's set holds where the defender has a legal exit. Until level 1, the odd
// losses hold where the attacker has a winning one.
import { closeReached, moveAttacker } from './attack';
import { board } from './board';
import { findLosses, findUnsavedByKing, markDirty } from './defend';
import {
  attacker,
  defender,
  dirtyFlags,
  flagsAt,
  isSet,
  job,
  lossesAt,
  report,
  rowIn,
  scratch,
  setFlag,
} from './job';
import { writeLegal } from './legal';
import { occupyPawns } from './shape';
import { clear, orInto, removeFrom } from './vectors';

/** Rules beside the true one: the defender is stalemated wherever its king cannot step and is not in check, or nowhere. */
const WITHOUT_KING_STEP = 1;
const NOWHERE = 2;

export function startBits(group: i32): void {
  const bytes = board.rowWords << 3;
  for (let row = group * job.groupRows; row < (group + 1) * job.groupRows; row++) {
    writeLegal(row, rowIn(attacker.open, row), rowIn(defender.open, row));
    clear(rowIn(job.digits, row), bytes);
    clear(rowIn(job.oddLosses, row), bytes);
    if (job.stalemates) clear(rowIn(job.stalemates, row), bytes);
  }
}

/** Takes from the positions without a move in the slice those that have no exit either and are not in check. */
function spareStalemates(row: i32, lost: usize): void {
  const unchecked = rowIn(attacker.open, row);
  const withExit = rowIn(job.digits, row);
  for (let at: usize = 0, end = (<usize>board.rowWords) << 3; at < end; at += 16) {
    const stuck = v128.load(lost + at);
    const stalemated = v128.andnot(v128.and(stuck, v128.load(unchecked + at)), v128.load(withExit + at));
    v128.store(lost + at, v128.xor(stuck, stalemated));
    if (job.stalemates) v128.store(rowIn(job.stalemates, row) + at, stalemated);
  }
}

function spareConfinedKing(row: i32, confined: usize): void {
  if (findUnsavedByKing(row, confined)) {
    const unchecked = rowIn(attacker.open, row);
    const open = rowIn(defender.open, row);
    for (let at: usize = 0, end = (<usize>board.rowWords) << 3; at < end; at += 16)
      v128.store(open + at, v128.andnot(v128.load(open + at), v128.and(v128.load(confined + at), v128.load(unchecked + at))));
  }
}

function lose(row: i32): bool {
  const lost = rowIn(lossesAt(job.level), row);
  if (job.level == 0 && job.stalemateRule == WITHOUT_KING_STEP) spareConfinedKing(row, lost);
  const any = findLosses(row, lost) && closeReached(rowIn(defender.open, row), lost);
  if (job.level == 0) {
    if (any && job.stalemateRule != NOWHERE) spareStalemates(row, lost);
    clear(rowIn(job.digits, row), board.rowWords << 3);
  }
  if (!any) return false;
  for (let digits = job.level + 1; digits; digits &= digits - 1)
    orInto(rowIn(job.digits + <usize>ctz(digits) * job.setBytes, row), lost, board.rowWords);
  return true;
}

export function levelInBits(group: i32): void {
  const level = job.level;
  const rows = job.groupRows;
  occupyPawns();
  if (level > 0) {
    // A new digit's set still holds what was there before.
    if (popcnt(level + 1) == 1)
      clear(rowIn(job.digits + <usize>ctz(level + 1) * job.setBytes, group * rows), (rows * board.rowWords) << 3);
    moveAttacker(group);
    for (let index = 0; index < rows; index++) {
      const open = rowIn(attacker.open, group * rows + index);
      if (level == 1) removeFrom(open, rowIn(job.oddLosses, group * rows + index), board.rowWords);
      if (isSet(scratch + job.touched, index) && closeReached(open, rowIn(scratch + job.reached, index)) && level > 1)
        markDirty(group, index);
    }
  }
  let any = false;
  for (let index = 0; index < rows; index++) {
    const lost = (level <= job.fullLevel || isSet(dirtyFlags(group), index)) && lose(group * rows + index);
    setFlag(flagsAt(level), group * rows + index, lost);
    any = any || lost;
  }
  report(group).setLosses(level, any);
  if (any || level == 0) job.busyAt = level;
}
