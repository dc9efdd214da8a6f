// Who wins a Domineering board of up to 31 by 31: a win/loss search, cut off and ordered by strip bounds.
import { BOARD_BYTES, bankMoves, cleanSlots, copyBoard, lineCount, linesOf, MOST_LINES, setSize, toggle, undominatedSlots } from './board';
import { afterMoveAlong, BOUNDS_BYTES, cutIntoBands, cutIntoStrips, wholeAcross, wholeAlong } from './bounds';
import { allocate, pollNow } from './heap';
import { promise } from './order';
import { placeStrips, sweepStripsIfCrowded } from './strips';
import { KEY_BYTES, makeKey, placeTable, recall, remember } from './table';
import { acrossWall, alongLosesFirst, alongLosesSecond, alongWall, meanOf, UNIT } from './walls';

const EXPANSIONS_A_POLL = 4096;
const MOST_SLOTS: usize = MOST_LINES * MOST_LINES;
/** A frame is a board, its key and its moves. A move is `score << 10 | line << 5 | place`. */
const FRAME_BYTES: usize = (BOARD_BYTES + KEY_BYTES + 4 * MOST_SLOTS + 15) & ~15;
/** Bands are asked only if the strips' mean is within this reach, with the along player to move second or first. */
const BAND_REACH_SECOND = 160;
const BAND_REACH_FIRST = 112;
const LONGEST_BAND_LINE = 15;
const bounds = memory.data(<i32>BOUNDS_BYTES, 16);

let frames: usize = 0;
let nodes: f64 = 0;
let expansions: u32 = 0;
let usesBands = false;

/** Sets up a board with no free cell. Bands are searched if their pieces have at most `pieceCells` cells; 0 for none. */
export function placeBoard(rows: i32, columns: i32, pieceCells: i32, stripBytes: usize, tableBytes: usize): void {
  setSize(rows, columns);
  usesBands = pieceCells > 0;
  frames = allocate(FRAME_BYTES * <usize>(rows * columns + 3), 64);
  placeStrips(stripBytes, pieceCells);
  placeTable(allocate(tableBytes, 64), tableBytes, rows * columns);
}

@inline function fitsBands(player: i32): bool {
  return usesBands && lineCount(player ^ 1) <= LONGEST_BAND_LINE;
}

export function toggleCell(row: i32, column: i32): void {
  toggle(frames, 1, row, column);
}

/** Positions settled so far, by search, by the table or by a bound. */
export function nodeCount(): f64 {
  return nodes;
}

/** Whether a player (0 for Left) wins the board moving first. */
export function winsMovingFirst(player: i32): bool {
  copyBoard(frames + FRAME_BYTES, frames);
  return search(frames + FRAME_BYTES, player, 0);
}

/** `banked` is the mover's lead in whole moves that have been taken off the board. */
function search(frame: usize, mover: i32, banked: i32): bool {
  const before = nodes++;
  banked += bankMoves(frame, mover);
  const key = frame + BOARD_BYTES;
  makeKey(key, linesOf(frame, mover), mover);
  const known = recall(key, banked);
  if (known >= 0) return known == 1;
  if (++expansions % EXPANSIONS_A_POLL == 0) pollNow();
  const wins = expand(frame, mover, banked);
  remember(key, banked, wins, nodes - before);
  return wins;
}

function expand(frame: usize, mover: i32, banked: i32): bool {
  const own = linesOf(frame, mover);
  const other = linesOf(frame, mover ^ 1);
  const lead = banked * UNIT;
  sweepStripsIfCrowded();
  cutIntoStrips(bounds, other, lineCount(mover ^ 1));
  if (alongLosesSecond(wholeAcross(bounds), -lead)) return true;
  const theirMean = meanOf(wholeAlong(bounds)) - lead;
  cutIntoStrips(bounds, own, lineCount(mover));
  if (alongLosesFirst(wholeAlong(bounds), lead)) return false;
  if (fitsBands(mover ^ 1) && theirMean < BAND_REACH_SECOND && alongLosesSecond(acrossWall(cutIntoBands(other, lineCount(mover ^ 1))), -lead)) return true;
  if (fitsBands(mover) && meanOf(wholeAlong(bounds)) + lead < BAND_REACH_FIRST && alongLosesFirst(alongWall(cutIntoBands(own, lineCount(mover))), lead)) return false;

  const first = frame + BOARD_BYTES + KEY_BYTES;
  let end = first;
  let refuted = 0;
  let mayWait = banked > 0;
  for (let index = 0; index < lineCount(mover); index++) {
    if (cleanSlots(own, index) != 0) mayWait = false;
    for (let slots = undominatedSlots(own, index); slots != 0; slots &= slots - 1) {
      const place = <i32>ctz(slots);
      if (alongLosesSecond(afterMoveAlong(bounds, own, index, place), lead)) refuted++;
      else {
        store<i32>(end, (promise(frame, mover, index, place) << 10) | (index << 5) | place);
        end += 4;
      }
    }
  }

  const child = frame + FRAME_BYTES;
  for (; end > first; end -= 4) {
    const move = takeBest(first, end);
    copyBoard(child, frame);
    toggle(child, mover, (move >> 5) & 31, move & 31);
    toggle(child, mover, (move >> 5) & 31, (move & 31) + 1);
    if (!search(child, mover ^ 1, -banked)) return true;
  }
  nodes += refuted;
  if (!mayWait) return false;
  copyBoard(child, frame);
  return !search(child, mover ^ 1, 1 - banked);
}

/** Takes the greatest move out of a list, and puts the last in its place. */
@inline function takeBest(first: usize, end: usize): i32 {
  let best = first;
  for (let at = first + 4; at < end; at += 4) if (load<i32>(at) > load<i32>(best)) best = at;
  const move = load<i32>(best);
  store<i32>(best, load<i32>(end - 4));
  return move;
}
