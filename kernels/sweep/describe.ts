// Makes a slice the one that this thread is working on.
import { HOLD, PIECE } from './key';
import { describeKingSlice } from './king-exits';
import { describeQueenSlice } from './queen-exits';
import { clear, remove } from './sets';
import { losable, refuges, slice, stalemates } from './slice';

export function describe(white: u64, black: u64, tag: i32): void {
  slice.white = white;
  slice.black = black;
  slice.tag = tag;
  slice.exitCount = 0;
  slice.strategyAt = -1;
  slice.stalemateRows = 0;
  // A bare king cannot mate.
  slice.isDecided = (tag & HOLD) != 0 && !black && !(tag & PIECE);
  clear(refuges);
  clear(stalemates);
  if (slice.hasQueen) describeQueenSlice();
  else describeKingSlice();
  if (slice.holds || !slice.stalemateRows) return;
  remove(losable, stalemates);
  clear(stalemates);
}
