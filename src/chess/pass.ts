// The same men with the other side to move: the question behind zugzwang, threats and set play.
import { inCheck } from './rules.js';
import { type Color, opposite, type Position } from './types.js';

/** The position with the other side to move, on the same board. Undefined in check, where no side could pass. */
export function pass(position: Position): Position | undefined {
  if (inCheck(position)) return undefined;
  return { ...position, turn: opposite(position.turn), enPassant: undefined };
}

/** The same men with `turn` to move, or undefined if its opponent is in check. */
export function withTurn(position: Position, turn: Color): Position | undefined {
  return turn === position.turn ? position : pass(position);
}
