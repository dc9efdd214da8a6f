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
import {
  canonicalCount,
  canonicalIndex,
  canonicalSymmetry,
  MIRROR_FILES,
  MIRROR_RANKS,
  transformSquare,
} from './symmetry.js';

/** A piece or a pawn on its square. */
export interface Man {
  readonly piece: Piece;
  readonly square: Square;
}

/** One side's attack with given pieces, and every pawn on a given square. */
export interface Slice extends Size {
  /** The men that move within the slice: the attacking king, then its pieces and the defender's, strongest first. */
  readonly movers: readonly Piece[];
  /** The attacker's and then the defender's, each file by file. `justPromoted` puts a piece among them. */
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
  /** Whether symmetry keeps the attacking king on its canonical squares. */
  readonly reduced: boolean;
  readonly parts: number;
  readonly rowWords: number;
  readonly groups: number;
  readonly groupPlacements: number;
  readonly rows: number;
  readonly words: number;
}

/** The positions in a word: one for each of 64 squares of the defending king. */
export const WORD_BITS = 64;

/** How many groups, rows and words a slice has. */
export function extentOf(outline: Outline): Extent {
  const squares = outline.width * outline.height;
  const movers = outline.movers.length;
  const reduced = outline.pawns.length === 0 && movers > 1;
  const parts = Math.ceil(squares / WORD_BITS);
  const rowWords = squares + (squares % 2);
  const groups = movers < 2 ? 1 : reduced ? canonicalCount(outline) : squares;
  const groupPlacements = squares ** Math.max(0, movers - 2);
  const rows = groups * groupPlacements * parts;
  return { reduced, parts, rowWords, groups, groupPlacements, rows, words: rows * rowWords };
}

/** Whether a man of a slice is the attacker's. */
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

/** The men on their squares' images under a symmetry. */
export function transformMen(size: Size, symmetry: number, men: readonly Man[]): Man[] {
  return men.map(({ piece, square }) => ({ piece, square: transformSquare(size, symmetry, square) }));
}

/** A slice as it is stored, which is one of two mirror images. */
export interface Placed {
  readonly slice: Slice;
  /** Whether the stored image is the other one. */
  readonly mirrored: boolean;
  /** Whether the two images are the same. */
  readonly symmetric: boolean;
}

/** The slice of these pieces and pawns, in the mirror image that is stored. */
export function placeSlice(size: Size, movers: readonly Piece[], placement: readonly Man[]): Placed {
  const order = (a: Man, b: Man): number => comparePawns(size, a, b);
  const plain = placement.toSorted(order);
  const image = transformMen(size, MIRROR_FILES, placement).sort(order);
  const differ = plain.findIndex((pawn, index) => pawn.square !== image[index].square);
  const mirrored = differ >= 0 && order(image[differ], plain[differ]) < 0;
  const pawns = mirrored ? image : plain;
  const { width, height } = size;
  let key = `${width}x${height} ${movers.join()}`;
  for (const { piece, square } of pawns)
    key += (isAttacking(piece) ? ' +' : ' -') + square + (roleOf(piece) === PAWN ? '' : `=${piece}`);
  return { slice: { width, height, movers, pawns, key }, mirrored, symmetric: differ < 0 };
}

/** A bare king cannot mate, so such a slice is never solved. */
export function hasBareKing({ movers, pawns }: Slice): boolean {
  return !isAttacking(movers[1] ?? BLACK_BIT) && !isAttacking(pawns[0]?.piece ?? BLACK_BIT);
}

/** Whether two of a slice's movers are equal. */
export function hasTwins({ movers }: Slice): boolean {
  return movers.some((piece, man) => piece === movers[man - 1]);
}

/** The ending that a slice belongs to, with the attacker as White. */
export function endingOfSlice({ width, height, movers, pawns }: Slice): Ending {
  const men = [...movers.slice(1), ...pawns.map(({ piece }) => piece)];
  const roles = (attacking: boolean): Role[] => men.filter((piece) => isAttacking(piece) === attacking).map(roleOf);
  return { width, height, white: roles(true), black: roles(false) };
}

/** Where a position is stored. */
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
  readonly symmetry: number;
  readonly swapped: boolean;
}

/** The word of a position in the slice of one side's attack, in which any piece on `standing` is among the pawns. */
export function wordOf(position: Board, attacker: Color, standing?: Square): Word {
  const { board } = position;
  const swapped = attacker === 'black';
  const movers: Man[] = [];
  const pawns: Man[] = [];
  for (let at = 0; at < board.length; at++) {
    if (board[at] === EMPTY) continue;
    const piece = swapped ? board[at] ^ BLACK_BIT : board[at];
    const square = swapped ? transformSquare(position, MIRROR_RANKS, at) : at;
    if (piece !== (KING | BLACK_BIT))
      (roleOf(piece) === PAWN || at === standing ? pawns : movers).push({ piece, square });
  }
  const pieces = movers.sort(byRank).map(({ piece }) => piece);
  const { slice, mirrored } = placeSlice(position, pieces, pawns);
  const { reduced, parts } = extentOf(slice);
  const symmetry = reduced ? canonicalSymmetry(slice, movers[0].square) : Number(mirrored);
  const squares = movers.map(({ square }) => transformSquare(slice, symmetry, square));
  if (reduced) squares[0] = canonicalIndex(slice, squares[0]);
  const word = squares.pop() ?? 0;
  const placement = squares.reduce((index, square) => index * board.length + square, 0);
  return { slice, firstRow: placement * parts, firstCell: word * WORD_BITS, symmetry, swapped };
}

/** The position of a word that has the defending king on this square. */
export function addressIn({ slice, firstRow, firstCell, symmetry, swapped }: Word, defendingKing: Square): Address {
  const king = transformSquare(
    slice,
    symmetry,
    swapped ? transformSquare(slice, MIRROR_RANKS, defendingKing) : defendingKing,
  );
  return { slice, row: firstRow + Math.floor(king / WORD_BITS), cell: firstCell + (king % WORD_BITS) };
}

/** The same position with the squares of equal men in rising order, which is the only one that a file holds. */
export function sortTwins({ slice, row, cell }: Address): Address {
  const { parts } = extentOf(slice);
  const { movers } = slice;
  const count = slice.width * slice.height;
  const index = Math.floor(row / parts) * count + Math.floor(cell / WORD_BITS);
  const sorted = movers
    .map((piece, man) => ({ piece, square: Math.floor(index / count ** (movers.length - 1 - man)) % count }))
    .sort((a, b) => byRank(a, b) || a.square - b.square)
    .reduce((sum, { square }) => sum * count + square, 0);
  return {
    slice,
    row: Math.floor(sorted / count) * parts + (row % parts),
    cell: (sorted % count) * WORD_BITS + (cell % WORD_BITS),
  };
}

/** Where a position is found in the slice of one side's attack. */
export function addressOf(position: Board, attacker: Color, standing?: Square): Address {
  return addressIn(wordOf(position, attacker, standing), kingOf(position, opposite(attacker)));
}

/** The men of the position at one bit of one word. In a slice reduced by symmetry, `canonical` has each group's square. */
export function menAt(slice: Slice, canonical: readonly { square: Square }[], word: number, bit: number): Man[] {
  const { reduced, parts, rowWords } = extentOf(slice);
  const count = slice.width * slice.height;
  const row = Math.floor(word / rowWords);
  let index = Math.floor(row / parts) * count + (word % rowWords);
  const movers = slice.movers.toReversed().map((piece) => {
    const digit = index % count;
    index = Math.floor(index / count);
    return { piece, square: reduced && piece === KING ? canonical[digit].square : digit };
  });
  return [...movers, ...slice.pawns, { piece: KING | BLACK_BIT, square: (row % parts) * WORD_BITS + bit }];
}
