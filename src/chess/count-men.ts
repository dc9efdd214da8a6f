import { type Color, colorOf, EMPTY, type Position } from './types.js';

/** The men of one side, or of both. */
export function countMen({ board }: Position, side?: Color): number {
  let men = 0;
  for (let square = 0; square < board.length; square++) {
    if (board[square] !== EMPTY && (side === undefined || colorOf(board[square]) === side)) men++;
  }
  return men;
}
