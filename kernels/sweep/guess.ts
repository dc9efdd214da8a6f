// What a slice with a queen is taken to be worth before it has been looked at. Nothing here bears on soundness.
import { ALL, SEVENTH_RANK, above, bit, blackAttacks, first, has, row, setRow, whiteAttacks } from './geometry';
import {
  FORM, KING_IS_FREE, MOST_INTERPOSITIONS, PIECE, PROMOTED, QUEEN_IS_FREE, SIDE,
  interpositionsIn, pawnsOnly, pieceIn, squareIn,
} from './key';
import { APART, BEYOND, FULL, NEAR, SET_BYTES } from './layout';
import { BLACK, LIKELY, Node, PROVED, WHITE, find } from './nodes';
import { Packed, allCells, noCells, scratchPacked } from './packed';
import { restrict } from './sets';

/** A black pawn here is at most two moves from promotion, and here at most three. */
export const DANGEROUS_SQUARES: u64 = 0xffff00;
export const ADVANCED_SQUARES: u64 = 0xffffff00;

let guessed = noCells;

export function placeGuess(): void {
  guessed = scratchPacked();
}

@inline function nothingWon(turn: i32): Packed {
  return turn == WHITE ? allCells : noCells;
}

@inline function orElse(stored: usize, otherwise: Packed): Packed {
  return stored ? changetype<Packed>(stored) : otherwise;
}

/** What is proved of the same slice with no pawns but Black's two foremost runners. Three are too many. */
function againstRunners(white: u64, black: u64, tag: i32, bound: i32, turn: i32): Packed {
  const runners = bound == LIKELY ? black & ADVANCED_SQUARES & ~above(white) : 0;
  const dangerous = runners & DANGEROUS_SQUARES;
  if (popcnt(dangerous) > 2) return nothingWon(turn);
  const foremost = dangerous & -dangerous;
  const others = dangerous ? runners ^ foremost : 0;
  const both = find(0, foremost | (others & -others), tag & ~SIDE).stored(PROVED, turn);
  if (both || dangerous != foremost) return orElse(both, nothingWon(turn));
  return orElse(find(0, foremost, tag & ~SIDE).stored(PROVED, turn), nothingWon(turn));
}

/** The cells that White fails in after Black's king has taken its queen. */
function withoutQueen(white: u64, black: u64, tag: i32, bound: i32): Packed {
  return orElse(find(white, black, pawnsOnly(tag)).stored(bound, WHITE), allCells);
}

/** Corrects the won squares next to the queen: `alone` lacks White's pawns, which may guard it or do without it. */
@inline function withQueenOn(queen: i32, alone: u64, king: i32, guarded: u64, failing: u64): u64 {
  if (has(row(NEAR, king), queen)) return alone;
  return has(guarded | ~failing, queen) ? alone | row(NEAR, queen) : alone & row(APART, queen);
}

function checkingSquares(queen: i32): u64 {
  let squares = row(NEAR, queen);
  for (let rest = squares; rest; rest &= rest - 1) squares |= row(BEYOND + first(rest) * SET_BYTES, queen);
  return squares;
}

function guessPromotion(white: u64, black: u64, tag: i32, bound: i32): Packed {
  const queen = squareIn(tag);
  if (tag & PIECE && bound == LIKELY) return noCells;
  const alone = tag & PIECE ? allCells : againstRunners(white, black, tag, bound, BLACK);
  const failing = tag & PIECE ? allCells : withoutQueen(white, black, tag, bound);
  const empty = ~(white | black | bit(queen));
  const columns = tag & PIECE ? empty & checkingSquares(queen) : empty;
  const guarded = whiteAttacks(white);
  guessed.rows = empty & ~blackAttacks(black) & alone.rows;
  for (let rest = guessed.rows; rest; rest &= rest - 1) {
    const king = first(rest);
    setRow(guessed.words, king, columns & withQueenOn(queen, alone.wordOf(king), king, guarded, failing.rowAt(king)));
  }
  return guessed;
}

function guessAfterWhitesMove(white: u64, black: u64, tag: i32, bound: i32): Packed {
  const king = squareIn(tag);
  if (has(blackAttacks(black), king) || (tag & PIECE && bound == LIKELY)) return noCells;
  const alone = tag & PIECE ? allCells : againstRunners(white, black, tag, bound, BLACK);
  const failing = tag & PIECE ? ALL : withoutQueen(white, black, tag, bound).rowAt(king);
  const empty = ~(white | black | bit(king));
  const guarded = whiteAttacks(white);
  guessed.rows = empty & ~blackAttacks(black) & alone.rows;
  for (let rest = guessed.rows; rest; rest &= rest - 1) {
    const queen = first(rest);
    const columns = empty & row(APART, king) & (tag & PIECE ? checkingSquares(queen) : ALL);
    setRow(guessed.words, queen, columns & withQueenOn(queen, alone.wordOf(queen), king, guarded, failing));
  }
  return guessed;
}

/** White to move fails unless it can take the piece that has just been interposed. */
function guessAfterInterposition(white: u64, black: u64, tag: i32, bound: i32): Packed {
  const king = squareIn(tag);
  const piece = pieceIn(tag);
  if (has(blackAttacks(black), piece)) return allCells;
  const failing = withoutQueen(white, black, tag, bound).rowAt(king);
  restrict(guessed.words, FULL, ALL, ~withQueenOn(piece, ALL, king, whiteAttacks(white), failing));
  guessed.rows = ALL;
  return guessed;
}

/** Black has just promoted. White to move fails unless its king takes the piece or, boldly, it promotes with check. */
function guessAgainstPiece(white: u64, black: u64, tag: i32, bound: i32): Packed {
  const piece = pieceIn(tag);
  let failing = ALL;
  for (let rest = bound == LIKELY ? 0 : white & SEVENTH_RANK & ~(black >> 8); rest; rest &= rest - 1)
    failing &= ~checkingSquares(first(rest) + 8);
  const taken = orElse(find(white, black, pawnsOnly(tag)).stored(bound, BLACK), noCells).rowAt(piece) & row(APART, piece);
  guessed.rows = ALL;
  for (let king = 0; king < 64; king++) setRow(guessed.words, king, has(row(NEAR, piece), king) ? failing & ~taken : failing);
  return guessed;
}

/** The packed set is valid until the next call. */
export function guess(white: u64, black: u64, tag: i32, bound: i32, turn: i32): Packed {
  const form = tag & FORM;
  if (bound != PROVED && form == KING_IS_FREE && tag & PIECE && turn == WHITE) return guessAgainstPiece(white, black, tag, bound);
  if (bound == PROVED || (form != PROMOTED && form != QUEEN_IS_FREE)) return nothingWon(turn);
  if (form == PROMOTED) return turn == BLACK ? guessPromotion(white, black, tag, bound) : noCells;
  if (turn == BLACK) return guessAfterWhitesMove(white, black, tag, bound);
  if (!(tag & PIECE)) return againstRunners(white, black, tag, bound, WHITE);
  const left = interpositionsIn(tag);
  if (left > 0 && bound != LIKELY) return noCells;
  if (left == MOST_INTERPOSITIONS) return againstRunners(white, black, tag, bound, WHITE);
  return guessAfterInterposition(white, black, tag, bound);
}

/** What a bound says of a slice. */
@inline export function cellsOf(node: Node, white: u64, black: u64, tag: i32, bound: i32, turn: i32): Packed {
  const stored = node.stored(bound, turn);
  return stored ? changetype<Packed>(stored) : guess(white, black, tag, bound, turn);
}
