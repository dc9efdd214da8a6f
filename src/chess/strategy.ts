// Writes a solver's strategy out as a `chess-strategy` certificate (docs/certificates.md).
import type { Meter } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { makeFen, positionKey } from './fen.js';
import { legalMoves, play } from './rules.js';
import { COLORS, type Color, colorOf, EMPTY, KING, type Move, type Position, type Result, roleOf } from './types.js';
import { makeUci } from './uci.js';

/**
 * The moves that keep the claim for the side to move, best first. For a win, each must make progress: following
 * any of them may never come back to a position. Given several, the writer takes one that adds the least.
 */
export type Strategy = (position: Position) => readonly Move[];

const BYTES_A_POSITION = 250;

function hasOnlyKing({ board }: Position, color: Color): boolean {
  return board.every((piece) => piece === EMPTY || colorOf(piece) !== color || roleOf(piece) === KING);
}

/** Adds the moves of `side` to `steps`, for every position that the other side can bring about. */
function follow(
  root: Position,
  side: Color,
  holds: boolean,
  strategy: Strategy,
  steps: string[],
  meter: Meter,
): boolean {
  const seen = new Set<string>();
  const answered = new Set<string>();
  const waiting: Position[] = [root];
  for (let position = waiting.pop(); position; position = waiting.pop()) {
    if (holds && hasOnlyKing(position, side === 'white' ? 'black' : 'white')) continue;
    const key = positionKey(position);
    if (position.turn !== side) {
      if (!answered.has(key)) for (const reply of legalMoves(position)) waiting.push(play(position, reply));
      answered.add(key);
    } else if (!seen.has(key)) {
      seen.add(key);
      if (seen.size % 1024 === 0 && meter.spent(steps.length * BYTES_A_POSITION)) return false;
      const here = position;
      const moves = strategy(here);
      const known = moves.length > 1 ? moves.find((move) => answered.has(positionKey(play(here, move)))) : undefined;
      const move = known ?? moves[0];
      if (!move) continue;
      steps.push([key, makeUci(here, move)].join(' '));
      if (!known) waiting.push(play(here, move));
    }
  }
  return true;
}

/**
 * The certificate that `root` has this result, or undefined if the meter ran out first. A draw asks the strategy
 * for both sides' moves. With `plies`, a win also claims mate within that many.
 */
export function certifyStrategy(
  root: Position,
  claim: { readonly result: Result; readonly plies?: number },
  strategy: Strategy,
  meter: Meter,
): Certificate | undefined {
  const steps: string[] = [];
  const drawn = claim.result === 'draw';
  for (const side of claim.result === 'draw' ? COLORS : [claim.result]) {
    if (!follow(root, side, drawn, strategy, steps, meter)) return undefined;
  }
  return { claim: { kind: 'chess-strategy', fen: makeFen(root), ...claim }, steps };
}
