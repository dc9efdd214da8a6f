import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { describeFailure, EXIT } from '../failure.js';
import { MOST_THREADS, wholeNumber } from '../options.js';
import { addQueueOption } from '../scale/address.js';

export const summary = 'take census shards and batch lines from a queue, until it is stopped';

const DEFAULT_MEGABYTES = 2048;

export function register(command: Command): void {
  addQueueOption(command, 'take jobs')
    .option('--threads <n>', 'jobs to run at once', wholeNumber(1, MOST_THREADS), availableParallelism())
    .option('--memory <MB>', 'the most memory that one job may use', wholeNumber(1), DEFAULT_MEGABYTES)
    .action(run);
}

async function run({ threads, memory }: { threads: number; memory: number }): Promise<void> {
  // Jobs can be done twice, so there is nothing to finish first.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(EXIT.answered));
  const { serveQueue } = await import('../scale/queue-worker.js');
  const { message, exit } = await serveQueue(threads, memory, console.error).catch(describeFailure);
  console.error(message);
  process.exit(exit);
}
