import { Worker } from 'node:worker_threads';
import type { StartHelper } from './crew.js';

export const startWorker: StartHelper = (workerData) => {
  // This path leads to the same file from src/ and from dist/.
  const worker = new Worker(new URL('../../dist/base/helper.node.js', import.meta.url), {
    workerData,
    execArgv: [],
  });
  // A helper that cannot start has taken no task, and the other threads do its share.
  worker.on('error', () => {}).unref();
  return () => worker.terminate();
};
