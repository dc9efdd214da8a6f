// What a method works with during one call of the engine.
import type { Budget, Meter } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { COLORS, type Color } from '../../chess/types.js';
import type { Estimator } from '../../estimate/index.js';
import type { Entry } from '../entry.js';
import type { Profile } from '../profile.js';
import type { Results } from '../results.js';
import type { Verifier } from './compiled.js';

export interface Context {
  readonly results: Results;
  readonly profile: Profile;
  readonly meter: Meter;
  readonly verify: Verifier | undefined;
  /** The memory that the engine holds: its tables, proofs and estimator. */
  bytesInUse(): number;
  estimatorForGuides(): Promise<Estimator>;
}

/** What is to be proved, and how much it matters beside the other targets of its phase. */
export interface Target {
  readonly entry: Entry;
  /** The weight of the question whether `side` wins; 0 once that is of no more interest. */
  interest(side: Color): number;
}

/** Whether anything is still wanted of a target. */
export function isOpen({ interest }: Target): boolean {
  return COLORS.some(interest);
}

/** The budget of one turn, with a part of the memory that is free. */
export function turnBudget({ meter, bytesInUse }: Context, seconds: number, memoryShare: number): Budget {
  const megabytes = (Math.max(0, meter.bytes - bytesInUse()) * memoryShare) / MEGABYTE;
  return { ...meter.share(1, seconds), megabytes, onProgress: undefined };
}
