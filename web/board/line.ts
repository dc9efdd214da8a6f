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
