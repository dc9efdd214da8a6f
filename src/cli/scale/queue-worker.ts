// Takes jobs from the queue until it is stopped. They run on a pool's threads, which leaves this one free to renew
// their locks; the job of a worker that dies loses its lock, and another worker takes it.
import { readJob } from './job-schema.js';
import { Pool } from './pool.js';
import { connect, QUEUE_NAME, VERSION } from './server.js';

const LOCK_MS = 6000;
const LOOK_FOR_LOST_JOBS_MS = 1500;
/** Only a job that kills every worker that takes it should get this far. */
const MOST_LOSSES = 50;

/** It ends only by throwing, when the server refuses the password. */
export async function serveQueue(threads: number, megabytes: number, say: (line: string) => void): Promise<never> {
  const { bullmq, connection, name, explain } = await connect();
  const pool = new Pool(threads, { megabytes, threads: 1 });
  let said = '';
  const sayOnce = (line: string): void => {
    if (line !== said) say(line);
    said = line;
  };
  const worker = new bullmq.Worker(
    QUEUE_NAME,
    async ({ data }) => {
      const task = readJob(data, VERSION);
      if (typeof task !== 'string') return pool.run(task);
      sayOnce(task);
      throw new bullmq.UnrecoverableError(task);
    },
    {
      connection,
      concurrency: threads,
      lockDuration: LOCK_MS,
      lockRenewTime: LOCK_MS / 3,
      stalledInterval: LOOK_FOR_LOST_JOBS_MS,
      maxStalledCount: MOST_LOSSES,
      runRetryDelay: LOOK_FOR_LOST_JOBS_MS,
    },
  );
  const ready = `zugzwang ${VERSION} takes jobs from ${name}, ${threads} at a time.`;
  worker.once('ready', () => sayOnce(ready));
  connection.on('ready', () => sayOnce(ready));
  connection.on('reconnecting', () => sayOnce(`The server at ${name} is gone: waiting for it.`));
  return new Promise((_, reject) => {
    // What else comes here is a lost connection or a lost lock, and the job is then done again.
    worker.on('error', (error) => {
      const explained = explain(error);
      if (explained.code === 'queue-password') reject(explained);
      else if (explained.code === 'queue-server') sayOnce(explained.message);
    });
  });
}
