// A position's legal moves for a person, a line for each man that can move.

import { counted } from '../../base/counted.js';
import { inCheck } from '../../chess/rules.js';
import { makeSan } from '../../chess/san.js';
import { squareName } from '../../chess/squares.js';
import { colorName, type Move, type Position, ROLE_NAMES, roleOf, type Square } from '../../chess/types.js';
import type { Colors } from '../answer.js';
import { makeDiagram } from './diagram.js';

function verdict(position: Position, moves: number): string {
  const side = colorName(position.turn);
  if (moves === 0) return `${side} is ${inCheck(position) ? 'checkmated' : 'stalemated'}.`;
  return `${side} ${inCheck(position) ? 'is in check and ' : ''}has ${counted(moves, 'legal move')}.`;
}

export function printMoves(position: Position, moves: readonly Move[], colors: Colors): string {
  const byMan = new Map<Square, string[]>();
  for (const move of moves) {
    if (!byMan.has(move.from)) byMan.set(move.from, []);
    byMan.get(move.from)?.push(makeSan(position, move));
  }
  const lines = [...byMan].map(([from, sans]) => {
    const man = `${ROLE_NAMES[roleOf(position.board[from])]} on ${squareName(position, from)}`;
    return `  ${man}: ${sans.sort().join(' ')}`;
  });
  return [makeDiagram(position, { colors }), '', colors.bold(verdict(position, moves.length)), ...lines].join('\n');
}
