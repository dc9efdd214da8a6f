// The thread on which solvers run. The main thread stays free to hear Ctrl-C, and raises a shared flag.
import { parentPort, workerData } from 'node:worker_threads';
import { type Request, respond } from './answer.js';

const stop = workerData as Int32Array;
const signal = {
  get aborted(): boolean {
    return Atomics.load(stop, 0) !== 0;
  },
};

parentPort?.on('message', (request: Request) => respond(request, signal, (event) => parentPort?.postMessage(event)));
