// The fixed point of the present slice, given what a bound says of the slices behind its exits. A win is the least
// fixed point and a hold the greatest.
import { ALL, first, row, setRow } from './geometry';
import { cellsOf } from './guess';
import { mattersIn } from './key';
import { EMPTY, SET_BYTES, scratch } from './layout';
import { BLACK, Node, WHITE, putBound } from './nodes';
import { Packed, addCells, pack } from './packed';
import { clear, copy, select, unite } from './sets';
import {
  BLACK_ARRIVES, BLACK_LEAVES, Exit, SAME_ROW, WHITE_ARRIVES, WHITE_LEAVES,
  exitAt, legalWhite, losable, refuges, slice, stalemates, stepped, stepsTo,
} from './slice';
import { blackRound, whiteRound } from './steps';

/** Where White succeeds, by the side to move. */
export let wonWhite: usize = 0;
export let wonBlack: usize = 0;
/** The cells with Black to move that the free piece may aim for, inside the slice or behind an exit. */
export let targets: usize = 0;
/** Where Black to move has no exit that saves it. */
export let cornered: usize = 0;
let routes: usize = 0;

export function placeSolve(): void {
  wonWhite = scratch();
  wonBlack = scratch();
  targets = scratch();
  cornered = scratch();
  routes = scratch(4 * SET_BYTES);
}

/** The cells in which some exit of a route is good for the side that takes it. */
@inline export function goodBy(route: i32): usize {
  return routes + route * SET_BYTES;
}

/** Adds to `out` the cells in which a bound takes an exit as good for the side that takes it. */
export function addGoodCells(out: usize, exit: Exit, bound: i32): void {
  const behind = cellsOf(exit.child, exit.white, exit.black, exit.tag, bound, exit.turn);
  if (exit.childRow == SAME_ROW) return addCells(out, behind, exit.rows, exit.columns, exit.filter);
  const word = behind.rowAt(exit.childRow) & row(mattersIn(exit.tag), exit.childRow);
  addColumns(out, exit, exit.turn == BLACK ? ~word : word);
}

/** Adds to `out` the cells of an exit that lie in these columns. */
export function addColumns(out: usize, exit: Exit, columns: u64): void {
  for (let rest = exit.rows; rest; rest &= rest - 1) {
    const index = first(rest);
    setRow(out, index, row(out, index) | (columns & exit.columns & row(exit.filter, index)));
  }
}

export function closeWhitesExits(): void {
  copy(goodBy(WHITE_LEAVES), stalemates);
  clear(goodBy(WHITE_ARRIVES));
}

/** Black's exits of a later stage count as good for Black. */
export function readBlacksExits(bound: i32, stage: i32): void {
  clear(goodBy(BLACK_LEAVES));
  copy(goodBy(BLACK_ARRIVES), refuges);
  for (let index = 0; index < slice.exitCount; index++) {
    const exit = exitAt(index);
    if (!exit.isBlacks) continue;
    if (exit.stage <= stage) addGoodCells(goodBy(exit.route), exit, bound);
    else addColumns(goodBy(exit.route), exit, ALL);
  }
  select(cornered, losable, losable, goodBy(BLACK_LEAVES));
}

export function readExits(bound: i32): void {
  // The look-ups come first, so that their reads from memory overlap.
  for (let index = 0; index < slice.exitCount; index++) exitAt(index).child;
  readBlacksExits(bound, i32.MAX_VALUE);
  closeWhitesExits();
  for (let index = 0; index < slice.exitCount; index++) {
    const exit = exitAt(index);
    if (!exit.isBlacks) addGoodCells(goodBy(exit.route), exit, bound);
  }
}

/** Black's half of a round: `wonBlack` from the cells that are won with White to move. */
@inline export function answer(white: usize): void {
  if (slice.isDecided) copy(wonBlack, losable);
  else blackRound(wonBlack, cornered, legalWhite, white, goodBy(BLACK_ARRIVES));
}

/** White's half, from `wonBlack`. Returns whether `white` differs from `before`. */
@inline export function advance(white: usize, before: usize, aims: usize): bool {
  unite(aims, wonBlack, goodBy(WHITE_ARRIVES));
  stepsTo(aims);
  return whiteRound(white, before, stepped, slice.isDecided ? legalWhite : goodBy(WHITE_LEAVES), legalWhite);
}

/** Finds `wonWhite` and `wonBlack` for a bound. */
export function solve(bound: i32): void {
  readExits(bound);
  copy(wonWhite, slice.holds ? legalWhite : EMPTY);
  do answer(wonWhite);
  while (advance(wonWhite, wonWhite, targets));
}

export function unpack(out: usize, packed: Packed): void {
  clear(out);
  addCells(out, packed, ALL, ALL, mattersIn(slice.tag));
}

/** Fills `out` with the cells of the present slice that a bound takes as won. */
export function loadWon(out: usize, node: Node, bound: i32, turn: i32): void {
  unpack(out, cellsOf(node, node.white, node.black, node.tag, bound, turn));
  if (turn == WHITE) select(out, legalWhite, legalWhite, out);
}

/** Stores `wonWhite` and `wonBlack`. */
export function storeWon(node: Node, bound: i32): void {
  const matters = mattersIn(node.tag);
  select(targets, legalWhite, legalWhite, wonWhite);
  putBound(node, bound, WHITE, pack(targets, matters));
  putBound(node, bound, BLACK, pack(wonBlack, matters));
}
