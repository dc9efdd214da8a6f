import { type ResourceLimits, Worker } from 'node:worker_threads';
import { DEFAULT_MEGABYTES } from '../base/budget.js';
import type { Event, Request } from './answer.js';
import { describeFailure, EXIT } from './failure.js';

/** Proof searches recurse once a ply, and some games are very long. */
export const STACK_MEGABYTES = 256;
const LEAST_HEAP_MEGABYTES = 256;

export function threadLimits(megabytes = DEFAULT_MEGABYTES): ResourceLimits {
  return { stackSizeMb: STACK_MEGABYTES, maxOldGenerationSizeMb: Math.max(LEAST_HEAP_MEGABYTES, megabytes) };
}

export function crashEvent(error: NodeJS.ErrnoException, { options }: Pick<Request, 'options'>): Event {
  if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') return { type: 'failed', failure: describeFailure(error) };
  const text = `Unknown: the memory budget of ${options.memory} MB ran out. Raise it with --memory.`;
  const output = options.json ? JSON.stringify({ status: 'unknown', stopped: 'memory' }) : text;
  return { type: 'answered', output, exit: EXIT.unknown };
}

/** Runs requests one after another on a worker. The first Ctrl-C asks the solver for what it knows; a second quits. */
export class SolverThread {
  private readonly stop = new Int32Array(new SharedArrayBuffer(4));
  private worker: Worker | undefined;

  get interrupted(): boolean {
    return Atomics.load(this.stop, 0) !== 0;
  }

  async respond(request: Request, emit: (event: Event) => void): Promise<void> {
    this.worker ??= new Worker(new URL('./solver-worker.js', import.meta.url), {
      workerData: this.stop,
      resourceLimits: threadLimits(request.options.memory),
    });
    const worker = this.worker;
    const interrupt = (): void => void Atomics.store(this.stop, 0, 1);
    process.once('SIGINT', interrupt);
    const last = await new Promise<Event>((resolve) => {
      worker.on('message', (event: Event) =>
        (event.type === 'answered' || event.type === 'failed' ? resolve : emit)(event),
      );
      worker.on('error', (error: Error) => {
        this.worker = undefined;
        resolve(crashEvent(error, request));
      });
      worker.postMessage(request);
    });
    process.off('SIGINT', interrupt);
    worker.removeAllListeners('message').removeAllListeners('error');
    emit(last);
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }
}
