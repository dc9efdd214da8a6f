// From what each side is known to achieve, to a result with its status.
import type { Status } from '../base/budget.js';
import { COLORS, type Color, opposite, type Result } from '../chess/types.js';
import { GRADE } from './proof/campaign.js';
import { type Aim, goalOf } from './proof/question.js';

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
  prevail: 'A queen that cannot be taken wins, unless an enemy pawn is one move from promotion.',
  survive: 'A side that gets a queen which cannot be taken at once does not lose, even if the other side queens too.',
};
const UNKNOWN: Judgement = { status: 'unknown', result: null, assumptions: [] };

type Grades = (side: Color, aim: Aim) => number;

/** The aims that show a goal, the least assuming first. A side that wins also holds. */
const WAYS = { win: ['win', 'prevail'], hold: ['hold', 'win', 'survive', 'prevail'] } as const;

/** What it takes to believe that a side reaches a goal: no assumption, one, or undefined if nothing shows it. */
function grounds(grade: Grades, side: Color, goal: keyof typeof WAYS): Aim[] | undefined {
  if (WAYS[goal].some((aim) => grade(side, aim) === GRADE.proved)) return [];
  const aim = WAYS[goal].find((way) => grade(side, way) === GRADE.conditional);
  return aim && [aim];
}

function firmness(assumed: readonly Aim[]): number {
  return assumed.length === 0 ? 2 : Number(assumed.every((aim) => aim === goalOf(aim)));
}

/** The result as far as it is known. Where assumptions lead to different results, the firmest stands, or none. */
export function judge(grade: Grades): Judgement {
  const [white, black] = COLORS.map((side) => grounds(grade, side, 'hold'));
  const cases = [
    ...COLORS.map((side) => ({ result: side as Result, assumed: grounds(grade, side, 'win') })),
    { result: 'draw' as Result, assumed: white && black && [...new Set([...white, ...black])] },
  ];
  const standing = cases.flatMap(({ result, assumed }) => {
    if (!assumed) return [];
    const denials =
      result === 'draw'
        ? COLORS.map((side) => grounds(grade, side, 'win'))
        : [grounds(grade, opposite(result), 'hold')];
    return denials.some((denial) => denial && firmness(denial) >= firmness(assumed)) ? [] : { result, assumed };
  });
  if (standing.length !== 1) return UNKNOWN;
  const [{ result, assumed }] = standing;
  return {
    status: assumed.length === 0 ? 'proved' : 'conditional',
    result,
    assumptions: assumed.map((aim) => ASSUMPTIONS[aim]),
  };
}
