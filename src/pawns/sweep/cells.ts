// Translates between positions on 8x8 and the kernel's cells, in which the side whose goal is proved is always White.
import {
  type Color,
  colorOf,
  EMPTY,
  KING,
  KNIGHT,
  type Move,
  PAWN,
  type Position,
  QUEEN,
  roleOf,
  type Square,
} from '../../chess/types.js';
import type { Goal } from '../../king-sets/strategy.js';
import type { Cell } from './kernel.js';

/** The fields of a tag, as in kernels/sweep/key.ts. */
export const TAG = {
  hold: 1,
  side: 2,
  goal: 3,
  form: 12,
  queenIsFree: 8,
  enPassant: 12,
  piece: 16,
  knight: 32,
} as const;
const [INTERPOSITION, MOST_INTERPOSITIONS, FORM_SQUARE, PIECE_SQUARE] = [64, 2, 8, 14];
export const [WHITE, BLACK] = [0, 1];

/** From the board to a slice, and back. */
export function turned(square: Square, side: Color): Square {
  return side === 'white' ? square : square ^ 56;
}

export function goalTag(side: Color, goal: Goal): number {
  return (goal === 'hold' ? TAG.hold : 0) | (side === 'black' ? TAG.side : 0);
}

interface Men {
  pawns: bigint;
  king: Square;
  readonly pieces: Square[];
}

function menOf({ board }: Position, side: Color): [own: Men, other: Men] {
  const [own, other]: Men[] = [0, 1].map(() => ({ pawns: 0n, king: 0, pieces: [] }));
  for (let square = 0; square < 64; square++) {
    const man = board[turned(square, side)];
    if (man === EMPTY) continue;
    const men = colorOf(man) === side ? own : other;
    if (roleOf(man) === PAWN) men.pawns |= 1n << BigInt(square);
    else if (roleOf(man) === KING) men.king = square;
    else men.pieces.push(square);
  }
  return [own, other];
}

/**
 * The cells that stand for a position; none if no slice has such men. With a piece on each side there is one for each
 * number of interpositions that the proof allows, the fewest first, so that play by the first proved one makes progress.
 */
export function cellsOf(position: Position, side: Color, goal: Goal): Cell[] {
  const { width, height, board, castling, enPassant } = position;
  if (width !== 8 || height !== 8 || castling) return [];
  const [own, other] = menOf(position, side);
  const [[queen], [piece]] = [own.pieces, other.pieces];
  const turn = position.turn === side ? WHITE : BLACK;
  if (own.pieces.length > 1 || other.pieces.length > 1) return [];
  if (queen !== undefined && roleOf(board[turned(queen, side)]) !== QUEEN) return [];
  let tag = goalTag(side, goal);
  if (queen !== undefined) tag |= TAG.queenIsFree | (own.king << FORM_SQUARE);
  if (enPassant !== undefined && queen === undefined && piece === undefined)
    tag |= TAG.enPassant | ((turned(enPassant, side) + (turn === WHITE ? -8 : 8)) << FORM_SQUARE);
  // Beside a piece White does without its right to take en passant, and never gives Black one.
  else if (enPassant !== undefined && turn === BLACK) return [];
  const cell = (more: number): Cell => [own.pawns, other.pawns, tag | more, turn, queen ?? own.king, other.king];
  if (piece === undefined) return [cell(0)];
  tag |= TAG.piece | (roleOf(board[turned(piece, side)]) === KNIGHT ? TAG.knight : 0) | (piece << PIECE_SQUARE);
  const counts = Array.from({ length: MOST_INTERPOSITIONS + 1 }, (_, count) => count);
  return counts.slice(queen === undefined ? -1 : 0).map((count) => cell(count * INTERPOSITION));
}

/** The kernel's move, for the side to move. */
export function moveOf({ board, turn }: Pick<Position, 'board' | 'turn'>, code: number): Move {
  const [from, to] = [turned(code & 63, turn), turned(code >> 6, turn)];
  return roleOf(board[from]) === PAWN && code >> 6 >= 56 ? { from, to, promotion: QUEEN } : { from, to };
}
