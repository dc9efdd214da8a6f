// A whole game from a position: the winner's way to mate against the longest defence, or a sample of a draw.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import { positionKey } from '../chess/fen.js';
import { legalMoves, play } from '../chess/rules.js';
import type { Position } from '../chess/types.js';
import type { Choice, LastMove } from '../pawns/control.js';
import { firstPiece, isPawnEnding, pawnSquares } from '../pawns/ending.js';
import type { Judgement } from '../pawns/judgement.js';
import { Player } from './player.js';
import { type SolveOptions, solvePosition } from './solve.js';

export type PlayOptions = Pick<SolveOptions, 'verify'>;

export interface PlayedGame extends Judgement {
  readonly moves: readonly Choice[];
  /** Why a won game stops short of mate, or why the result is unknown. */
  readonly stopped?: StopReason;
}

const SHARE_FOR_THE_RESULT = 0.6;
const LONGEST_DRAW = 80;

async function playSolved(start: Position, options: PlayOptions, meter: Meter): Promise<PlayedGame> {
  const report = await solvePosition(start, options, meter.share());
  if (report.status !== 'proved')
    return { status: 'unknown', result: null, assumptions: [], moves: [], stopped: report.stopped };
  const moves = report.line.map((move) => ({ move, reason: '' }));
  return { status: 'proved', result: report.result, assumptions: [], moves };
}

export async function playOut(start: Position, options: PlayOptions = {}, budget: Budget = {}): Promise<PlayedGame> {
  const meter = new Meter(budget);
  if (!isPawnEnding(start)) return playSolved(start, options, meter);
  const player = await Player.open(start, meter.share());
  const judgement = await player.judge(start, { prove: true }, meter.share(SHARE_FOR_THE_RESULT));
  const moves: Choice[] = [];
  const seen = new Set<string>();
  let [position, last]: [Position, LastMove?] = [start];
  const isDrawnOut = (): boolean =>
    seen.has(positionKey(position)) ||
    moves.length >= LONGEST_DRAW ||
    firstPiece(position) >= 0 ||
    pawnSquares(position).length === 0;
  while (legalMoves(position).length > 0 && !(judgement.result === 'draw' && isDrawnOut())) {
    seen.add(positionKey(position));
    const choice: Choice | undefined | false =
      judgement.result !== null && !meter.spent() && (await player.choose(position, last, meter.share()));
    if (!choice) return { ...judgement, moves, stopped: meter.stopped ?? 'time' };
    moves.push(choice);
    [position, last] = [play(position, choice.move), { position, move: choice.move }];
  }
  return { ...judgement, moves };
}
