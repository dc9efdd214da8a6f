// Turns men on a board into a position that the rules can be trusted on.
import { ZugzwangError } from '../base/errors.js';
import { kingAttacked, kingOf } from './attacks.js';
import { castles, doubleStepRank, offerEnPassant } from './rules.js';
import { rankOf, squareName } from './squares.js';
import {
  type Board,
  COLORS,
  type Color,
  colorName,
  EMPTY,
  KING,
  makePiece,
  opposite,
  PAWN,
  type Position,
  ROOK,
  type Square,
} from './types.js';

/** A board and any of a position's other fields, not yet checked. */
export type Setup = Board & Partial<Position>;

function illegalOn(board: Board, square: Square, code: string, say: (name: string) => string): ZugzwangError {
  const name = squareName(board, square);
  return new ZugzwangError(code, say(name), { square: name });
}

function checkKing(board: Board, color: Color): void {
  const first = kingOf(board, color);
  if (first < 0) throw new ZugzwangError('missing-king', `${colorName(color)} has no king on the board.`);
  const second = board.board.indexOf(makePiece(color, KING), first + 1);
  if (second < 0) return;
  const say = (name: string) => `${colorName(color)} has two kings, on ${squareName(board, first)} and ${name}.`;
  throw illegalOn(board, second, 'extra-king', say);
}

/** Refuses a pawn on the first or the last rank. */
export function checkPawnRanks(board: Board): void {
  for (const rank of [0, board.height - 1]) {
    const start = rank * board.width;
    const file = board.board.subarray(start, start + board.width).findIndex((piece) => (piece & 7) === PAWN);
    if (file < 0) continue;
    const say = (name: string) => `The pawn on ${name} stands on a first or last rank, where no pawn can be.`;
    throw illegalOn(board, start + file, 'pawn-on-last-rank', say);
  }
}

function wasJustPassed(position: Position, square: Square): boolean {
  const { board, width } = position;
  const passer = opposite(position.turn);
  const forward = passer === 'white' ? width : -width;
  return (
    rankOf(position, square - forward) === doubleStepRank(position, passer) &&
    board[square - forward] === EMPTY &&
    board[square] === EMPTY &&
    board[square + forward] === makePiece(passer, PAWN)
  );
}

/** Checks a setup, and shares its board. Castling and en passant rights that the board contradicts are dropped. */
export function fromSetup(setup: Setup): Position {
  const { width, height, board, turn = 'white', halfmoves = 0, fullmoves = 1 } = setup;
  for (const color of COLORS) checkKing(setup, color);
  checkPawnRanks(setup);
  const waiting = opposite(turn);
  if (kingAttacked(setup, waiting)) {
    const say = (name: string) => `${colorName(waiting)} is in check on ${name} with ${colorName(turn)} to move.`;
    throw illegalOn(setup, kingOf(setup, waiting), 'opponent-in-check', say);
  }
  const position: Position = { width, height, board, turn, castling: 0, enPassant: undefined, halfmoves, fullmoves };
  for (const { right, color, king, rook } of castles(setup)) {
    const unmoved = board[king] === makePiece(color, KING) && board[rook] === makePiece(color, ROOK);
    if (unmoved) position.castling |= right & (setup.castling ?? 0);
  }
  if (setup.enPassant !== undefined && wasJustPassed(position, setup.enPassant)) {
    offerEnPassant(position, setup.enPassant);
  }
  return position;
}
