// The symmetries of a board. A turn's bit 0 mirrors the files, bit 1 the ranks, and bit 2 then swaps the two.
import type { Size, Square } from '../chess/types.js';

export const MIRROR_FILES = 1;
export const MIRROR_RANKS = 2;
const TRANSPOSE = 4;

export function turnCount({ width, height }: Size): number {
  return width === height ? 8 : 4;
}

export function turnSquare({ width, height }: Size, turn: number, square: Square): Square {
  const file = turn & MIRROR_FILES ? width - 1 - (square % width) : square % width;
  const rank = turn & MIRROR_RANKS ? height - 1 - Math.floor(square / width) : Math.floor(square / width);
  return turn & TRANSPOSE ? file * width + rank : rank * width + file;
}

/** The turn that takes a square home: to the lower left quarter and, on a square board, not above its diagonal. */
export function turnHome(size: Size, square: Square): number {
  const { width, height } = size;
  const mirror =
    (2 * (square % width) >= width ? MIRROR_FILES : 0) | (2 * Math.floor(square / width) >= height ? MIRROR_RANKS : 0);
  const image = turnSquare(size, mirror, square);
  return width === height && Math.floor(image / width) > image % width ? mirror | TRANSPOSE : mirror;
}

export function homeCount({ width, height }: Size): number {
  const files = Math.ceil(width / 2);
  return width === height ? (files * (files + 1)) / 2 : files * Math.ceil(height / 2);
}

/** The number of a square's home; the homes are counted rank by rank. */
export function homeOf(size: Size, square: Square): number {
  const home = turnSquare(size, turnHome(size, square), square);
  const rank = Math.floor(home / size.width);
  const skipped = size.width === size.height ? (rank * (rank + 1)) / 2 : 0;
  return rank * Math.ceil(size.width / 2) + (home % size.width) - skipped;
}

/** For each home, its square and the number of squares that it stands for. */
export function listHomes(size: Size): { square: Square; weight: number }[] {
  const homes = Array.from({ length: homeCount(size) }, () => ({ square: 0, weight: 0 }));
  for (let square = 0; square < size.width * size.height; square++) {
    const home = homes[homeOf(size, square)];
    home.weight++;
    if (turnHome(size, square) === 0) home.square = square;
  }
  return homes;
}
