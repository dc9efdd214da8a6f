// Holds the certificate checker to a budget from outside, so that the code that must be trusted need know of none.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { Meter, type StopReason } from '../base/budget.js';
import type { Verification } from '../certificates/verify.js';

const LOOK_EVERY_MS = 20;
/** The heap's own cap is set well above the budget: one large allocation against that cap would end the process. */
const HEAP_MARGIN = 2;

/** Checks a file on a thread of its own, and ends it when the time is up or the whole process outgrows `megabytes`. */
export async function verifyWithin(
  path: string,
  seconds: number,
  megabytes: number,
): Promise<Verification | StopReason> {
  const meter = new Meter({ seconds, megabytes });
  const worker = new Worker(new URL('./verify-worker.js', import.meta.url), {
    workerData: path,
    stdin: path === '-',
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MARGIN * megabytes },
  });
  if (worker.stdin) process.stdin.pipe(worker.stdin);
  const spent = new AbortController();
  const watch = setInterval(() => meter.spent(process.memoryUsage.rss()) && spent.abort(), LOOK_EVERY_MS);
  try {
    const [verification] = await once(worker, 'message', { signal: spent.signal });
    return verification;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY') return 'memory';
    if (meter.stopped) return meter.stopped;
    throw error;
  } finally {
    clearInterval(watch);
    if (worker.stdin) process.stdin.destroy();
    await worker.terminate();
  }
}
