// Holds the whole process to a budget. Solvers count their own tables, but not garbage, code or each other's memory.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Budget } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';

/** Node takes about this much with one worker thread, so no smaller limit can be kept. */
export const LEAST_PROCESS_MEGABYTES = 96;
const LOOK_EVERY_MS = 5;
/** Past these margins a solver has failed to stop by itself. What is left of a tenth and a second goes to ending it. */
const MARGIN = { memory: 0.04, time: 0.06, seconds: 0.55 };
/** Past this share of the limit garbage is collected, in at most this share of the time, and again at the limit. */
const [NEARLY_FULL, SHARE_FOR_COLLECTING] = [0.97, 0.05];
/** For a thread that waits and does not compute. */
const IDLE_SECONDS = 5;

function limitInBytes(megabytes: number): number {
  return Math.max(megabytes, LEAST_PROCESS_MEGABYTES) * MEGABYTE;
}

/** Whether the process holds over a third of what a limit leaves for solvers. */
export function holdsMuchOf(megabytes: number = Number.POSITIVE_INFINITY): boolean {
  const least = LEAST_PROCESS_MEGABYTES * MEGABYTE;
  return process.memoryUsage.rss() > least + Math.max(least, (limitInBytes(megabytes) - least) / 3);
}

/** V8 does not count shared memory, so it may keep a kernel that a solver has dropped for a long time. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  // The second waits until the memory that the first has found is given back.
  collect();
  collect({ type: 'minor' });
}

/** A signal for a budget, raised by `interrupt`, and for as long as the process needs more than `megabytes`. */
export function memorySignal(megabytes: number, interrupt?: Budget['signal']): NonNullable<Budget['signal']> {
  const limit = limitInBytes(megabytes);
  let [lookedAt, held, mayCollectAt] = [Number.NEGATIVE_INFINITY, 0, 0];
  const look = (): void => {
    const before = held;
    [lookedAt, held] = [performance.now(), process.memoryUsage.rss()];
    const isDue = held > NEARLY_FULL * limit && lookedAt > mayCollectAt;
    if (before > limit || (held <= limit && !isDue)) return;
    collectGarbage();
    mayCollectAt = lookedAt + (performance.now() - lookedAt) / SHARE_FOR_COLLECTING;
    held = process.memoryUsage.rss();
  };
  return {
    get aborted(): boolean {
      if (performance.now() - lookedAt > LOOK_EVERY_MS) look();
      return held > limit || Boolean(interrupt?.aborted);
    },
    get reason(): string {
      return interrupt?.aborted ? 'interrupted' : 'memory';
    },
  };
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/**
 * Calls `onOverrun` once, when the process is clearly past either limit. Returns the function that ends the watch.
 * The last part of the margin must also have been spent computing, so that a busy machine loses no answer to it.
 */
export function watchProcess(
  { seconds = Number.POSITIVE_INFINITY, megabytes = Number.POSITIVE_INFINITY }: Budget,
  onOverrun: (limit: 'time' | 'memory') => void,
): () => void {
  const start = performance.now();
  let cpuAtDeadline: number | undefined;
  const overrun = (): 'time' | 'memory' | undefined => {
    if (process.memoryUsage.rss() > limitInBytes(megabytes) * (1 + MARGIN.memory)) return 'memory';
    const late = (performance.now() - start) / 1000 - seconds;
    if (late < 0) return undefined;
    cpuAtDeadline ??= cpuSeconds();
    const past = late - seconds * MARGIN.time;
    const computed = cpuSeconds() - cpuAtDeadline > MARGIN.seconds;
    return past > (computed ? MARGIN.seconds : IDLE_SECONDS) ? 'time' : undefined;
  };
  const timer = setInterval(() => {
    const limit = overrun();
    if (!limit) return;
    clearInterval(timer);
    onOverrun(limit);
  }, LOOK_EVERY_MS);
  return () => clearInterval(timer);
}
