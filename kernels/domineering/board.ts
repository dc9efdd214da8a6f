// A board, kept twice: for each player, the lines that its dominoes lie along, as masks of free cells.
// Player 0 (Left) has the columns and player 1 the rows. Two empty lines lie before the first and after the last.

export const MOST_LINES = 31;
const SIDE_BYTES: usize = 144;
export const BOARD_BYTES: usize = 2 * SIDE_BYTES;

let columns = 0;
let rows = 0;

export function setSize(height: i32, width: i32): void {
  rows = height;
  columns = width;
}

@inline export function lineCount(player: i32): i32 {
  return player == 0 ? columns : rows;
}

@inline export function linesOf(board: usize, player: i32): usize {
  return board + <usize>player * SIDE_BYTES + 8;
}

@inline export function line(lines: usize, index: i32): u32 {
  return load<u32>(lines + (<usize>index << 2));
}

/** Frees or fills one cell, given by the player's line and the place along it. */
@inline export function toggle(board: usize, player: i32, index: i32, place: i32): void {
  const own = linesOf(board, player) + (<usize>index << 2);
  const other = linesOf(board, player ^ 1) + (<usize>place << 2);
  store<u32>(own, load<u32>(own) ^ (1 << place));
  store<u32>(other, load<u32>(other) ^ (1 << index));
}

@inline export function copyBoard(to: usize, from: usize): void {
  for (let at: usize = 0; at < BOARD_BYTES; at += 16) v128.store(to + at, v128.load(from + at));
}

/** The free cells of a line that the other player can never cover. */
@inline export function sheltered(lines: usize, index: i32): u32 {
  return line(lines, index) & ~(line(lines, index - 1) | line(lines, index + 1));
}

/**
 * The slots at the end of a run whose next cell is sheltered or missing, by their lower cell. Playing one costs its
 * owner no other move that matters, so it is no worse than spending a banked move.
 */
@inline export function cleanSlots(lines: usize, index: i32): u32 {
  const free = line(lines, index);
  const exposed = free & ~sheltered(lines, index);
  return free & (free >> 1) & (~((free << 1) | (exposed >> 2)) | ~((free >> 2) | (exposed << 1)));
}

/** Removes lone cells, and clean slots of two sheltered cells, each of which is worth exactly one move. */
function bankSide(board: usize, player: i32): i32 {
  const lines = linesOf(board, player);
  let banked = 0;
  for (let index = lineCount(player) - 1; index >= 0; index--) {
    while (true) {
      const free = line(lines, index);
      const safe = sheltered(lines, index);
      const lone = safe & ~((free << 1) | (free >> 1));
      const pairs = safe & (safe >> 1) & cleanSlots(lines, index);
      if ((lone | pairs) == 0) break;
      const place = ctz(lone | pairs);
      toggle(board, player, index, place);
      if (((pairs >> place) & 1) == 0) continue;
      toggle(board, player, index, place + 1);
      banked++;
    }
  }
  return banked;
}

/** Takes the whole moves out of a board, and gives the mover's less the other player's. */
export function bankMoves(board: usize, mover: i32): i32 {
  let balance = -bankSide(board, mover ^ 1);
  for (let player = mover, banked = 1; banked > 0; player ^= 1) {
    banked = bankSide(board, player);
    balance += player == mover ? banked : -banked;
  }
  return balance;
}

/**
 * The slots of a line that are worth trying, by their lower cell. The slot at the end of a run is at least as good as
 * its neighbour if the cell that only the neighbour covers is sheltered.
 */
@inline export function undominatedSlots(lines: usize, index: i32): u32 {
  const free = line(lines, index);
  const safe = sheltered(lines, index);
  let slots = free & (free >> 1);
  slots &= ~((free << 1) & ~(free << 2) & (safe >> 1));
  return slots & ~((slots >> 1) & ~(free >> 3) & safe);
}
