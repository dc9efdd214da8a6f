// The longer moves of Storer's Theorem 3. A king slides up to `stride` squares along any line; a pawn slides that far
// ahead, or takes the first man on a forward diagonal within that distance. There is no capture en passant.

import { isAttacked } from '../../chess/attacks.js';
import { legalMovesFrom } from '../../chess/rules.js';
import { fileOf, rankOf, squareAt } from '../../chess/squares.js';
import {
  type Color,
  colorOf,
  EMPTY,
  KING,
  type Move,
  opposite,
  PAWN,
  type Piece,
  type Position,
  PROMOTIONS,
  roleOf,
  type Square,
} from '../../chess/types.js';
import type { Point } from './gadget.js';

const LINES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Point => [x, y])).filter(([x, y]) => x !== 0 || y !== 0);

function forward(man: Piece): number {
  return colorOf(man) === 'white' ? 1 : -1;
}

/** The squares along a line, up to the first man. */
function slide(position: Position, from: Square, [dx, dy]: Point, most: number): Square[] {
  const squares: Square[] = [];
  for (let step = 1; step <= most; step++) {
    const square = squareAt(position, fileOf(position, from) + step * dx, rankOf(position, from) + step * dy);
    if (square === undefined) break;
    squares.push(square);
    if (position.board[square] !== EMPTY) break;
  }
  return squares;
}

export function isAttackedWith(stride: number, position: Position, square: Square, by: Color): boolean {
  const strikes = (line: Point): boolean => {
    const man = position.board[slide(position, square, line, stride).at(-1) ?? -1] ?? EMPTY;
    if (man === EMPTY || colorOf(man) !== by) return false;
    return roleOf(man) === KING || (roleOf(man) === PAWN && line[0] !== 0 && line[1] === -forward(man));
  };
  return isAttacked(position, square, by) || LINES.some(strikes);
}

/** The moves of a king or a pawn, whether or not they leave the king attacked. */
function stridesFrom(stride: number, position: Position, from: Square): Move[] {
  const { board, turn, height } = position;
  const isPawn = roleOf(board[from]) === PAWN;
  return LINES.filter((line) => !isPawn || line[1] === forward(board[from])).flatMap((line) =>
    slide(position, from, line, stride).flatMap((to): Move[] => {
      const takes = board[to] !== EMPTY;
      if ((takes && colorOf(board[to]) === turn) || (isPawn && takes === (line[0] === 0))) return [];
      if (!isPawn || rankOf(position, to) % (height - 1) !== 0) return [{ from, to }];
      return PROMOTIONS.map((promotion) => ({ from, to, promotion }));
    }),
  );
}

/** The legal moves from a square, for the side to move, whose king is on `king`. */
export function legalStrides(stride: number, position: Position, from: Square, king: Square): Move[] {
  const { board, turn } = position;
  const man = board[from];
  if (man === EMPTY || colorOf(man) !== turn) return [];
  const isLong = roleOf(man) === KING || roleOf(man) === PAWN;
  return (isLong ? stridesFrom(stride, position, from) : legalMovesFrom(position, from, king)).filter(({ to }) => {
    const taken = board[to];
    board[from] = EMPTY;
    board[to] = man;
    const exposed = isAttackedWith(stride, position, from === king ? to : king, opposite(turn));
    board[to] = taken;
    board[from] = man;
    return !exposed;
  });
}
