// One instance of the kernel, set up for a board, with the memory and the threads that the budget allows.
import { startWorker } from '#start-worker';
import type { Meter } from '../base/budget.js';
import { MEGABYTE, MOST_KERNEL_BYTES, PAGE_BYTES } from '../base/bytes.js';
import { compileKernel, reserve } from '../base/kernel.js';
import { ThreadPool } from '../base/thread-pool.js';
import type { Size } from '../chess/types.js';
import { writeGeometry } from './geometry.js';
import { fieldIndex, JOB, type Kernel } from './kernel.js';
import { layOutBoard, usefulThreads, workingBytes } from './layout.js';
import { extentOf, type Outline } from './slice.js';

const MOST_PAGES = 2 ** 16;
/** What a thread takes before it has done anything. */
const THREAD_BYTES = 12 * MEGABYTE;
const PHASE_INDEX = fieldIndex(JOB, 'phase');
/** Smaller tasks take less time than a look at the clock is worth. */
const LEAST_TIMED_WORDS = 4096;

/** The memory for solving some slices on a number of threads: what is expected, and the most that may be asked for. */
export type Demand = (threads: number) => { readonly expected: number; readonly most: number };

function demandOfCells(outlines: readonly Outline[]): Demand {
  return (threads) => ({ expected: workingBytes(outlines, 1, threads), most: workingBytes(outlines, 2, threads) });
}

function threadsWithin(outlines: readonly Outline[], demand: Demand, meter: Meter, bytes: number): number {
  const useful = outlines.map((outline) => Math.min(usefulThreads(outline, meter.threads), extentOf(outline).groups));
  let threads = Math.max(...useful);
  while (threads > 1 && demand(threads).expected + (threads - 1) * THREAD_BYTES > bytes) threads--;
  return threads;
}

/** Where slices are solved, one after another. */
export class Workspace {
  numbers = new Uint32Array(0);
  bytes = new Uint8Array(0);

  private constructor(
    readonly kernel: Kernel,
    private readonly memory: WebAssembly.Memory,
    private readonly pool: ThreadPool | undefined,
    readonly threads: number,
    readonly size: Size,
  ) {
    this.reserve(layOutBoard(size).end);
    kernel.fillByteTables();
    writeGeometry(memory.buffer, size);
  }

  /** A workspace for slices of these outlines, all on one board, that stays within `bytes` if one thread can. */
  static async open(
    outlines: readonly Outline[],
    meter: Meter,
    bytes: number,
    demand = demandOfCells(outlines),
  ): Promise<Workspace> {
    const threads = threadsWithin(outlines, demand, meter, Math.min(bytes, MOST_KERNEL_BYTES));
    if (!startWorker || threads === 1) {
      const kernel = (await WebAssembly.instantiate(await compileKernel('tablebase'))).exports as unknown as Kernel;
      return new Workspace(kernel, kernel.memory, undefined, 1, outlines[0]);
    }
    // Running threads learn late that a memory has grown, so it starts large enough. Untouched pages cost nothing.
    const initial = Math.ceil(Math.min(MOST_KERNEL_BYTES, demand(threads).most) / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial, maximum: MOST_PAGES, shared: true });
    const module = await compileKernel('tablebase-threads');
    const pool = new ThreadPool(startWorker, module, memory, threads);
    const kernel = (await WebAssembly.instantiate(module, { env: { memory } })).exports as unknown as Kernel;
    return new Workspace(kernel, memory, pool, threads, outlines[0]);
  }

  /** @internal A workspace on one thread, made at once. Browsers allow that only in a worker. */
  static openNow(module: WebAssembly.Module, size: Size): Workspace {
    const kernel = new WebAssembly.Instance(module).exports as unknown as Kernel;
    return new Workspace(kernel, kernel.memory, undefined, 1, size);
  }

  reserve(bytes: number): void {
    if (bytes <= this.bytes.length) return;
    reserve(this.memory, bytes);
    this.numbers = new Uint32Array(this.memory.buffer);
    this.bytes = new Uint8Array(this.memory.buffer);
  }

  /** Runs the tasks of one phase on a slice. Returns false if the budget ended, perhaps before they were all done. */
  run(outline: Outline, phase: number, tasks: number, meter: Meter): boolean {
    this.numbers[PHASE_INDEX] = phase;
    if (this.pool && usefulThreads(outline, this.threads) > 1) this.pool.run(this.kernel, tasks, () => meter.spent());
    else {
      const timed = extentOf(outline).words >= tasks * LEAST_TIMED_WORDS;
      for (let task = 0; task < tasks && !(timed && meter.spent()); task++) this.kernel.runTask(task, 0);
    }
    return !meter.spent();
  }

  async close(): Promise<void> {
    await this.pool?.close();
  }
}
