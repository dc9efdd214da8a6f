// A defence that stays at home. Of all the ways to hold a draw it meets the fewest positions, so it is the quickest
// to prove and has the shortest certificate.
import { legalMoves, victimSquare } from '../chess/rules.js';
import { fileOf, rankOf } from '../chess/squares.js';
import { type Color, EMPTY, type Move, PAWN, type Position, roleOf, type Square } from '../chess/types.js';
import type { ChessGame } from './chess-game.js';

/** How far a square is from the nearest one on which `home` has the same man; 0 if it has none. */
function distanceHome(home: Position, piece: number, square: Square): number {
  let nearest: number | undefined;
  for (let at = home.board.indexOf(piece); at >= 0; at = home.board.indexOf(piece, at + 1)) {
    const distance =
      Math.abs(fileOf(home, at) - fileOf(home, square)) + Math.abs(rankOf(home, at) - rankOf(home, square));
    nearest = Math.min(nearest ?? distance, distance);
  }
  return nearest ?? 0;
}

/** Captures first, then the moves that stray least from where the men stand in `home`, and pawn moves last. */
export function homewardFirst(home: Position, position: Position, moves: readonly Move[]): Move[] {
  const beyondAnyStep = home.width + home.height;
  const costOf = (move: Move): number => {
    const piece = position.board[move.from];
    if (position.board[victimSquare(position, move)] !== EMPTY) return -beyondAnyStep;
    if (roleOf(piece) === PAWN) return beyondAnyStep;
    return distanceHome(home, piece, move.to) - distanceHome(home, piece, move.from);
  };
  return moves
    .map((move) => ({ move, cost: costOf(move) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ move }) => move);
}

/** The game in which `defender` has only its `choices` most homeward moves. What it holds there, it holds in chess. */
export function confine(game: ChessGame, home: Position, defender: Color, choices: number): ChessGame {
  const moves = (position: Position): Move[] => {
    const legal = legalMoves(position);
    return position.turn === defender ? homewardFirst(home, position, legal).slice(0, choices) : legal;
  };
  return { ...game, moves };
}
