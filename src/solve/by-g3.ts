// Solves a board compiled from G3 by solving the game that it stands for. That the board follows the game is only an
// assumption until the checker has replayed the strategy against every legal defence.
import { type Budget, Meter } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import type { Position } from '../chess/types.js';
import { recognizeG3Board, solveG3Board } from '../constructions/exptime/index.js';
import type { Finding } from './method.js';

export type Verifier = (certificate: Certificate) => Promise<boolean>;

export async function byG3(root: Position, verify: Verifier, budget: Budget): Promise<Finding | undefined> {
  const meter = new Meter(budget);
  const board = recognizeG3Board(root);
  const solution = board && (await solveG3Board(board, meter.share()));
  if (solution?.status !== 'conditional') return undefined;
  const written = solution.certify(meter.share());
  const certificate = written && { claim: written.claim, steps: [...written.steps] };
  if (!certificate || !(await verify(certificate))) return undefined;
  const first = solution.start().best();
  const [moves, line] = [first ? [first] : [], solution.line()];
  return { method: 'g3-board', result: solution.result, moves, allMoves: false, line, certify: () => certificate };
}
