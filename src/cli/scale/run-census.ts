// Runs a census on threads or through the queue, with its checkpoint.
import { getHeapStatistics } from 'node:v8';
import { Meter } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { ZugzwangError } from '../../base/errors.js';
import { fillTally } from '../../census/census.js';
import type { Question, Shard } from '../../census/family.js';
import type { ShardResult } from '../../census/shard-counter.js';
import { type Census, Tally } from '../../census/tally.js';
import { type CommonOptions, solverMegabytes } from '../options.js';
import { ProgressLine } from '../progress.js';
import { Checkpoint, defaultCheckpoint } from './checkpoint.js';
import { Pool } from './pool.js';
import type { Executor } from './task.js';

export interface RunOptions extends CommonOptions {
  readonly threads: number;
  /** False for none, and undefined for the default. */
  readonly checkpoint?: string | false;
}

/** With less than this each, fewer threads do better. */
const LEAST_THREAD_MEGABYTES = 96;

/** The memory for adding up. A search, or a census of zugzwangs, has a few rows at most. */
function tallyMegabytes({ family, find }: Question, options: RunOptions): number {
  const share = options.queue ? 1 : find === undefined && family !== 'zugzwangs' ? 1 / 4 : 1 / 64;
  return Math.min(share * solverMegabytes(options.memory), getHeapStatistics().heap_size_limit / MEGABYTE / 2);
}

async function openExecutor(question: Question, options: RunOptions): Promise<Executor> {
  if (options.queue) return (await import('./queue-client.js')).openQueue();
  const megabytes = solverMegabytes(options.memory) - tallyMegabytes(question, options);
  // A table is built on all the threads at once, and the next one rests on it.
  if (question.family === 'zugzwangs') return new Pool(1, { megabytes, threads: options.threads });
  const threads = Math.max(1, Math.min(options.threads, Math.floor(megabytes / LEAST_THREAD_MEGABYTES)));
  return new Pool(threads, { megabytes: megabytes / threads, threads: 1 });
}

async function countOn(executor: Executor, question: Question, shard: Shard): Promise<ShardResult> {
  const outcome = await executor.run({ kind: 'shard', question, shard });
  if (!('failure' in outcome)) return outcome;
  const { code, message, place } = outcome.failure;
  if (code === 'table-too-large') return { stopped: 'memory' };
  throw code === 'internal' ? new Error(message) : new ZugzwangError(code, message, place);
}

/** `checkpoint` is the file that is left to go on from, if one is. */
export async function runCensus(
  question: Question,
  options: RunOptions,
): Promise<{ census: Census; checkpoint?: string }> {
  const tally = new Tally(question);
  const progress = new ProgressLine();
  const signal = { aborted: false };
  const interrupt = (): void => {
    signal.aborted = true;
  };
  const budget = { seconds: options.time, megabytes: tallyMegabytes(question, options), signal };
  const meter = new Meter({ ...budget, onProgress: (step) => progress.show(step) });
  const executor = await openExecutor(question, options);
  let checkpoint: Checkpoint | undefined;
  process.once('SIGINT', interrupt);
  try {
    const path = options.checkpoint ?? defaultCheckpoint(question);
    if (path !== false) checkpoint = await Checkpoint.open(path, tally);
    const runner = { width: executor.width, count: (shard: Shard) => countOn(executor, question, shard) };
    const census = await fillTally(tally, runner, meter, (part) => checkpoint?.add(part));
    if (census.status === 'unknown' || options.checkpoint !== undefined)
      return { census, checkpoint: checkpoint?.path };
    checkpoint?.close();
    checkpoint?.remove();
    return { census };
  } finally {
    process.off('SIGINT', interrupt);
    progress.clear();
    checkpoint?.close();
    await executor.close();
  }
}
