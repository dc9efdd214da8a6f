// The slice that this thread is working on: its legal cells, and its exits. An exit is a move that leaves the slice.
import { ALL, first, row, setRow } from './geometry';
import { FORM, HOLD, mattersIn, QUEEN_IS_FREE } from './key';
import { NEAR, SET_BYTES, scratch } from './layout';
import { BLACK, find, Node, WHITE } from './nodes';
import { kingSteps, queenSteps } from './steps';

/** Routes: how an exit's cells count. White leaves from them, or its free piece arrives in them. */
export const WHITE_LEAVES = 0;
export const WHITE_ARRIVES = 1;
/** Black leaves from them, or its king arrives in them. */
export const BLACK_LEAVES = 2;
export const BLACK_ARRIVES = 3;

export const SAME_ROW = -1;
const MOST_EXITS = 160;
const NOT_LOOKED_UP: usize = 1;

@unmanaged
export class Exit {
  /** The key of the slice behind it. */
  white: u64;
  black: u64;
  /** Its cells are those of `filter` in these rows and columns. They include all in which Black's move is legal. */
  rows: u64;
  columns: u64;
  filter: usize;
  tag: i32;
  route: i32;
  /** Who is to move behind it. Where Black's move is followed by White's recapture, that is Black again. */
  turn: i32;
  /** The one row behind it that all its rows lead to, or `SAME_ROW`. */
  childRow: i32;
  /** A plan opens the exits of a lower stage first. */
  stage: i32;
  /** Of a move with which White leaves: `from | to << 6`. */
  move: i32;
  private known: usize;

  @inline get child(): Node {
    if (this.known == NOT_LOOKED_UP) this.known = changetype<usize>(find(this.white, this.black, this.tag));
    return changetype<Node>(this.known);
  }

  @inline get isBlacks(): bool {
    return this.route >= BLACK_LEAVES;
  }

  /** Makes it lead to one row, with Black to move. */
  @inline answeredIn(childRow: i32): void {
    this.turn = BLACK;
    this.childRow = childRow;
  }

  @inline forgetChild(): void {
    this.known = NOT_LOOKED_UP;
  }
}

@unmanaged
export class Slice {
  white: u64;
  black: u64;
  tag: i32;
  exitCount: i32;
  /** The goal is reached in every legal cell. */
  isDecided: bool;
  /** `control.visits` when the attractor was given its proved strategy; -1 if it has not been. */
  strategyAt: i64;
  /** The rows of `stalemates` that may have a cell. */
  stalemateRows: u64;

  @inline get holds(): bool {
    return (this.tag & HOLD) != 0;
  }

  @inline get hasQueen(): bool {
    return (this.tag & FORM) == QUEEN_IS_FREE;
  }
}

export let slice = changetype<Slice>(0);
/** The legal cells with White to move. */
export let legalWhite: usize = 0;
/** The cells in which Black to move has lost if all of its listed moves lose. */
export let losable: usize = 0;
/** Cells in which Black's king arrives safely, whatever lies behind the exits. */
export let refuges: usize = 0;
/** Where the side to move has no move: White if it is to hold, and otherwise Black. */
export let stalemates: usize = 0;
/** Full rows for the squares on which nothing stands, and the squares that a queen attacks from each square. */
export let freeRows: usize = 0;
export let queenAttacks: usize = 0;
/** The result of `stepsTo`. */
export let stepped: usize = 0;
let exits: usize = 0;
let filters: usize = 0;

export function placeSlice(): void {
  slice = changetype<Slice>(scratch(offsetof<Slice>()));
  legalWhite = scratch();
  losable = scratch();
  refuges = scratch();
  stalemates = scratch();
  freeRows = scratch();
  queenAttacks = scratch();
  stepped = scratch(2 * SET_BYTES) + SET_BYTES / 2;
  exits = scratch(MOST_EXITS * 64);
  filters = scratch(MOST_EXITS * SET_BYTES);
}

@inline export function exitAt(index: i32): Exit {
  return changetype<Exit>(exits + (index << 6));
}

/** A set that belongs to the exit that was added last. */
@inline export function ownFilter(): usize {
  return filters + (slice.exitCount - 1) * SET_BYTES;
}

export function addExit(route: i32, stage: i32, white: u64, black: u64, tag: i32, rows: u64, columns: u64): Exit {
  const exit = exitAt(slice.exitCount++);
  exit.white = white;
  exit.black = black;
  exit.tag = tag;
  exit.rows = rows;
  exit.columns = columns;
  exit.filter = mattersIn(slice.tag);
  exit.route = route;
  exit.turn = route >= BLACK_LEAVES ? WHITE : BLACK;
  exit.childRow = SAME_ROW;
  exit.stage = stage;
  exit.forgetChild();
  return exit;
}

/** Takes these rows and columns out of a set. */
export function removeCells(set: usize, rows: u64, columns: u64): void {
  for (let rest = rows; rest; rest &= rest - 1) setRow(set, first(rest), row(set, first(rest)) & ~columns);
}

/** Notes that the side whose stalemates matter has a move in these cells. */
@inline export function markMobile(turn: i32, rows: u64, columns: u64 = ALL): void {
  if (slice.holds == (turn == WHITE)) removeCells(stalemates, rows & slice.stalemateRows, columns);
}

/** Fills `stepped` with the cells from which White's free piece moves into `targets`. */
@inline export function stepsTo(targets: usize): void {
  if (slice.hasQueen) queenSteps(stepped, targets, freeRows);
  else kingSteps(stepped, targets);
}

/** The squares to which the free piece moves from a row, and those on which it would take. */
@inline export function movesFrom(index: i32): u64 {
  return row(slice.hasQueen ? queenAttacks : NEAR, index);
}
