// The solutions of help play, each a whole line.
import { legalMoves, play } from '../chess/rules.js';
import type { Move, Position } from '../chess/types.js';
import type { Searcher } from './searcher.js';

/** Every line that reaches the goal within `plies`, short ones included, among those that start with `moves`. */
export function* helpLines(
  searcher: Searcher,
  position: Position,
  plies: number,
  moves = legalMoves(position),
): Generator<Move[]> {
  for (const move of moves) {
    const next = play(position, move);
    if (!searcher.ask(next, plies - 1).holds) continue;
    const replies = legalMoves(next);
    if (replies.length === 0) yield [move];
    for (const rest of helpLines(searcher, next, plies - 1, replies)) yield [move, ...rest];
  }
}
