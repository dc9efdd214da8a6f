// The king hunt: kings and pawns only, and White's king shut in at a1, so that any White move but a check loses to
// c1=Q mate. What is left is a game of pawn checks and their answers, which reads only the files x-2..x+2 and the
// ranks y-2..y+1 round Black's king at (x, y).
import { BLACK_BIT, EMPTY, KING, type Move, PAWN, type Position, QUEEN, type Square } from '../../chess/types.js';
import type { Man } from '../gadgets/gadget.js';

const WHITE_PAWN = PAWN;
const BLACK_PAWN = PAWN | BLACK_BIT;
const BLACK_KING = KING | BLACK_BIT;

/** White's king, the pawns that shut it in, and a spare pawn so that White is never stalemated. */
export const CORNER: readonly Man[] = [
  [0, 0, 'K'],
  [0, 2, 'p'],
  [1, 2, 'p'],
  [2, 1, 'p'],
  [4, 2, 'P'],
];
/** From this rank up, nothing that the hunt moves can touch the corner. */
export const LOWEST_RANK = 5;
const SPARE_RANK = 2;

/**
 * A move as seen from Black's king. 0-2: a check on its left, from the files x-2, x-1, x. 3-5: a check on its right,
 * from x, x+1, x+2. 6-14: the king's steps, row by row from the lower left; the middle one is a pawn taking the checker.
 */
export type Code = number;
export const CODE_LETTERS = 'abcdef123456789';
const FIRST_ANSWER = 6;
const PAWN_TAKES = 10;
/** Black is not in check, and White is to move. */
const NO_CHECKER = 0;

function spareMove({ board, width }: Position): Move | undefined {
  for (let from = SPARE_RANK * width; from < (SPARE_RANK + 1) * width; from++) {
    if (board[from] === WHITE_PAWN && board[from + width] === EMPTY) return { from, to: from + width };
  }
  return undefined;
}

function checkersOf({ board, width }: Position, king: Square): Square[] {
  const files = [-1, 1].filter((side) => (king % width) + side >= 0 && (king % width) + side < width);
  return files.map((side) => king - width + side).filter((square) => board[square] === WHITE_PAWN);
}

/** Whether the prover applies. It takes constant time unless White's king is shut in at a1. */
export function isKingHunt(position: Position): boolean {
  const { board, width, height, turn } = position;
  const shutIn = board[0] === KING && [2 * width, 2 * width + 1, width + 2].every((at) => board[at] === BLACK_PAWN);
  // A pawn on b2 has mated White already.
  if (!shutIn || board[width + 1] === BLACK_PAWN || width < 5 || position.enPassant !== undefined) return false;
  const hasWhitePawn = (rank: number): boolean => board.subarray(rank * width, (rank + 1) * width).includes(WHITE_PAWN);
  if (hasWhitePawn(1) || hasWhitePawn(height - 2)) return false;
  for (let role = PAWN + 1; role <= QUEEN; role++) {
    if (board.includes(role) || board.includes(role | BLACK_BIT)) return false;
  }
  const king = board.indexOf(BLACK_KING);
  const checkers = checkersOf(position, king).length;
  const matesAtOnce = turn === 'black' && checkers === 0;
  return king >= LOWEST_RANK * width && checkers < 2 && (matesAtOnce || spareMove(position) !== undefined);
}

/** How Black mates once White has no check: White's spare move, if it is White's turn, and c1=Q. */
export function cornerMate(position: Position, whiteToMove: boolean): Move[] {
  const spare = whiteToMove ? spareMove(position) : undefined;
  return [...(spare ? [spare] : []), { from: position.width + 2, to: 2, promotion: QUEEN }];
}

/** A hunt in progress, on the position's own board. Unwind it to 0 before the position is used again. */
export class Hunt {
  readonly board: Uint8Array;
  readonly width: number;
  king: Square;
  checker: Square;
  /** The number of moves made. */
  depth = 0;
  /** Four numbers a move: from, to, the man taken, and the checker before it. */
  private trail = new Int32Array(1 << 12);
  private readonly top: Square;

  constructor(position: Position) {
    this.board = position.board;
    this.width = position.width;
    this.top = (position.height - 1) * position.width;
    this.king = position.board.indexOf(BLACK_KING);
    this.checker = checkersOf(position, this.king)[0] ?? NO_CHECKER;
  }

  get whiteToMove(): boolean {
    return this.checker === NO_CHECKER;
  }

  /** Whether the king is far enough from the corner and the edges for `options` to be all that matters. */
  inBounds(): boolean {
    const { king, width } = this;
    const file = king % width;
    return king >= LOWEST_RANK * width && king < this.top && file >= 2 && file < width - 2;
  }

  /** White's checks or Black's answers, as a set of codes. */
  options(): number {
    return this.checker === NO_CHECKER ? this.checks() : this.answers();
  }

  moveOf(code: Code): Move {
    return { from: this.source(code), to: this.target(code) };
  }

  make(code: Code): void {
    const { board } = this;
    const from = this.source(code);
    const to = this.target(code);
    const at = 4 * this.depth++;
    if (at === this.trail.length) {
      const longer = new Int32Array(2 * at);
      longer.set(this.trail);
      this.trail = longer;
    }
    const { trail } = this;
    trail[at] = from;
    trail[at + 1] = to;
    trail[at + 2] = board[to];
    trail[at + 3] = this.checker;
    board[to] = board[from];
    board[from] = EMPTY;
    if (from === this.king) this.king = to;
    this.checker = code < FIRST_ANSWER ? to : NO_CHECKER;
  }

  unwind(depth: number): void {
    const { board, trail } = this;
    while (this.depth > depth) {
      const at = 4 * --this.depth;
      const to = trail[at + 1];
      board[trail[at]] = board[to];
      board[to] = trail[at + 2];
      if (to === this.king) this.king = trail[at];
      this.checker = trail[at + 3];
    }
  }

  /** The squares that the moves after `depth` have touched, with what stands on them now. */
  changesSince(depth: number): Map<Square, number> {
    const changes = new Map<Square, number>();
    for (let at = 4 * depth; at < 4 * this.depth; at += 4) {
      changes.set(this.trail[at], this.board[this.trail[at]]).set(this.trail[at + 1], this.board[this.trail[at + 1]]);
    }
    return changes;
  }

  private source(code: Code): Square {
    if (code < FIRST_ANSWER) return this.king - 2 * this.width + code - (code < 3 ? 2 : 3);
    return code === PAWN_TAKES ? this.taker() : this.king;
  }

  private target(code: Code): Square {
    const { king, width } = this;
    if (code < FIRST_ANSWER) return king - width + (code < 3 ? -1 : 1);
    if (code === PAWN_TAKES) return this.checker;
    return code < 9 ? king - width + code - 7 : code < 12 ? king + code - 10 : king + width + code - 13;
  }

  /** The one square from which a pawn could take the checker; the other is the king's own. */
  private taker(): Square {
    return 2 * (this.checker + this.width) - this.king;
  }

  /** Bit i is set if the square i-2 files from `middle` holds a white pawn. */
  private whiteRow(middle: Square): number {
    const { board } = this;
    return (
      Number(board[middle - 2] === WHITE_PAWN) |
      (Number(board[middle - 1] === WHITE_PAWN) << 1) |
      (Number(board[middle] === WHITE_PAWN) << 2) |
      (Number(board[middle + 1] === WHITE_PAWN) << 3) |
      (Number(board[middle + 2] === WHITE_PAWN) << 4)
    );
  }

  private checks(): number {
    const { board, king, width } = this;
    const pawns = this.whiteRow(king - 2 * width);
    const left = board[king - width - 1];
    const right = board[king - width + 1];
    // An empty square is reached by a push, and a black pawn by a capture from either side.
    const onLeft = pawns & (left === EMPTY ? 0b010 : left === BLACK_PAWN ? 0b101 : 0);
    const onRight = (pawns >> 2) & (right === EMPTY ? 0b010 : right === BLACK_PAWN ? 0b101 : 0);
    return onLeft | (onRight << 3);
  }

  /** Which of the three squares round `middle` the king may stand on. */
  private openRow(middle: Square): number {
    const { board } = this;
    const pawns = this.whiteRow(middle - this.width);
    const own =
      Number(board[middle - 1] === BLACK_PAWN) |
      (Number(board[middle] === BLACK_PAWN) << 1) |
      (Number(board[middle + 1] === BLACK_PAWN) << 2);
    return ~(own | pawns | (pawns >> 2)) & 0b111;
  }

  private answers(): number {
    const { king, width } = this;
    const steps = this.openRow(king - width) | (this.openRow(king) << 3) | (this.openRow(king + width) << 6);
    return (steps << FIRST_ANSWER) | (Number(this.board[this.taker()] === BLACK_PAWN) << PAWN_TAKES);
  }
}
