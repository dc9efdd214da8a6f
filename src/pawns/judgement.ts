// From what each side is known to achieve, to a result with its status.
import type { Status } from '../base/budget.js';
import { COLORS, type Color, opposite, type Result } from '../chess/types.js';
import { GRADE } from './proof/campaign.js';
import type { Aim } from './proof/question.js';

export interface Judgement {
  readonly status: Status;
  /** Null while the status is `unknown`. */
  readonly result: Result | null;
  /** What a `conditional` result rests on. */
  readonly assumptions: readonly string[];
}

const SAFE_QUEEN = 'it cannot be taken, and no enemy pawn is within two moves of promotion';
const ASSUMPTIONS: Readonly<Record<Aim, string>> = {
  win: `A safe queen wins (${SAFE_QUEEN}).`,
  hold: `A safe queen does not lose (${SAFE_QUEEN}).`,
  survive: 'A side that gets a queen which cannot be taken at once does not lose, even if the other side queens too.',
};
const UNKNOWN: Judgement = { status: 'unknown', result: null, assumptions: [] };

/** The result as far as it is known, given the grade of each side's aims. */
export function judge(grade: (side: Color, aim: Aim) => number): Judgement {
  const holds = (side: Color): number => Math.max(grade(side, 'hold'), grade(side, 'win'));
  for (const side of COLORS) {
    if (grade(side, 'win') === GRADE.proved) return { status: 'proved', result: side, assumptions: [] };
  }
  if (COLORS.every((side) => holds(side) === GRADE.proved))
    return { status: 'proved', result: 'draw', assumptions: [] };
  const winners = COLORS.filter(
    (side) => grade(side, 'win') >= GRADE.conditional && holds(opposite(side)) < GRADE.proved,
  );
  if (winners.some((side) => holds(opposite(side)) >= GRADE.conditional)) return UNKNOWN;
  if (winners.length > 0) return { status: 'conditional', result: winners[0], assumptions: [ASSUMPTIONS.win] };
  const assumptions = new Set<string>();
  for (const side of COLORS.filter((color) => holds(color) < GRADE.proved)) {
    if (holds(side) >= GRADE.conditional) assumptions.add(ASSUMPTIONS.hold);
    else if (grade(side, 'survive') >= GRADE.conditional) assumptions.add(ASSUMPTIONS.survive);
    else return UNKNOWN;
  }
  return { status: 'conditional', result: 'draw', assumptions: [...assumptions] };
}
