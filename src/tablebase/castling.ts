// Positions with castling rights are in no table. The general solver takes them as far as the moves that end the
// last right, where the tables go on.
import type { Budget } from '../base/budget.js';
import { positionKey } from '../chess/fen.js';
import { inCheck, legalMoves, play } from '../chess/rules.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import { type Game, type GraphSolution, solveGraph } from '../search/index.js';

export type CastlingSolution = GraphSolution<Position, Move, Color>;

export const CHESS: Game<Position, Move, Color> = {
  players: COLORS,
  turn: (position) => position.turn,
  moves: legalMoves,
  play,
  key: positionKey,
  whenStuck: (position) => (inCheck(position) ? opposite(position.turn) : 'draw'),
};

export function solveCastling(
  root: Position,
  probe: (position: Position) => { readonly result: Result; readonly plies?: number },
  budget: Budget,
): CastlingSolution {
  const oracle = (position: Position) => {
    if (position.castling !== 0) return undefined;
    const { result, plies } = probe(position);
    return { winner: result, plies };
  };
  return solveGraph({ ...CHESS, oracle }, [root], budget);
}
