// The sweep: all pawn structures that can arise are listed from the top down, and then solved from the bottom up with
// each promotion valued by a guess. The result guides the plans, and proves nothing.
import { describe } from './describe';
import { has } from './geometry';
import { ADVANCED_SQUARES, DANGEROUS_SQUARES } from './guess';
import { FORM, HOLD, PIECE, PROMOTED, QUEEN_IS_FREE, pawnsOnly, withForm } from './key';
import { control } from './layout';
import { BLACK, IS_STALE, LIKELY, Node, PROVED, SWEPT, TO_LIST, TO_PROVE, enqueue, find, obtain } from './nodes';
import { freePushes, isOverrun, isRunning, narrowPushes } from './pushes';
import { WHITE_LEAVES, exitAt, slice } from './slice';
import { solve, storeWon } from './solve';

/**
 * A sweep's width. In a narrow one White runs one passed pawn. The next adds the hinted pushes, and each wider one a push
 * of any pawn. Above `UNCUT` no structure is left out.
 */
const NARROW: u32 = 0;
const HINTED: u32 = 1;
const UNCUT: u32 = 100;

function offerSlice(white: u64, black: u64, tag: i32, width: u32): void {
  const node = obtain(white, black, tag);
  if (node.allow(width + 1)) enqueue(node, TO_LIST);
}

/** Has a slice of kings and pawns swept. */
export function offer(white: u64, black: u64, tag: i32, width: u32): void {
  control.firstPawns = white;
  offerSlice(white, black, tag, width);
}

function offerIfUseful(white: u64, black: u64, tag: i32, width: u32): void {
  // A bare king cannot win.
  if ((white != 0 || (tag & HOLD) != 0) && (width > UNCUT || !isOverrun(white, black))) offerSlice(white, black, tag, width);
}

export function list(node: Node): void {
  enqueue(node, SWEPT);
  node.raise(IS_STALE);
  describe(node.white, node.black, node.tag);
  const width = node.allowance - 1;
  const free = width == NARROW ? narrowPushes(node.white, node.black) : freePushes(node.white, node.black, node.tag);
  const mayPay = width > UNCUT || (width > HINTED && !isRunning(node.white, node.black));
  for (let index = 0; index < slice.exitCount; index++) {
    const exit = exitAt(index);
    const isPush = exit.route == WHITE_LEAVES && exit.black == node.black && !(node.tag & PIECE);
    // The guess for a new piece asks what is left if it is taken.
    if ((exit.tag & FORM) == PROMOTED || exit.tag & PIECE) offerIfUseful(exit.white, exit.black, pawnsOnly(exit.tag), width);
    else if (!isPush || has(free, exit.move & 63)) offerIfUseful(exit.white, exit.black, exit.tag, width);
    else if (mayPay) offerIfUseful(exit.white, exit.black, exit.tag, width - 1);
  }
}

/** A node that has been swept since it was listed only needs its boldest guess made again. */
export function sweep(node: Node): void {
  describe(node.white, node.black, node.tag);
  for (let bound = node.flags & IS_STALE ? LIKELY : control.boldest; bound <= control.boldest; bound++) {
    solve(bound);
    storeWon(node, bound);
  }
  node.flags &= ~IS_STALE;
}

function offerQueenAgainst(black: u64, goal: i32): void {
  if (find(0, black, withForm(goal, PROMOTED, 56)).stored(PROVED, BLACK)) return;
  for (let square = 0; square < 64; square++) {
    if (has(black, square)) continue;
    const tag = withForm(goal, QUEEN_IS_FREE, square);
    enqueue(obtain(0, black, tag), TO_PROVE);
    if (square >= 56) enqueue(obtain(0, black, withForm(goal, PROMOTED, square)), TO_PROVE);
    describe(0, black, tag);
    for (let index = 0; index < slice.exitCount; index++) {
      const exit = exitAt(index);
      if (exit.tag & PIECE) enqueue(obtain(0, exit.black, exit.tag), TO_PROVE);
    }
  }
}

/** Queues the slices from which the guesses are taken: a queen against one runner, or against two on `squares`. */
export function offerQueenAgainstRunners(goal: i32, squares: u64): void {
  // After its queen is taken, White holds against a bare king.
  if (goal & HOLD) enqueue(obtain(0, 0, goal), TO_PROVE);
  offerQueenAgainst(0, goal);
  for (let rest = ADVANCED_SQUARES; rest; rest &= rest - 1) {
    const pawn = rest & -rest;
    offerQueenAgainst(pawn, goal);
    for (let others = pawn & squares & DANGEROUS_SQUARES ? (rest ^ pawn) & squares : 0; others; others &= others - 1)
      offerQueenAgainst(pawn | (others & -others), goal);
  }
}
