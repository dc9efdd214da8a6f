// The vocabulary of chess on a board of any size.

export const COLORS = ['white', 'black'] as const;
export type Color = (typeof COLORS)[number];
export type Result = Color | 'draw';

/** `rank * width + file`, counting from 0 at a1. */
export type Square = number;

export const PAWN = 1;
export const KNIGHT = 2;
export const BISHOP = 3;
export const ROOK = 4;
export const QUEEN = 5;
export const KING = 6;
export type Role = typeof PAWN | typeof KNIGHT | typeof BISHOP | typeof ROOK | typeof QUEEN | typeof KING;
export const PROMOTIONS: readonly Role[] = [QUEEN, ROOK, BISHOP, KNIGHT];

/** Bits 0-2: the role. Bit 3: set for Black. 0 is an empty square. */
export type Piece = number;
export const EMPTY = 0;
export const BLACK_BIT = 8;
/** The FEN letter of each piece, by its code. */
export const PIECE_LETTERS = '.PNBRQK..pnbrqk';
export const ROLE_NAMES = ['', 'pawn', 'knight', 'bishop', 'rook', 'queen', 'king'] as const;

/** Castling rights are a set of these bits, in the order of FEN's `KQkq`. */
export const WHITE_SHORT = 1;
export const WHITE_LONG = 2;
export const BLACK_SHORT = 4;
export const BLACK_LONG = 8;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Board extends Size {
  readonly board: Uint8Array;
}

export interface Position extends Board {
  turn: Color;
  castling: number;
  /** Set only while the capture is legal, so that equal positions have equal fields. */
  enPassant: Square | undefined;
  halfmoves: number;
  fullmoves: number;
}

/** Castling is the king's move of two files. */
export interface Move {
  readonly from: Square;
  readonly to: Square;
  readonly promotion?: Role;
}

export function opposite(color: Color): Color {
  return color === 'white' ? 'black' : 'white';
}

export function colorName(color: Color): 'White' | 'Black' {
  return color === 'white' ? 'White' : 'Black';
}

export function makePiece(color: Color, role: Role): Piece {
  return color === 'white' ? role : role | BLACK_BIT;
}

export function roleOf(piece: Piece): Role {
  return (piece & 7) as Role;
}

export function colorOf(piece: Piece): Color {
  return piece & BLACK_BIT ? 'black' : 'white';
}

export function sameMove(a: Move, b: Move): boolean {
  return a.from === b.from && a.to === b.to && a.promotion === b.promotion;
}
