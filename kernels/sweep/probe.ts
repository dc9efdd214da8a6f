// Questions about single cells and slices, for the caller's thread between batches.
import {
  cellsOpened, layerCount, openedExit, openingCount, openUntilWon, startFrom, targetsIn, whiteIn,
} from './attractor';
import { describe } from './describe';
import { first, row, setRow } from './geometry';
import { addQuestion } from './jobs';
import { SIDE, layerOf } from './key';
import { EMPTY, FULL, SET_BYTES, control, scratch } from './layout';
import { BLACK, PROVED, WHITE, find, isHopefulIn, obtain } from './nodes';
import { want } from './plan';
import { onlyCell, remove } from './sets';
import { WHITE_LEAVES, movesFrom, slice } from './slice';
import { loadWon, solve, wonBlack, wonWhite } from './solve';

/** More than the layers of any strategy. */
const RANKS_A_SLICE = 1024;

/** Pairs of words: a rank or a move, and its squares of Black's king as they are on the real board. */
export let replies: usize = 0;
let replyCount = 0;
let cells: usize = 0;
let proved: usize = 0;

export function placeProbe(): void {
  replies = scratch(2 * SET_BYTES);
  cells = scratch();
  proved = scratch();
}

export function wantCell(white: u64, black: u64, tag: i32, turn: i32, index: i32, column: i32): void {
  onlyCell(cells, index, column);
  const node = obtain(white, black, tag);
  want(node, turn, cells, 0);
  addQuestion(node, turn, index, column);
}

/** Wants every cell of a swept slice that is guessed to be won and not yet proved. Returns whether there is any. */
export function wantHopeful(white: u64, black: u64, tag: i32): bool {
  const node = obtain(white, black, tag);
  let any = false;
  describe(white, black, tag);
  for (let turn = WHITE; turn <= BLACK; turn++) {
    loadWon(cells, node, control.boldest, turn);
    loadWon(proved, node, PROVED, turn);
    if (!remove(cells, proved)) continue;
    want(node, turn, cells, 0);
    any = true;
  }
  return any;
}

export function isHopeful(white: u64, black: u64, tag: i32, turn: i32, index: i32, column: i32): bool {
  return isHopefulIn(find(white, black, tag), turn, index, column);
}

/** The address of the proved cells of a slice, which need not be stored itself. */
export function provedCells(white: u64, black: u64, tag: i32, turn: i32): usize {
  describe(white, black, tag);
  solve(PROVED);
  return turn == WHITE ? wonWhite : wonBlack;
}

function addReply(value: i32, squares: u64): void {
  if (!squares) return;
  setRow(replies, 2 * replyCount, value);
  setRow(replies, 2 * replyCount++ + 1, slice.tag & SIDE ? bswap(squares) : squares);
}

function findStrategy(white: u64, black: u64, tag: i32): void {
  replyCount = 0;
  if (slice.strategyAt == <i64>control.visits && slice.white == white && slice.black == black && slice.tag == tag) return;
  describe(white, black, tag);
  slice.strategyAt = control.visits;
  startFrom(EMPTY, EMPTY);
  // A hold has no ranks to keep it short, so it opens the exits stage by stage, as a plan does.
  if (slice.holds) openUntilWon(PROVED, 0, 0, FULL, EMPTY);
  else openUntilWon(PROVED, i32.MAX_VALUE - 1, i32.MAX_VALUE, FULL, EMPTY);
}

/** Splits a row's proved cells with White to move by rank, which in a win falls with every move. Returns how many parts. */
export function findLayers(white: u64, black: u64, tag: i32, index: i32): i32 {
  findStrategy(white, black, tag);
  const lowest = RANKS_A_SLICE * layerOf(white, black, tag);
  for (let layer = 1; layer < layerCount; layer++)
    addReply(lowest + layer, row(whiteIn(layer), index) & ~row(whiteIn(layer - 1), index));
  return replyCount;
}

/** Lists the moves, as `from | to << 6`, that serve the cells of a row at a rank. Returns their number. */
export function listChoices(white: u64, black: u64, tag: i32, index: i32, rank: i32): i32 {
  findStrategy(white, black, tag);
  const targets = targetsIn(rank % RANKS_A_SLICE);
  for (let opening = 0; opening < openingCount; opening++) {
    const exit = openedExit(opening);
    if (exit.route == WHITE_LEAVES) addReply(exit.move, row(cellsOpened(opening), index));
  }
  for (let rest = movesFrom(index); rest; rest &= rest - 1) addReply(index | (first(rest) << 6), row(targets, first(rest)));
  return replyCount;
}
