// The boards from which one move may have led to a position. The list may hold too many, never too few:
// it assumes whatever castling and en passant rights a move needs.
import { kingAttacked } from '../../chess/attacks.js';
import { castles, copyPosition, doubleStepRank } from '../../chess/rules.js';
import { fileOf, rankOf, squareAt } from '../../chess/squares.js';
import {
  COLORS,
  colorOf,
  EMPTY,
  KING,
  makePiece,
  opposite,
  PAWN,
  type Piece,
  type Position,
  PROMOTIONS,
  ROOK,
  type Role,
  roleOf,
  type Square,
} from '../../chess/types.js';
import { type Bound, countMen, mayBecome, origins } from './bound.js';

/** What some squares held before a move. */
type Changes = readonly (readonly [Square, Piece])[];

function* pawnOrigins(position: Position, square: Square, victims: readonly Piece[]): Generator<Changes> {
  const { board, turn, height } = position;
  const mover = opposite(turn);
  const pawn = makePiece(mover, PAWN);
  const forward = mover === 'white' ? 1 : -1;
  const [file, rank] = [fileOf(position, square), rankOf(position, square)];
  const free = (files: number, ranks: number): Square | undefined => {
    const other = squareAt(position, file + files, rank + ranks * forward);
    return other !== undefined && board[other] === EMPTY ? other : undefined;
  };
  const back = (origin: Square, victim: Piece): Changes => [
    [origin, pawn],
    [square, victim],
  ];
  if (rank - forward === 0 || rank - forward === height - 1) return;
  const [behind, home] = [free(0, -1), free(0, -2)];
  if (behind !== undefined) yield back(behind, EMPTY);
  const steppedTwice = rank - 2 * forward === doubleStepRank(position, mover);
  if (behind !== undefined && home !== undefined && steppedTwice) yield back(home, EMPTY);
  const passing = rank + forward === doubleStepRank(position, turn) && free(0, 1) !== undefined;
  for (const origin of [free(-1, -1), free(1, -1)]) {
    if (origin === undefined) continue;
    for (const victim of victims) yield back(origin, victim);
    if (behind !== undefined && passing) yield [...back(origin, EMPTY), [behind, makePiece(turn, PAWN)]];
  }
}

function* retractions(position: Position, bound: Bound, rights: number): Generator<Changes> {
  const { board, turn, height } = position;
  const mover = opposite(turn);
  const mayHaveCaptured = countMen(position, turn).men < bound.start[turn].men;
  for (const [square, piece] of board.entries()) {
    if (piece === EMPTY || colorOf(piece) !== mover || bound.walls[square]) continue;
    const rank = rankOf(position, square);
    const roles: readonly Role[] = rank === 0 || rank === height - 1 ? PROMOTIONS : [PAWN, ...PROMOTIONS];
    const victims = mayHaveCaptured ? roles.map((role) => makePiece(turn, role)) : [];
    for (const origin of origins(position, square, roleOf(piece), (other) => board[other] === EMPTY)) {
      for (const victim of [EMPTY, ...victims]) {
        yield [
          [origin, piece],
          [square, victim],
        ];
      }
    }
    const mayBePromoted = roleOf(piece) !== KING && rank === (mover === 'white' ? height - 1 : 0);
    if (roleOf(piece) === PAWN || mayBePromoted) yield* pawnOrigins(position, square, victims);
  }
  for (const { right, color, king, rook } of castles(position)) {
    const step = Math.sign(rook - king);
    const men = [board[king + 2 * step], board[king + step], board[king], board[rook]];
    const castled = [makePiece(mover, KING), makePiece(mover, ROOK), EMPTY, EMPTY];
    if (color !== mover || !(rights & right) || String(men) !== String(castled)) continue;
    yield [king, rook, king + step, king + 2 * step].map((square, index) => [square, castled[index]]);
  }
}

/** Leaves out boards that the start, whose castling rights are `rights`, cannot lead to by its counts. */
export function* predecessors(position: Position, bound: Bound, rights: number): Generator<Position> {
  for (const changes of retractions(position, bound, rights)) {
    const earlier = copyPosition(position);
    earlier.turn = opposite(position.turn);
    for (const [square, piece] of changes) earlier.board[square] = piece;
    if (kingAttacked(earlier, position.turn)) continue;
    if (COLORS.every((color) => mayBecome(bound.start[color], countMen(earlier, color)))) yield earlier;
  }
}
