// The plan that goes with a verdict: both sides play by the control procedure until the result is plain.
import type { Meter } from '../base/budget.js';
import { positionKey } from '../chess/fen.js';
import { legalMoves, play } from '../chess/rules.js';
import { COLORS, opposite, type Position } from '../chess/types.js';
import { type Choice, Control, type LastMove } from './control.js';
import { pawnSquares } from './ending.js';
import type { Judgement } from './judgement.js';
import type { Study } from './study.js';

const LONGEST_PLAN = 100;
const LONGEST_DRAWN_PLAN = 24;

/** Where the sum misleads, the side that it flatters trusts it, so that the line shows what goes wrong. */
export async function findPlan(study: Study, start: Position, { result }: Judgement, meter: Meter): Promise<Choice[]> {
  const expected = study.explanation.expected?.[start.turn];
  const trusting = COLORS.find((side) => expected !== result && (expected === side || result === opposite(side)));
  const control = new Control(study, meter, expected && trusting);
  const plan: Choice[] = [];
  const seen = new Set<string>();
  let [position, last]: [Position, LastMove?] = [start];
  while (result !== null && plan.length < (result === 'draw' ? LONGEST_DRAWN_PLAN : LONGEST_PLAN)) {
    const key = positionKey(position);
    if (seen.has(key) || legalMoves(position).length === 0 || pawnSquares(position).length === 0) break;
    seen.add(key);
    const winning = control.winningMoves(position);
    if (position.turn === result && winning.length === 0) break;
    const choice: Choice = await (winning.length > 0
      ? control.attack(position, winning, last)
      : control.defend(position, last));
    plan.push(choice);
    if (choice.move.promotion && (result === 'draw' || position.turn === result)) break;
    [position, last] = [play(position, choice.move), { position, move: choice.move }];
  }
  return plan;
}
