// The result of a pawn ending for the side to move alone, for callers that need no explanation.
import { type Budget, Meter } from '../base/budget.js';
import type { Strategy } from '../chess/strategy.js';
import type { Position } from '../chess/types.js';
import type { Judgement } from './judgement.js';
import { GRADE } from './proof/campaign.js';
import { openStudy, provedStrategy } from './study.js';

export interface EndingProof extends Judgement {
  /** For a proved result: the winner's moves, or in a draw those of both sides. It suits `certifyStrategy`. */
  readonly strategy?: Strategy;
}

export async function proveEnding(position: Position, budget: Budget = {}): Promise<EndingProof> {
  const meter = new Meter(budget);
  const { solver } = await openStudy(position, meter);
  const judgement = await solver.decide(position, GRADE.proved, meter);
  if (judgement.status !== 'proved') return judgement;
  return { ...judgement, strategy: provedStrategy(solver, judgement.result) };
}
