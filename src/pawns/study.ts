// One ending under study: its explanation, and a solver that the explanation advises.
import type { Meter } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { type Strategy, streamStrategy } from '../chess/strategy.js';
import type { Move, Position, Result } from '../chess/types.js';
import type { Tablebase } from '../tablebase/tablebase.js';
import { adviceFrom } from './advice.js';
import { checkPawnEnding } from './ending.js';
import { type Explanation, findBattle, type TempoBattle } from './explanation.js';
import { GRADE } from './proof/campaign.js';
import { EndingSolver } from './solver.js';

export interface Study {
  readonly start: Position;
  readonly battle: TempoBattle;
  readonly explanation: Explanation;
  readonly solver: EndingSolver;
}

export async function openStudy(start: Position, meter: Meter, tables?: Tablebase): Promise<Study> {
  checkPawnEnding(start);
  const scout = await EndingSolver.create(start, { tables });
  const battle = await findBattle(scout, start, meter);
  const explanation = battle.explain();
  const solver = await EndingSolver.create(start, {
    space: scout.space,
    tables,
    advice: explanation.sum ? (space, frame) => adviceFrom(battle, start, space, frame) : undefined,
    expect: explanation.sum ? (position) => battle.expect(position) : undefined,
  });
  return { start, battle, explanation, solver };
}

/** The proved strategy of the side to move: it wins if `winning`, and otherwise does not lose. */
export function provedMoves(solver: EndingSolver, position: Position, winning: boolean): readonly Move[] {
  const holding = winning ? [] : solver.moves(position, 'hold', GRADE.proved);
  return holding.length > 0 ? holding : solver.moves(position, 'win', GRADE.proved);
}

export function provedStrategy(solver: EndingSolver, result: Result | null): Strategy {
  return solver.shelf.tables.withHavens((position) => provedMoves(solver, position, result !== 'draw'));
}

/** The certificate of a proved result, or undefined if there is none. */
export function certify({ solver }: Study, position: Position): Certificate | undefined {
  const { status, result } = solver.judge(position);
  if (status !== 'proved' || result === null) return undefined;
  return streamStrategy(position, { result }, provedStrategy(solver, result));
}
