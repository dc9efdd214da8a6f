// Which pawn structures a sweep lists. Leaving some out can lose a proof, and never make a false one.
import { above, below, beside, first } from './geometry';
import { DANGEROUS_SQUARES } from './guess';
import { SIDE } from './key';
import { control } from './layout';

const SIXTH_RANK_AND_UP: u64 = 0xffffff0000000000;

export function passedPawns(white: u64, black: u64): u64 {
  return white & ~below(black | beside(black));
}

function foremostPassers(white: u64, black: u64): u64 {
  const passed = passedPawns(white, black);
  return passed ? passed & (<u64>0xff << ((63 - clz(passed)) & 56)) : 0;
}

/** The pawns whose push costs nothing: the foremost passed pawns, and those that the caller has hinted at. */
export function freePushes(white: u64, black: u64, tag: i32): u64 {
  return foremostPassers(white, black) | (tag & SIDE ? control.hintsOfBlack : control.hintsOfWhite);
}

/** While a passed pawn that has moved is on the board, no other starts. */
export function narrowPushes(white: u64, black: u64): u64 {
  const running = passedPawns(white, black) & ~control.firstPawns;
  return foremostPassers(running ? running : white, black);
}

/** Whether White keeps to its free pushes, since one passed pawn should be enough. */
export function isRunning(white: u64, black: u64): bool {
  return (passedPawns(white, black) & SIXTH_RANK_AND_UP) != 0 || popcnt(black) < 2;
}

/** Whether two black pawns are about to promote, and no white one is faster. */
export function isOverrun(white: u64, black: u64): bool {
  const runners = black & ~above(white) & DANGEROUS_SQUARES;
  return popcnt(runners) > 1 && <i32>clz(passedPawns(white, black)) >> 3 >= first(runners) >> 3;
}
