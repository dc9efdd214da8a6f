// The claims by which `verify` checks a search between two positions.
import type { Certificate } from '../../base/certificate.js';
import { makeFen } from '../../chess/fen.js';
import type { Move, Position } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import type { Reach } from './reach.js';

/** That these moves lead from one position to the other. It is checked as fast as the moves can be played. */
export function certifyPath(from: Position, to: Position, moves: readonly Move[]): Certificate {
  const claim = { kind: 'chess-path', from: makeFen(from), to: makeFen(to), plies: moves.length };
  return { claim, steps: moves.map((move) => makeUci(from, move)) };
}

/** That no game is shorter than `reach` says, or that there is none. Its checker repeats the search, more slowly. */
export function certifyDistance(from: Position, to: Position, found: Reach): Certificate {
  const plies = found.status === 'unknown' ? found.lowerBound : found.reachable ? found.moves.length : null;
  const claim = { kind: 'chess-distance', from: makeFen(from), to: makeFen(to), plies, back: found.backwardPlies };
  return { claim, steps: [] };
}

/** That there are just so many games of this length. Its checker counts them again, more slowly. */
export function certifyGameCount(from: Position, to: Position, plies: number, games: bigint): Certificate {
  const claim = { kind: 'chess-game-count', from: makeFen(from), to: makeFen(to), plies, games: String(games) };
  return { claim, steps: [] };
}
