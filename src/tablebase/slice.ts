// A slice is the unit that is solved and stored: one side's attack, with given pieces and the pawns standing still.
// The attacker is always shown as White. kernels/tablebase/shape.ts says how its positions are numbered.
import { kingOf } from '../chess/attacks.js';
import {
  BLACK_BIT,
  type Board,
  type Color,
  EMPTY,
  KING,
  opposite,
  PAWN,
  type Piece,
  type Role,
  roleOf,
  type Size,
  type Square,
} from '../chess/types.js';
import type { Ending } from './material.js';
import { homeCount, homeOf, MIRROR_FILES, MIRROR_RANKS, turnHome, turnSquare } from './symmetry.js';

export interface Man {
  readonly piece: Piece;
  readonly square: Square;
}

export interface Slice extends Size {
  /** The men that move within the slice: the attacking king, then its pieces and the defender's, strongest first. */
  readonly movers: readonly Piece[];
  /** The attacker's and then the defender's, each file by file. */
  readonly pawns: readonly Man[];
  /** Equal exactly for equal slices. */
  readonly key: string;
}

/** All that a slice's size depends on. */
export interface Outline extends Size {
  readonly movers: { readonly length: number };
  readonly pawns: { readonly length: number };
}

interface Extent {
  /** Whether symmetry keeps the attacking king on its home squares. */
  readonly folded: boolean;
  readonly parts: number;
  readonly rowWords: number;
  readonly chapters: number;
  readonly chapterShelves: number;
  readonly rows: number;
  readonly words: number;
}

export const WORD_BITS = 64;

export function extentOf(outline: Outline): Extent {
  const squares = outline.width * outline.height;
  const movers = outline.movers.length;
  const folded = outline.pawns.length === 0 && movers > 1;
  const parts = Math.ceil(squares / WORD_BITS);
  const rowWords = squares + (squares % 2);
  const chapters = movers < 2 ? 1 : folded ? homeCount(outline) : squares;
  const chapterShelves = squares ** Math.max(0, movers - 2);
  const rows = chapters * chapterShelves * parts;
  return { folded, parts, rowWords, chapters, chapterShelves, rows, words: rows * rowWords };
}

export function isAttacking(piece: Piece): boolean {
  return !(piece & BLACK_BIT);
}

/** The order of a slice's movers. */
export function byRank(a: { readonly piece: Piece }, b: { readonly piece: Piece }): number {
  return (a.piece & BLACK_BIT) - (b.piece & BLACK_BIT) || b.piece - a.piece;
}

function comparePawns({ width }: Size, a: Man, b: Man): number {
  return a.piece - b.piece || (a.square % width) - (b.square % width) || a.square - b.square;
}

export function turnMen(size: Size, turn: number, men: readonly Man[]): Man[] {
  return men.map(({ piece, square }) => ({ piece, square: turnSquare(size, turn, square) }));
}

/** A slice as it is stored, which is one of two mirror images. */
export interface Placed {
  readonly slice: Slice;
  /** Whether the stored image is the other one. */
  readonly mirrored: boolean;
  /** Whether the two images are the same. */
  readonly symmetric: boolean;
}

export function placeSlice(size: Size, movers: readonly Piece[], placement: readonly Man[]): Placed {
  const order = (a: Man, b: Man): number => comparePawns(size, a, b);
  const plain = placement.toSorted(order);
  const image = turnMen(size, MIRROR_FILES, placement).sort(order);
  const differ = plain.findIndex((pawn, index) => pawn.square !== image[index].square);
  const mirrored = differ >= 0 && order(image[differ], plain[differ]) < 0;
  const pawns = mirrored ? image : plain;
  const { width, height } = size;
  let key = `${width}x${height} ${movers.join()}`;
  for (const { piece, square } of pawns) key += (isAttacking(piece) ? ' +' : ' -') + square;
  return { slice: { width, height, movers, pawns, key }, mirrored, symmetric: differ < 0 };
}

/** A bare king cannot mate, so such a slice is never solved. */
export function isHarmless({ movers, pawns }: Slice): boolean {
  return !isAttacking(movers[1] ?? BLACK_BIT) && !isAttacking(pawns[0]?.piece ?? BLACK_BIT);
}

/** The ending that a slice belongs to, with the attacker as White. */
export function endingOfSlice({ width, height, movers, pawns }: Slice): Ending {
  const men = [...movers.slice(1), ...pawns.map(({ piece }) => piece)];
  const roles = (attacking: boolean): Role[] => men.filter((piece) => isAttacking(piece) === attacking).map(roleOf);
  return { width, height, white: roles(true), black: roles(false) };
}

export interface Address {
  readonly slice: Slice;
  readonly row: number;
  /** Within the row. */
  readonly cell: number;
}

/** The word that holds a position, whatever the square of its defending king. */
export interface Word {
  readonly slice: Slice;
  readonly firstRow: number;
  readonly firstCell: number;
  /** The symmetry that takes the position's squares to the slice's. */
  readonly turn: number;
  readonly swapped: boolean;
}

export function wordOf(position: Board, attacker: Color): Word {
  const { board } = position;
  const swapped = attacker === 'black';
  const movers: Man[] = [];
  const pawns: Man[] = [];
  for (let at = 0; at < board.length; at++) {
    if (board[at] === EMPTY) continue;
    const piece = swapped ? board[at] ^ BLACK_BIT : board[at];
    const square = swapped ? turnSquare(position, MIRROR_RANKS, at) : at;
    if (piece !== (KING | BLACK_BIT)) (roleOf(piece) === PAWN ? pawns : movers).push({ piece, square });
  }
  const pieces = movers.sort(byRank).map(({ piece }) => piece);
  const { slice, mirrored } = placeSlice(position, pieces, pawns);
  const { folded, parts } = extentOf(slice);
  const turn = folded ? turnHome(slice, movers[0].square) : Number(mirrored);
  const squares = movers.map(({ square }) => turnSquare(slice, turn, square));
  if (folded) squares[0] = homeOf(slice, squares[0]);
  const word = squares.pop() ?? 0;
  const shelf = squares.reduce((index, square) => index * board.length + square, 0);
  return { slice, firstRow: shelf * parts, firstCell: word * WORD_BITS, turn, swapped };
}

export function addressIn({ slice, firstRow, firstCell, turn, swapped }: Word, defendingKing: Square): Address {
  const king = turnSquare(slice, turn, swapped ? turnSquare(slice, MIRROR_RANKS, defendingKing) : defendingKing);
  return { slice, row: firstRow + Math.floor(king / WORD_BITS), cell: firstCell + (king % WORD_BITS) };
}

/** Where a position is found in the slice of one side's attack. */
export function addressOf(position: Board, attacker: Color): Address {
  return addressIn(wordOf(position, attacker), kingOf(position, opposite(attacker)));
}

/** The men of the position at one bit of one word. `homes` are the squares of the chapters of a folded slice. */
export function menAt(slice: Slice, homes: readonly { square: Square }[], word: number, bit: number): Man[] {
  const { folded, parts, rowWords } = extentOf(slice);
  const count = slice.width * slice.height;
  const row = Math.floor(word / rowWords);
  let index = Math.floor(row / parts) * count + (word % rowWords);
  const movers = slice.movers.toReversed().map((piece) => {
    const digit = index % count;
    index = Math.floor(index / count);
    return { piece, square: folded && piece === KING ? homes[digit].square : digit };
  });
  return [...movers, ...slice.pawns, { piece: KING | BLACK_BIT, square: (row % parts) * WORD_BITS + bit }];
}
