// A mistake in words: what it cost, what was right and why, and what the opponent can do now.
import type { Meter } from '../base/budget.js';
import { isStalemate, play } from '../chess/rules.js';
import { makeSan } from '../chess/san.js';
import { colorName, type Move, type Position } from '../chess/types.js';
import type { Study } from '../pawns/study.js';
import { type Arbiter, type Bounds, isEnding, WORTH } from '../solve/arbiter.js';
import { describeCore, isCapture, reasonFor } from '../solve/commentary.js';
import type { Mistake } from './report.js';

export interface Scene {
  readonly arbiter: Arbiter;
  readonly meter: Meter;
  readonly position: Position;
  /** For the player, before the move and after it. */
  readonly had: Bounds;
  readonly left: Bounds;
  /** A reply that takes advantage of it. */
  readonly answer?: Move;
  readonly study?: Study;
}

const WORTH_NAMES = ['a loss', 'a draw', 'a win'];
const MOST_MOVES_NAMED = 4;

function mateWords({ arbiter }: Scene, position: Position, move: Move): string {
  const plies = arbiter.probe(play(position, move))?.plies;
  return plies ? ` (mate in ${plies / 2 + 1})` : '';
}

function describeCost({ position, had, left, answer }: Scene, move: Move): string {
  const next = play(position, move);
  const from = WORTH_NAMES[had.least] + (had.least < had.most ? ' or better' : '');
  const to = WORTH_NAMES[left.most] + (left.least < left.most ? ' or worse' : '');
  const trades = isCapture(position, move) && answer?.to === move.to && isEnding(play(next, answer));
  const how = isStalemate(next) ? 'stalemates, and ' : trades ? 'is the wrong exchange: it ' : '';
  return `${makeSan(position, move)} ${how}turns ${from} into ${to}.`;
}

async function describeBetter(scene: Scene, better: readonly Move[], complete: boolean): Promise<string> {
  if (better.length === 0) return '';
  const { arbiter, position, meter, study, had } = scene;
  const [best, ...others] = better.slice(0, MOST_MOVES_NAMED).map((move) => makeSan(position, move));
  const verb = had.least === WORTH.win ? 'win' : 'hold';
  const why = await reasonFor(arbiter, position, better[0], meter, study);
  const only = complete && better.length === 1 ? 'Only ' : '';
  const more = better.length > MOST_MOVES_NAMED ? ` and ${better.length - MOST_MOVES_NAMED} more` : '';
  const also = others.length > 0 ? ` ${others.join(', ')}${more} also ${others.length > 1 ? verb : `${verb}s`}.` : '';
  return `${only}${best} ${verb}s${mateWords(scene, position, better[0])}${why && `: it ${why}`}.${also}`;
}

async function describeAnswer(scene: Scene, next: Position): Promise<string> {
  const { arbiter, meter, study, left, answer } = scene;
  if (!answer) return '';
  const why = await reasonFor(arbiter, next, answer, meter, study);
  const verb = left.most === WORTH.loss ? 'wins' : 'holds';
  const reply = makeSan(next, answer) + mateWords(scene, next, answer);
  return `Now ${colorName(next.turn)} ${verb} with ${reply}${why && `, which ${why}`}.`;
}

export async function explainMistake(
  scene: Scene,
  { move, better, undecidedMoves }: Pick<Mistake, 'move' | 'better' | 'undecidedMoves'>,
): Promise<string> {
  const sentences = [
    describeCost(scene, move),
    scene.study ? describeCore(scene.study, scene.arbiter.result(scene.position)) : '',
    await describeBetter(scene, better, undecidedMoves.length === 0),
    await describeAnswer(scene, play(scene.position, move)),
  ];
  return sentences.filter((sentence) => sentence !== '').join(' ');
}
