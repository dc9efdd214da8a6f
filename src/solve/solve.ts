// The result of any position, by whichever method proves it first.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import type { Color, Position } from '../chess/types.js';
import { Tablebase } from '../tablebase/index.js';
import type { Solution } from './method.js';
import { Schedule } from './schedule.js';

export interface SolveOptions {
  /** Also give the certificate. Its steps are worked out as they are read, outside the budget. */
  readonly certificate?: boolean;
  /** The tables to use and to add to; by default new ones, in memory. */
  readonly tables?: Tablebase;
  /** Checks a certificate. A board compiled from G3 is solved only with it, since there the check is the proof. */
  readonly verify?: (certificate: Certificate) => Promise<boolean>;
}

export interface Proved extends Solution {
  readonly status: 'proved';
  readonly certificate?: Certificate;
}

export interface Unsolved {
  readonly status: 'unknown';
  readonly stopped: StopReason;
  /** The sides that are proved not to win. */
  readonly cannotWin: readonly Color[];
  /** Each side has no mate within this many of its moves. */
  readonly noMateWithin: Readonly<Record<Color, number>>;
}

/** Proves who wins a position with best play, or that it is a draw. Endless play is a draw. */
export async function solvePosition(
  root: Position,
  options: SolveOptions = {},
  budget: Budget = {},
): Promise<Proved | Unsolved> {
  const meter = new Meter(budget);
  const schedule = new Schedule(root, options.tables ?? new Tablebase(), options.certificate ?? false, meter);
  for await (const finding of schedule.attempts(options.verify)) {
    if (!finding) continue;
    const { certify, ...solution } = (await schedule.sharpen(finding)) ?? finding;
    return { status: 'proved', ...solution, ...(options.certificate && { certificate: certify() }) };
  }
  const [{ holds }, { noMateWithin }] = [schedule.proofs, schedule.mates];
  // The methods give up before their time is over only for lack of memory.
  const stopped = meter.stopped ?? 'memory';
  return { status: 'unknown', stopped, cannotWin: [...holds.keys()], noMateWithin };
}
