// Writes a solver's strategy out as a `chess-strategy` certificate (docs/certificates.md).
import type { Meter } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { makeFen, positionKey } from './fen.js';
import { Fingerprints } from './fingerprints.js';
import { Havens, type HavenWriter } from './havens.js';
import { cannotMate, inCheck, legalMoves, play } from './rules.js';
import { COLORS, type Color, EMPTY, type Move, opposite, type Position, QUEEN, type Result } from './types.js';
import { makeUci } from './uci.js';

/**
 * The moves that keep the claim for the side to move, best first. For a win, each must make progress: following
 * any of them may never come back to a position. Given several, the writer takes one that adds the least.
 */
export interface Strategy {
  (position: Position): readonly Move[];
  /** Keeps the certificate of a draw short, where there are tables. */
  readonly haven?: HavenWriter;
}

/** The string's header, its place in the list, and the fingerprints that go with it. */
const BYTES_A_STEP = 100;

/** A draw has no distance to shorten. Captures and checks keep its proof from wandering through the whole ending. */
function mostForcing(position: Position, moves: readonly Move[]): Move {
  const freedom = moves.map((move) => {
    if (move.promotion) return move.promotion === QUEEN ? 0 : Number.POSITIVE_INFINITY;
    if (position.board[move.to] !== EMPTY) return 0;
    const after = play(position, move);
    return inCheck(after) ? legalMoves(after).length : Number.MAX_SAFE_INTEGER;
  });
  return moves[freedom.indexOf(freedom.reduce((least, next) => Math.min(least, next)))];
}

/** The moves of `side`, for every position that the other side can bring about. */
function* follow(root: Position, side: Color, holds: boolean, strategy: Strategy, havens?: Havens): Generator<string> {
  const seen = new Fingerprints();
  const waiting: Position[] = [];
  const meet = (position: Position): void => {
    const settled = holds && cannotMate(position, opposite(side));
    if (!settled && seen.add(position)) waiting.push(position);
  };
  meet(root);
  for (let position = waiting.pop(); position; position = waiting.pop()) {
    const here = position;
    if (here.turn !== side) {
      if (!havens?.covers(here)) for (const reply of legalMoves(here)) meet(play(here, reply));
      continue;
    }
    const moves = strategy(here);
    const known = moves.length > 1 && moves.find((candidate) => seen.has(play(here, candidate)));
    const move = known || (holds && moves.length > 1 ? mostForcing(here, moves) : moves[0]);
    if (!move) continue;
    yield [positionKey(here), makeUci(here, move)].join(' ');
    const after = play(here, move);
    meet(after);
    if (havens) yield* havens.after(after);
  }
}

/** With `plies`, a win also claims mate within that many. */
interface StrategyClaim {
  readonly result: Result;
  readonly plies?: number;
}

/**
 * The certificate that `root` has this result. A draw asks the strategy for both sides' moves. The steps are worked
 * out as they are read, so a long proof can be written to a file without being held in memory.
 */
export function streamStrategy(root: Position, claim: StrategyClaim, strategy: Strategy): Certificate {
  const { result } = claim;
  function* steps(): Generator<string> {
    if (result !== 'draw') return yield* follow(root, result, false, strategy);
    const havens = strategy.haven && new Havens(strategy.haven);
    for (const side of COLORS) yield* follow(root, side, true, strategy, havens);
  }
  return { claim: { kind: 'chess-strategy', fen: makeFen(root), ...claim }, steps: { [Symbol.iterator]: steps } };
}

/** A streamed certificate with its steps in memory, or undefined if the meter runs out first. */
export function collectSteps(streamed: Certificate, meter: Meter): Certificate | undefined {
  const steps: string[] = [];
  let bytes = 0;
  for (const step of streamed.steps as Iterable<string>) {
    bytes += step.length + BYTES_A_STEP;
    if (steps.push(step) % 1024 === 0 && meter.spent(bytes)) return undefined;
  }
  return { ...streamed, steps };
}

/** As `streamStrategy`, but worked out at once: undefined if the meter runs out first. */
export function certifyStrategy(
  root: Position,
  claim: StrategyClaim,
  strategy: Strategy,
  meter: Meter,
): Certificate | undefined {
  return collectSteps(streamStrategy(root, claim, strategy), meter);
}
