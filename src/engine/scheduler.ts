// Shares one thread among tasks by stride scheduling: the next to run is the one that will have had the least time for
// its weight. Nothing tells beforehand which method suits a position, so all that apply take turns.
import type { Meter } from '../base/budget.js';

/** The time that a phase of the work may take. */
export interface Allowance {
  readonly meter: Meter;
  /** What is left of it; at most what the meter has. */
  secondsLeft(): number;
  secondsUsed(): number;
}

export interface Task {
  /** What it does, for the line of progress. */
  readonly stage: string;
  /** The length of its next turn. */
  readonly seconds: number;
  /** Its time is limited by a rule of its own, and does not count against the allowance. */
  readonly exempt?: boolean;
  /** Its relative share of the time; 0 while it has no work to do. */
  weight(allowance: Allowance): number;
  /** `share` is the part of the time left that falls to this task by its weight. */
  run(allowance: Allowance, share: number): Promise<void> | void;
  /** Called before each turn of another task, to keep a spare thread at work. */
  meanwhile?(allowance: Allowance, share: number): void;
}

const FIRST_SECONDS = 0.01;
const LONGEST_PAUSABLE_SECONDS = 0.25;
const GROWTH = 4;

/** A task that goes on where it paused. `work` returns whether any work is left. */
export function pausable(
  stage: string,
  weight: () => number,
  work: (seconds: number, allowance: Allowance, share: number) => Promise<boolean> | boolean,
): Task {
  let [seconds, isOpen] = [FIRST_SECONDS, true];
  return {
    stage,
    get seconds(): number {
      return seconds;
    },
    weight: () => (isOpen ? weight() : 0),
    async run(allowance, share) {
      isOpen = await work(Math.min(seconds, allowance.secondsLeft()), allowance, share);
      seconds = Math.min(LONGEST_PAUSABLE_SECONDS, 1.5 * seconds);
    },
  };
}

/** The bounds that others set to a `restarting` task. */
interface Restarts {
  /** Of its next turn. */
  longest(): number;
  /** When this changes, the task begins again with short turns, even if it had ended. */
  round(): number;
}

/** A search that starts afresh at each turn, with more time. If it ends before its time, it is not run again. */
export function restarting(
  stage: string,
  weight: () => number,
  search: (seconds: number, allowance: Allowance) => Promise<void> | void,
  restarts?: Restarts,
): Task {
  let [last, isOpen, round] = [0, true, 0];
  const next = (): number => Math.max(FIRST_SECONDS, GROWTH * last);
  return {
    stage,
    get seconds(): number {
      return next();
    },
    weight({ secondsLeft }) {
      if (restarts && restarts.round() !== round) [last, isOpen, round] = [0, true, restarts.round()];
      return isOpen && secondsLeft() > 1.5 * last ? weight() : 0;
    },
    async run(allowance, share) {
      const { secondsLeft } = allowance;
      // A turn after which the next would not fit is the last, and takes the task's whole share.
      last = share < (GROWTH + 1) * next() ? Math.min(secondsLeft(), Math.max(share, 1.5 * last)) : next();
      last = Math.min(last, restarts?.longest() ?? last);
      const start = performance.now();
      await search(last, allowance);
      isOpen = performance.now() - start >= 1000 * last;
    },
  };
}

export interface Phase {
  /** Who the work is for, as the start of the line of progress. */
  readonly title: string;
  readonly tasks: readonly Task[];
  readonly seconds: number;
  isDone(): boolean;
}

/** A task that is ahead of the others, and whose weight has grown, has less long to wait for them. */
function reweigh(served: number[], before: readonly number[], weights: readonly number[]): void {
  const total = before.reduce((sum, weight) => sum + weight, 0);
  const mean = before.reduce((sum, weight, n) => sum + weight * served[n], 0) / total;
  for (const [n, weight] of weights.entries())
    if (weight > before[n] && before[n] > 0 && served[n] > mean)
      served[n] = mean + ((served[n] - mean) * before[n]) / weight;
}

/** Runs a phase until it is done, its time is over or no task has work left. It yields each turn's counted time. */
export async function* takeTurns({ title, tasks, seconds, isDone }: Phase, meter: Meter): AsyncGenerator<number> {
  const served = tasks.map(() => 0);
  let [used, before] = [0, tasks.map(() => 0)];
  const allowance = {
    meter,
    secondsLeft: (): number => Math.max(0, Math.min(meter.secondsLeft, seconds - used)),
    secondsUsed: (): number => used,
  };
  while (!isDone() && !meter.spent()) {
    const weights = tasks.map((task) => (task.exempt || used < seconds ? task.weight(allowance) : 0));
    reweigh(served, before, weights);
    before = weights;
    const due = tasks.map(
      (task, n) => served[n] + (weights[n] > 0 ? task.seconds / weights[n] : Number.POSITIVE_INFINITY),
    );
    const soonest = Math.min(...due);
    if (!Number.isFinite(soonest)) return;
    const next = due.indexOf(soonest);
    const total = weights.reduce((sum, weight, n) => (tasks[n].exempt ? sum : sum + weight), 0);
    meter.report({ stage: `${title}: ${tasks[next].stage}` });
    const start = performance.now();
    const shareOf = (n: number): number => (allowance.secondsLeft() * weights[n]) / total;
    // An exempt task uses all threads itself.
    for (const [n, task] of tasks[next].exempt ? [] : tasks.entries())
      if (n !== next && weights[n] > 0) task.meanwhile?.(allowance, shareOf(n));
    await tasks[next].run(allowance, shareOf(next));
    const elapsed = (performance.now() - start) / 1000;
    served[next] += elapsed / weights[next];
    if (!tasks[next].exempt) used += elapsed;
    yield tasks[next].exempt ? 0 : elapsed;
    await meter.pause();
  }
}

/** Runs several series of turns side by side, each for a part of the time that follows its weight. */
export async function* interleave(
  series: readonly (readonly [AsyncGenerator<unknown>, number])[],
): AsyncGenerator<void> {
  const open = series.map(([turns, weight]) => ({ turns, weight, served: 0 }));
  while (open.length > 0) {
    const [next] = open.sort((a, b) => a.served - b.served);
    const start = performance.now();
    if ((await next.turns.next()).done) open.shift();
    next.served += (performance.now() - start) / next.weight;
    yield;
  }
}
