// Connects a UCI session to standard input and output, and to the thread that searches for it.

import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { Report } from '../uci/info.js';
import { type Job, type Searcher, Session } from '../uci/session.js';
import type { Defaults } from '../uci/settings.js';
import { readLines } from './input.js';
import { STACK_MEGABYTES } from './solver-thread.js';
import type { Message, Task } from './uci-worker.js';

class SearchThread implements Searcher {
  private readonly stopped = new Int32Array(new SharedArrayBuffer(4));
  private readonly open = new Map<number, { onReport(report: Report): void; onEnd(fault?: string): void }>();
  private lastId = 0;
  private game = 0;
  /** Started at once, so that it has loaded by the first `go`. */
  private worker: Worker | undefined = this.startWorker();

  private startWorker(): Worker {
    const options = { workerData: this.stopped, resourceLimits: { stackSizeMb: STACK_MEGABYTES } };
    return new Worker(new URL('./uci-worker.js', import.meta.url), options)
      .on('message', ({ id, report, fault }: Message) => {
        if (report) this.open.get(id)?.onReport(report);
        else this.end(id, fault);
      })
      .on('error', ({ message }: Error) => {
        this.worker = undefined;
        for (const id of [...this.open.keys()]) this.end(id, message);
      });
  }

  private end(id: number, fault?: string): void {
    const listener = this.open.get(id);
    this.open.delete(id);
    listener?.onEnd(fault);
  }

  start(job: Job, onReport: (report: Report) => void, onEnd: (fault?: string) => void): void {
    const task: Task = { id: ++this.lastId, job, game: this.game, sent: Date.now() };
    this.open.set(task.id, { onReport, onEnd });
    this.worker ??= this.startWorker();
    this.worker.postMessage(task);
  }

  stop(): void {
    Atomics.store(this.stopped, 0, this.lastId);
  }

  forget(): void {
    this.game++;
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }
}

/** Speaks UCI until `quit` or the end of the input. */
export async function runEngine(defaults: Omit<Defaults, 'version'>): Promise<void> {
  const { version } = createRequire(import.meta.url)('../../package.json');
  const thread = new SearchThread();
  const session = new Session(thread, (line) => console.log(line), { ...defaults, version });
  try {
    for await (const line of readLines('-')) if (!session.receive(line)) break;
  } finally {
    await session.close();
    await thread.close();
  }
}
