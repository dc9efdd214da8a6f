// Runs tasks on a fixed number of threads, in the order in which they come. A thread starts when it is first needed.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { describeFailure } from '../failure.js';
import { crashEvent, threadLimits } from '../solver-thread.js';
import type { Allowance, Executor, Outcome, Task } from './task.js';

interface Seat {
  worker?: Worker;
}

export class Pool implements Executor {
  readonly width: number;
  private readonly seats: readonly Seat[];
  private readonly free: Seat[];
  private readonly waiting: ((seat: Seat) => void)[] = [];

  constructor(
    threads: number,
    private readonly allowance: Allowance,
  ) {
    // A thread's next task is ready while its last result is being added up.
    this.width = 2 * threads;
    this.seats = Array.from({ length: threads }, () => ({}));
    this.free = [...this.seats];
  }

  async run<Kind extends Task>(task: Kind): Promise<Outcome<Kind>> {
    const seat = this.free.pop() ?? (await new Promise<Seat>((resolve) => this.waiting.push(resolve)));
    try {
      seat.worker ??= new Worker(new URL('./task-thread.js', import.meta.url), {
        workerData: this.allowance,
        resourceLimits: threadLimits(this.allowance.megabytes),
      });
      seat.worker.postMessage(task);
      return (await once(seat.worker, 'message'))[0];
    } catch (error) {
      seat.worker = undefined;
      return this.crashed(task, error as NodeJS.ErrnoException) as Outcome<Kind>;
    } finally {
      const next = this.waiting.shift();
      if (next) next(seat);
      else this.free.push(seat);
    }
  }

  private crashed(task: Task, error: NodeJS.ErrnoException): Outcome<Task> {
    if (task.kind === 'line') {
      return [
        crashEvent(error, { options: { json: task.flags.includes('--json'), memory: this.allowance.megabytes } }),
      ];
    }
    return error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? { stopped: 'memory' } : { failure: describeFailure(error) };
  }

  async close(): Promise<void> {
    this.waiting.length = 0;
    await Promise.all(this.seats.map(({ worker }) => worker?.terminate()));
  }
}
