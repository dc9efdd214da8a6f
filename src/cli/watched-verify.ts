// Holds the certificate checker to a budget from outside, so that the code that must be trusted need know of none.
import { setFlagsFromString } from 'node:v8';
import { Meter, type StopReason } from '../base/budget.js';
import type { Verification } from '../certificates/verify.js';
import { readLines } from '../node/read-text.js';
import { isOutOfMemory, WorkerHost } from '../node/worker-host.js';

const LOOK_EVERY_MS = 20;
/** The heap's own cap is set well above the budget: one large allocation against that cap would end the process. */
const HEAP_MARGIN = 2;
/** Between collections. Far below its cap the heap would grow to several times what is live, and so pass the budget. */
const HEAP_GROWTH_PERCENT = 40;

/** What the thread of `verifyWithin` runs. */
export async function verifyFile(path: string): Promise<Verification> {
  return (await import('../certificates/verify.js')).verifyCertificate(readLines(path));
}

/** Checks a file on a thread of its own, and ends it when the time is up or the whole process outgrows `megabytes`. */
export async function verifyWithin(
  path: string,
  seconds: number,
  megabytes: number,
): Promise<Verification | StopReason> {
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  const meter = new Meter({ seconds, megabytes });
  const options = { megabytes: HEAP_MARGIN * megabytes, stdin: path === '-' };
  const host = new WorkerHost<string, Verification>(import.meta.url, 'verifyFile', options);
  let watch: NodeJS.Timeout | undefined;
  const spent = new Promise<StopReason>((resolve) => {
    watch = setInterval(
      () => meter.spent(process.memoryUsage.rss()) && resolve(meter.stopped as StopReason),
      LOOK_EVERY_MS,
    );
  });
  try {
    return await Promise.race([host.run(path), spent]);
  } catch (error) {
    if (isOutOfMemory(error)) return 'memory';
    throw error;
  } finally {
    clearInterval(watch);
    await host.close();
  }
}
