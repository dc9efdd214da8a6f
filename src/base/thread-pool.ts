// Shares the tasks of a phase among threads. Each takes the next task from a counter until none is left, so a worker
// that starts late, or never, only makes the work slower. The caller counts down from the last task and the workers up from
// the first, so that from phase to phase a task mostly stays with the core that has its data.
import { PAGE_BYTES } from './bytes.js';

/** A kernel on shared memory whose work comes in numbered tasks. */
export interface TaskKernel {
  runTask(task: number, thread: number): void;
}

/** The counters: how many tasks nobody has taken, the workers' next, how many are done, any failure, and the memory's pages. */
const LEFT = 0;
const NEXT = 1;
const DONE = 16;
const FAILED = 17;
const PAGES = 32;
/** Phases follow each other faster than a sleeping thread wakes, so a thread looks this often before it sleeps. */
const SPINS = 20_000;

/** All that a worker is sent. */
interface WorkerData {
  /** @internal Node's own types lack WebAssembly, so the shipped declarations do not name it. */
  readonly module: WebAssembly.Module;
  /** @internal */
  readonly memory: WebAssembly.Memory;
  readonly counters: Int32Array;
  readonly thread: number;
}

/** Starts a thread that calls `runTasks`, and returns the way to end it. */
export type StartWorker = (data: WorkerData) => () => Promise<unknown>;

/** Returns false if none is left. */
function takeTask(counters: Int32Array): boolean {
  for (let left = Atomics.load(counters, LEFT); left > 0; left = Atomics.load(counters, LEFT)) {
    if (Atomics.compareExchange(counters, LEFT, left, left - 1) === left) return true;
  }
  return false;
}

function waitWhile(counters: Int32Array, counter: number, value: number): void {
  for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(counters, counter) !== value) return;
  Atomics.wait(counters, counter, value);
}

export function runTasks(data: WorkerData): never {
  const { module, memory, counters, thread } = data;
  // A kernel that polls its host learns of the budget from the first thread.
  const host = { spent: () => false, line: () => false };
  const kernel = new WebAssembly.Instance(module, { env: { memory }, host }).exports as unknown as TaskKernel;
  for (let pages = 0; ; ) {
    if (!takeTask(counters)) {
      waitWhile(counters, LEFT, 0);
      continue;
    }
    try {
      // A running thread learns late that another has grown the memory, unless it asks.
      if (pages < Atomics.load(counters, PAGES)) pages = memory.grow(0);
      kernel.runTask(Atomics.add(counters, NEXT, 1), thread);
    } catch {
      Atomics.store(counters, FAILED, 1);
    }
    Atomics.add(counters, DONE, 1);
    Atomics.notify(counters, DONE);
  }
}

export class ThreadPool {
  private readonly counters = new Int32Array(new SharedArrayBuffer(4 * (PAGES + 1)));
  private readonly closers: (() => Promise<unknown>)[];
  private readonly memory: WebAssembly.Memory;

  /** @internal */
  constructor(start: StartWorker, module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number) {
    const { counters } = this;
    this.memory = memory;
    this.closers = Array.from({ length: threads - 1 }, (_, index) =>
      start({ module, memory, counters, thread: index + 1 }),
    );
  }

  /** Works through a phase with the workers, or through a part of it if `stop` says so. */
  run(kernel: TaskKernel, tasks: number, stop: () => boolean): void {
    const { counters } = this;
    let expected = tasks;
    this.offer(tasks);
    for (let task = tasks - 1; takeTask(counters); task--) {
      kernel.runTask(task, 0);
      expected--;
      if (stop()) expected -= Atomics.exchange(counters, LEFT, 0);
    }
    this.waitFor(expected);
  }

  /** Hands out tasks. The caller may do something else until it calls `withdraw`. */
  offer(tasks: number): void {
    const { counters } = this;
    Atomics.store(counters, PAGES, this.memory.buffer.byteLength / PAGE_BYTES);
    Atomics.store(counters, DONE, 0);
    Atomics.store(counters, NEXT, 0);
    Atomics.store(counters, LEFT, tasks);
    Atomics.notify(counters, LEFT);
  }

  /** Takes back those of the offered tasks that no worker has taken, and waits for the others. */
  withdraw(tasks: number): void {
    this.waitFor(tasks - Atomics.exchange(this.counters, LEFT, 0));
  }

  private waitFor(expected: number): void {
    const { counters } = this;
    for (let done = Atomics.load(counters, DONE); done < expected; done = Atomics.load(counters, DONE)) {
      waitWhile(counters, DONE, done);
    }
    if (Atomics.load(counters, FAILED)) throw new Error('A kernel failed on a worker thread.');
  }

  async close(): Promise<void> {
    await Promise.all(this.closers.map((close) => close()));
  }
}
