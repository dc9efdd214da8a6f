// Numbers many positions of one slice quickly, as `wordOf` and `addressIn` do, from tables of squares.
import {
  BLACK_BIT,
  type Board,
  type Color,
  EMPTY,
  KING,
  makePiece,
  PAWN,
  roleOf,
  type Square,
} from '../chess/types.js';
import type { Frame } from '../king-sets/strategy.js';
import { byRank, extentOf, WORD_BITS, type Word } from './slice.js';
import { canonicalIndex, canonicalSymmetry, MIRROR_RANKS, transformSquare } from './symmetry.js';

/** The squares of a frame's pieces in the order of a slice's movers, and a key that its slice's frames share. */
export function moversOf({ board, men }: Frame, attacker: Color): { pieces: Square[]; key: string } {
  const swap = attacker === 'black' ? BLACK_BIT : 0;
  const isPawn = (square: Square): boolean => roleOf(board[square]) === PAWN;
  const pieces = men.filter((square) => !isPawn(square));
  pieces.sort((a, b) => byRank({ piece: board[a] ^ swap }, { piece: board[b] ^ swap }));
  const pawns = men.filter(isPawn).map((square) => 16 * square + board[square]);
  return { pieces, key: `${pieces.map((square) => board[square])} ${pawns}` };
}

/** A frame with the attacking king anywhere, which is enough to find its slice. */
export function withAttackingKing({ width, height, board }: Frame, attacker: Color): Board {
  return { width, height, board: board.with(board.indexOf(EMPTY), makePiece(attacker, KING)) };
}

/** A slice as it is seen from a board with given pawns and colours. */
export class Numbering {
  /** Of the position that was located last. */
  row = 0;
  cell = 0;
  private readonly parts: number;
  /** By the square of the attacking king: that king's digit, and the square in the slice of each square of the board. */
  private readonly digits: number[] = [];
  private readonly images: (readonly Square[])[] = [];

  /** `word` is that of any of its positions. */
  constructor({ slice, symmetry, swapped }: Word) {
    const { reduced, parts } = extentOf(slice);
    this.parts = parts;
    const squares = Array.from({ length: slice.width * slice.height }, (_, square) =>
      swapped ? transformSquare(slice, MIRROR_RANKS, square) : square,
    );
    const bySymmetry: Square[][] = [];
    for (const [index, king] of squares.entries()) {
      const own = reduced ? canonicalSymmetry(slice, king) : symmetry;
      bySymmetry[own] ??= squares.map((square) => transformSquare(slice, own, square));
      this.images.push(bySymmetry[own]);
      this.digits.push(reduced ? canonicalIndex(slice, king) : bySymmetry[own][index]);
    }
  }

  /** Sets `row` and `cell`. `pieces` are the squares of the slice's movers after the first, in their order. */
  locate(attackingKing: Square, pieces: readonly Square[], defendingKing: Square): void {
    const images = this.images[attackingKing];
    let placement = 0;
    let word = this.digits[attackingKing];
    for (const square of pieces) {
      placement = placement * images.length + word;
      word = images[square];
    }
    const king = images[defendingKing];
    this.row = placement * this.parts + Math.floor(king / WORD_BITS);
    this.cell = word * WORD_BITS + (king % WORD_BITS);
  }
}
