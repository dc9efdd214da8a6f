// Sets of squares as words, on a board of at most 64 squares. A word is two 32-bit halves, the low squares first, so
// the word of entry `n` of a table is at `2 * n` and `2 * n + 1`.
import { DIRECTIONS_BY_ROLE } from '../../chess/attacks.js';
import { fileOf, rankOf, squareAt } from '../../chess/squares.js';
import { colorOf, KING, KNIGHT, PAWN, type Piece, QUEEN, roleOf, type Size, type Square } from '../../chess/types.js';
import { PAWN_CAPTURES } from '../sets/frames.js';
import type { Geometry } from '../sets/squares.js';

/** The square of a piece that a slice does not have. It is in no set. */
export const NOWHERE = 64;

/** Whether the sets of a board fit a word, and a shift of a half moves them by a rank. */
export function fitsWord({ width, height }: Size): boolean {
  return width * height <= NOWHERE && width < 32;
}

/** Where the word for two squares is in `between` and `behind`. */
export function pair(from: Square, to: Square): number {
  return (from << 8) | (to << 1);
}

/** Whether the word at a place in a table has a square. */
export function hasSquare(table: Int32Array, at: number, square: Square): boolean {
  return ((table[at + (square >> 5)] >> square) & 1) === 1;
}

function add(table: Int32Array, at: number, squares: readonly Square[]): Int32Array {
  for (const square of squares) table[at + (square >> 5)] |= 1 << square;
  return table;
}

/** The word of some squares. */
export function wordOf(squares: readonly Square[]): Int32Array {
  return add(new Int32Array(2), 0, squares);
}

function raysOf(size: Size, piece: Piece, from: Square): Square[][] {
  const role = roleOf(piece);
  const length = role === PAWN || role === KNIGHT || role === KING ? 1 : NOWHERE;
  return (role === PAWN ? PAWN_CAPTURES[colorOf(piece)] : (DIRECTIONS_BY_ROLE[role] ?? [])).map(({ files, ranks }) =>
    Array.from({ length }, (_, step) =>
      squareAt(size, fileOf(size, from) + (step + 1) * files, rankOf(size, from) + (step + 1) * ranks),
    ).filter((square) => square !== undefined),
  );
}

/** The constant words of one board. */
export class Words {
  readonly squares: Square[];
  /** How many bits the number of a square takes. */
  readonly squareBits: number;
  /** By piece and square: the squares that it attacks on an empty board, outwards in each direction. */
  readonly rays: Square[][][][];
  /** By piece: the same as a word for each square. */
  readonly attacks: Int32Array[];
  readonly only = new Int32Array(2 * (NOWHERE + 1));
  /** For two squares on a line: those between them, and those beyond the second. */
  readonly between = new Int32Array(pair(NOWHERE + 1, 0));
  readonly behind = new Int32Array(pair(NOWHERE + 1, 0));
  /** By symmetry: the image of each value of each byte of a word. */
  private readonly images: Int32Array[];
  private readonly offFirstFile: Int32Array;
  private readonly offLastFile: Int32Array;
  private readonly width: number;

  constructor(readonly geometry: Geometry) {
    const { size, symmetries } = geometry;
    const [squares] = symmetries;
    [this.squares, this.width] = [squares, size.width];
    this.squareBits = 32 - Math.clz32(squares.length - 1);
    this.rays = Array.from({ length: 16 }, (_, piece) => squares.map((from) => raysOf(size, piece, from)));
    this.attacks = this.rays.map((rays) =>
      rays.reduce((table: Int32Array, own, from) => add(table, 2 * from, own.flat()), new Int32Array(2 * NOWHERE)),
    );
    for (const from of squares) {
      add(this.only, 2 * from, [from]);
      for (const ray of this.rays[QUEEN][from]) {
        for (const [step, to] of ray.entries()) {
          add(this.between, pair(from, to), ray.slice(0, step));
          add(this.behind, pair(from, to), ray.slice(step + 1));
        }
      }
    }
    this.images = symmetries.map((images) => {
      const table = new Int32Array(2 * 8 * 256);
      for (const square of squares)
        for (let byte = 0; byte < 256; byte++)
          if ((byte >> (square & 7)) & 1) add(table, 2 * (256 * (square >> 3) + byte), [images[square]]);
      return table;
    });
    this.offFirstFile = wordOf(squares.filter((square) => fileOf(size, square) > 0));
    this.offLastFile = wordOf(squares.filter((square) => fileOf(size, square) < size.width - 1));
  }

  /** A half of the squares that are a king's step from a square of the word. Some may be off the board. */
  kingSteps(low: number, high: number, half: number): number {
    const { offFirstFile: first, offLastFile: last, width } = this;
    const lowSide = ((low & last[0]) << 1) | ((low & first[0]) >>> 1) | ((high & first[1]) << 31);
    const highSide = ((high & last[1]) << 1) | ((high & first[1]) >>> 1) | ((low & last[0]) >>> 31);
    const lowRank = low | lowSide;
    const highRank = high | highSide;
    if (half === 0) return lowSide | (lowRank << width) | (lowRank >>> width) | (highRank << (32 - width));
    return highSide | (highRank << width) | (highRank >>> width) | (lowRank >>> (32 - width));
  }

  /** A half of a word's image under a symmetry. */
  image(symmetry: number, low: number, high: number, half: number): number {
    if (symmetry === 0) return half === 0 ? low : high;
    const table = this.images[symmetry];
    let image = 0;
    for (let byte = 0; byte < 8; byte++)
      image |= table[2 * (256 * byte + (((byte < 4 ? low : high) >>> (8 * byte)) & 255)) + half];
    return image;
  }
}
