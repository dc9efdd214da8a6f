// Games to read and to review: arbitrary, and the same on every run.
import { legalMoves, parseFen, play } from '../dist/chess/index.js';

/** `choose(ply)` is any whole number, which picks that ply's move. Each move has a clock comment, as Lichess writes. */
export function arbitraryGame(fen, plies, choose) {
  const start = parseFen(fen);
  const moves = [];
  for (let position = start, legal = legalMoves(start); moves.length < plies && legal.length > 0; ) {
    const move = legal[choose(moves.length) % legal.length];
    moves.push({ move, comments: ['[%clk 0:03:00]'] });
    position = play(position, move);
    legal = legalMoves(position);
  }
  return { start, moves };
}
