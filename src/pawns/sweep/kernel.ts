// The kernel of kernels/sweep with its memory and threads. A job goes through queues of slices, a layer at a time.
import { startWorker } from '#start-worker';
import { MEGABYTE, MOST_KERNEL_BYTES, PAGE_BYTES } from '../../base/bytes.js';
import { compileKernel, reserve } from '../../base/kernel.js';
import { type TaskKernel, ThreadPool } from '../../base/thread-pool.js';

/** White's pawns, Black's pawns, and the tag that kernels/sweep/key.ts describes. */
export type Key = readonly [white: bigint, black: bigint, tag: number];
/** A slice's key, the side to move (0 for White), the square of the free piece and that of Black's king. */
export type Cell = readonly [...key: Key, turn: number, row: number, column: number];

interface Exports extends TaskKernel {
  readonly memory: WebAssembly.Memory;
  readonly replies: WebAssembly.Global;
  readonly record: WebAssembly.Global;
  readonly RECORD_BYTES: WebAssembly.Global;
  reset(): void;
  provedBytes(goals: number): number;
  recordNext(after: number, goals: number): number;
  restoreRecord(): void;
  growTable(): void;
  startJob(stage: number): void;
  nextBatch(most: number): number;
  offer(...root: [...key: Key, width: number]): void;
  offerQueenAgainstRunners(goal: number, squares: bigint): void;
  wantCell(...cell: Cell): void;
  wantHopeful(...key: Key): number;
  isHopeful(...cell: Cell): number;
  provedCells(...slice: [...key: Key, turn: number]): number;
  findLayers(...row: [...key: Key, row: number]): number;
  listChoices(...layer: [...key: Key, row: number, rank: number]): number;
}

/** The 32-bit words of `Control` in kernels/sweep/layout.ts. */
const CONTROL = {
  start: 256,
  top: 0,
  nodes: 1,
  stage: 4,
  boldest: 6,
  hints: 8,
  visits: 12,
  listed: 13,
  isBroken: 14,
  isAlone: 15,
  aloneUpTo: 16,
} as const;
const [BATCH_NODES, NODES_A_TASK, MOST_THREADS, THREAD_AREA_BYTES] = [2048, 8, 16, 2 ** 20];
const POSSIBLE = 2;
/** No batch takes more: each of its 2,048 slices may make 64 others and want cells of them. Untouched pages cost nothing. */
const HEADROOM = 128 * MEGABYTE;
/** What a worker may add by itself. The memory for it is reserved beforehand. */
const MOST_BYTES_ALONE = 128 * MEGABYTE;
/** Waking another thread costs more than a smaller batch. */
const LEAST_SHARED_NODES = 24;

/** The stage of kernels/sweep/jobs.ts with which each starts. */
const JOBS = { sweep: 1, proof: 2, sweepAgain: 3 } as const;

export class SweepKernel {
  private pool: ThreadPool | undefined;
  private threads = 1;
  private isHandedOver = false;

  private constructor(
    private instance: Exports,
    private readonly module: WebAssembly.Module,
    private memory: WebAssembly.Memory,
    /** What its memory can hold. */
    readonly mostBytes: number,
    private readonly isShared: boolean,
  ) {
    reserve(memory, MOST_THREADS * THREAD_AREA_BYTES + 2 * MEGABYTE);
    instance.reset();
  }

  static async open(bytes: number, threads: number): Promise<SweepKernel> {
    const mostBytes = Math.min(bytes, MOST_KERNEL_BYTES - 2 * HEADROOM);
    const isShared = threads > 1 && startWorker !== undefined;
    const module = await compileKernel(isShared ? 'sweep-threads' : 'sweep');
    const pages = HEADROOM / PAGE_BYTES;
    const memory = isShared ? new WebAssembly.Memory({ initial: pages, maximum: 2 ** 16, shared: true }) : undefined;
    const exports = (await WebAssembly.instantiate(module, memory && { env: { memory } }))
      .exports as unknown as Exports;
    return new SweepKernel(exports, module, memory ?? exports.memory, mostBytes, isShared);
  }

  /** @internal Whoever calls the kernel has it to itself. */
  get exports(): Exports {
    this.takeBack();
    return this.instance;
  }

  private get control(): Uint32Array {
    return new Uint32Array(this.memory.buffer, 4 * CONTROL.start, CONTROL.aloneUpTo + 1);
  }

  /** Of the threads' areas, only those in use are ever touched. */
  get bytes(): number {
    return this.control[CONTROL.top] - (MOST_THREADS - this.threads) * THREAD_AREA_BYTES;
  }

  get slices(): number {
    return this.control[CONTROL.nodes];
  }

  /** The slices that the jobs have worked on. */
  get visits(): number {
    return this.control[CONTROL.visits];
  }

  /** By the last sweep. */
  get listed(): number {
    return this.control[CONTROL.listed];
  }

  /** Whether the last proof gave up its plan. */
  get isBroken(): boolean {
    return this.control[CONTROL.isBroken] !== 0;
  }

  get hasWorker(): boolean {
    return this.pool !== undefined;
  }

  get isBold(): boolean {
    return this.control[CONTROL.boldest] === POSSIBLE;
  }

  /** From now on, plans may count on races that the cautious guess takes as lost. */
  embolden(): void {
    this.control[CONTROL.boldest] = POSSIBLE;
  }

  /** Makes the pushes from these squares free for a side, as the slices show them. */
  hint(side: number, squares: bigint): void {
    new BigUint64Array(this.memory.buffer, 4 * (CONTROL.start + CONTROL.hints), 2)[side] |= squares;
  }

  /** The rows of a slice's proved cells. They are valid until the next call. */
  provedRows(...slice: [...key: Key, turn: number]): BigUint64Array {
    const rows = this.exports.provedCells(...slice);
    return new BigUint64Array(this.memory.buffer, rows, 64);
  }

  isProved([white, black, tag, turn, row, column]: Cell): boolean {
    return ((this.provedRows(white, black, tag, turn)[row] >> BigInt(column)) & 1n) === 1n;
  }

  /** The answer of the last call that gave `count`: ranks or moves, each with its squares of the other king. */
  replies(count: number): [value: number, squares: bigint][] {
    const words = new BigUint64Array(this.memory.buffer, this.exports.replies.value, 2 * count);
    return Array.from({ length: count }, (_, index) => [Number(words[2 * index]), words[2 * index + 1]]);
  }

  /** The threads run until `release`. */
  useThreads(threads: number): void {
    if (this.pool || !this.isShared || !startWorker || threads < 2) return;
    this.threads = Math.min(threads, MOST_THREADS);
    this.pool = new ThreadPool(startWorker, this.module, this.memory, this.threads);
  }

  async release(): Promise<void> {
    this.takeBack();
    await this.pool?.close();
    this.pool = undefined;
  }

  /**
   * Goes on in a new memory, without the job in hand and with nothing but what is proved of some goals, given as tags.
   * The old memory is then free for other methods. Returns false, and does nothing, if those proofs exceed `mostBytes`.
   */
  async keepOnly(goals: Iterable<number>, mostBytes: number): Promise<boolean> {
    await this.release();
    const { instance } = this;
    const bits = [...goals].reduce((all, goal) => all | (1 << goal), 0);
    if (instance.provedBytes(bits) > mostBytes) return false;
    const next = await SweepKernel.open(this.mostBytes, this.isShared ? MOST_THREADS : 1);
    const record = new Uint8Array(this.memory.buffer, instance.record.value, instance.RECORD_BYTES.value);
    for (let node = instance.recordNext(0, bits); node !== 0; node = instance.recordNext(node, bits)) {
      if (next.slices % BATCH_NODES === 0) next.makeRoom();
      new Uint8Array(next.memory.buffer, next.instance.record.value).set(record);
      next.instance.restoreRecord();
    }
    [this.instance, this.memory, this.threads] = [next.instance, next.memory, 1];
    return true;
  }

  /** Makes room for the next batch, or for a call that makes slices. */
  makeRoom(): void {
    const { exports } = this;
    const needed = this.control[CONTROL.top] + HEADROOM;
    if (needed > this.memory.buffer.byteLength) reserve(this.memory, needed + HEADROOM / 4);
    exports.growTable();
  }

  start(job: keyof typeof JOBS): void {
    this.exports.startJob(JOBS[job]);
  }

  /** Works through the job's next batch. Returns false if the job is done. */
  step(): boolean {
    this.makeRoom();
    const { exports } = this;
    const size = exports.nextBatch(BATCH_NODES);
    const tasks = Math.ceil(size / NODES_A_TASK);
    if (this.pool && size >= LEAST_SHARED_NODES) this.pool.run(exports, tasks, () => false);
    else for (let task = 0; task < tasks; task++) exports.runTask(task, 0);
    return size > 0;
  }

  /** Whether the last job is done. */
  get isIdle(): boolean {
    return this.control[CONTROL.stage] === 0;
  }

  /** Has a worker go on with the job, within this much memory, until the kernel is next called. */
  handOver(bytes: number): void {
    if (!this.pool) return;
    this.takeBack();
    const top = this.control[CONTROL.top];
    const upTo = top + Math.max(0, Math.min(MOST_BYTES_ALONE, bytes - this.bytes));
    reserve(this.memory, upTo + HEADROOM);
    this.control.set([1, upTo], CONTROL.isAlone);
    this.pool.offer(1);
    this.isHandedOver = true;
  }

  private takeBack(): void {
    if (!this.isHandedOver) return;
    this.isHandedOver = false;
    Atomics.store(this.control, CONTROL.aloneUpTo, 0);
    this.pool?.withdraw(1);
    this.control[CONTROL.isAlone] = 0;
  }
}
