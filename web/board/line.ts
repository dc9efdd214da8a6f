// A line of play as the address holds it: moves by their squares, with spaces between.
import {
  copyPosition,
  inCheck,
  type Move,
  makeSanAndPlay,
  makeUci,
  moveNumber,
  opposite,
  type Position,
  parseMove,
  playInPlace,
  type Size,
} from 'zugzwang/chess';
import { isPawnEnding } from 'zugzwang/pawns';

/** A move left out, with which a threat or set play is shown. */
export const PASS = '--';
export type Line = readonly (Move | null)[];

export interface Ply {
  readonly move: Move | null;
  readonly san: string;
  /** `12.` before White's move, `12...` before a first move of Black's, and otherwise empty. */
  readonly number: string;
}

function pass(position: Position): string {
  if (inCheck(position)) throw new Error('A side that is in check cannot pass.');
  if (position.turn === 'black') position.fullmoves++;
  Object.assign(position, { turn: opposite(position.turn), enPassant: undefined });
  return PASS;
}

export function advance(position: Position, move: Move | null): void {
  if (move) playInPlace(position, move);
  else pass(position);
}

export function positionAfter(start: Position, line: Line): Position {
  const position = copyPosition(start);
  for (const move of line) advance(position, move);
  return position;
}

/** The first point in a line at which only kings and pawns are left. */
export function firstEnding(start: Position, line: Line): { ply: number; position: Position } | undefined {
  const position = copyPosition(start);
  for (let ply = 0; ; advance(position, line[ply++])) {
    if (isPawnEnding(position)) return { ply, position };
    if (ply === line.length) return undefined;
  }
}

/** How often the position at the end of a line has stood on the board. */
export function occurrences(start: Position, line: Line): number {
  const [end, position] = [positionAfter(start, line), copyPosition(start)];
  let count = 1;
  for (const move of line) {
    const alike = (['turn', 'castling', 'enPassant'] as const).every((field) => position[field] === end[field]);
    if (alike && position.board.every((piece, square) => piece === end.board[square])) count++;
    advance(position, move);
  }
  return count;
}

export function makeWords(size: Size, line: Line): string {
  return line.map((move) => (move ? makeUci(size, move) : PASS)).join(' ');
}

/** Reads moves up to the first that is not legal. */
export function readWords(start: Position, text: string): { plies: Ply[]; error?: string } {
  const position = copyPosition(start);
  const plies: Ply[] = [];
  try {
    for (const word of text.match(/\S+/g) ?? []) {
      const number = position.turn === 'white' || plies.length === 0 ? moveNumber(position) : '';
      const move = word === PASS ? null : parseMove(position, word);
      plies.push({ move, number, san: move ? makeSanAndPlay(position, move) : pass(position) });
    }
    return { plies };
  } catch (error) {
    return { plies, error: `The link’s moves stop early. ${(error as Error).message}` };
  }
}
