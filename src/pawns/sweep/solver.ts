// Proves pawn endings on 8x8. It sweeps the pawn structures with each promotion valued by a guess, plans a strategy inside
// what the sweep takes as won, repairs the plan where a guess fails, and then proves the plan's slices from the bottom up.
import { play } from '../../chess/rules.js';
import { type Color, type Move, PAWN, type Position, roleOf } from '../../chess/types.js';
import type { Goal } from '../../king-sets/strategy.js';
import { BLACK, cellsOf, TAG, turned } from './cells.js';
import type { Cell, SweepKernel } from './kernel.js';

/** The width of the sweep, as in kernels/sweep/sweep.ts: level by level, and in frugal work on a large question. */
const WIDTHS = [1, 2, 99];
const NARROW = 0;
/** How much larger than each level's sweep the next tends to be. */
const GROWTHS = [3, 1.7, 1];
const GROWTH_AFTER_NARROW = 4;
/** Of the memory that is left, for each level. The last seldom proves a real ending that the others do not. */
const SHARES = [1, 1, 0.35];
/** A last sweep of at most so many slices leaves out no structure, which the kernel reads from this width. */
const UNCUT = { slices: 40_000, width: 200 };
const FEW_STRUCTURES = 2000;
/** By level: the most slices that a light sweep is expected to have for each of its questions. The first guess tends to be far too low. */
const LIGHT_SLICES = [25_000, 100_000, 100_000];
/** A swept slice, with its share of the plans. */
const BYTES_A_SLICE = 650;
/** The slices that the guesses are taken from. */
const SLICES_OF_THE_GUESSES = 15_000;
/** Below this, starting a thread takes longer than the work. */
const LEAST_SHARED_VISITS = 10_000;
const FILE_A = 0x0101010101010101n;

/** Whether one side reaches one goal, in one position or wherever the kings stand. */
export class Question {
  /** How many of the levels have been swept for it. */
  level = 0;
  /** How many levels have been swept for a position before it, and so cost next to nothing. */
  sharedLevels = 0;
  /** Whether it has had a narrow sweep, and whether the kernel still has that. */
  narrowSweep: 'kept' | 'forgotten' | undefined;
  /** Of its next sweep. */
  expectedSlices: number;
  /** Whether its sweeps cost next to nothing. */
  readonly isSmall: boolean;
  isProved = false;
  hasFailed = false;
  /** The play that is expected from the position. Its pushes are tried first. */
  line: readonly Move[] = [];

  constructor(
    readonly position: Position,
    readonly side: Color,
    readonly cell: Cell,
    readonly isForAllKings: boolean,
  ) {
    const squares = (pawns: bigint): number[] => [...Array(64).keys()].filter((at) => (pawns >> BigInt(at)) & 1n);
    // Black's pawns may stand anywhere on their way or be gone, and any of White's may be gone.
    const structures = squares(cell[1]).reduce((count, at) => count * ((at >> 3) + 1), 2 ** squares(cell[0]).length);
    this.expectedSlices = structures;
    this.isSmall = structures < FEW_STRUCTURES;
    // With a queen on the board there is nothing to sweep.
    if ((cell[2] & TAG.form) === TAG.queenIsFree) this.level = WIDTHS.length - 1;
  }

  /** The slices that its next sweep is expected to add. */
  get newSlices(): number {
    return this.level < this.sharedLevels ? 0 : this.expectedSlices;
  }

  get isSweptWhole(): boolean {
    return this.level === WIDTHS.length;
  }
}

/** What one call of `work` may use. */
export interface Limits {
  /** It pauses once this is true. */
  isOver(): boolean;
  readonly bytes: number;
  /** It starts no sweep that is expected to be larger. */
  readonly slices: number;
  readonly threads: number;
  /** A large question gets only a narrow sweep. */
  readonly isFrugal?: boolean;
  /** It starts only what should take under a second for each question. */
  readonly isLight?: boolean;
  /** The guesses get bolder only after a sweep of fewer slices. No limit by default. */
  readonly boldSlices?: number;
}

function filesOf(pawns: bigint): bigint {
  let files = 0n;
  for (let rest = pawns; rest > 0n; rest >>= 8n) files |= rest & 0xffn;
  return files;
}

/** Where two of Black's pawns may come to run together. */
function squaresOfRunners([white, black]: Cell): bigint {
  const [own, other] = [filesOf(white), filesOf(black)];
  return other & (other - 1n) ? (other | (((other << 1n) | (other >> 1n)) & own)) * FILE_A : 0n;
}

/** The squares from which the question's side pushes a pawn in its expected line. */
function pushesIn({ position, side, line }: Question): bigint {
  let [squares, now] = [0n, position];
  for (const move of line) {
    const isPush = now.turn === side && roleOf(now.board[move.from]) === PAWN && (move.to - move.from) % 8 === 0;
    if (isPush) squares |= 1n << BigInt(turned(move.from, side));
    now = play(now, move);
  }
  return squares;
}

/** Those that share a question's sweep. The positions after the moves of one have most of their structures in common. */
function alike({ level, cell }: Question, among: readonly Question[]): Question[] {
  return among.filter((other) => other.level === level && !((other.cell[2] ^ cell[2]) & TAG.goal));
}

/** Ends a job that the kernel has finished. */
type Job = () => void;

export class SweepSolver {
  /** Whether only `boldSlices` ended the last work. */
  hasPutOffBoldPlans = false;
  private questions = new Map<string, Question>();
  /** The sweep or the plan in hand. It is finished before another starts, since they share the kernel's queues. */
  private job: Job | undefined;
  /** The goals, as bits of a tag, whose first guesses have been made. */
  private readonly guessed = new Set<number>();

  constructor(readonly kernel: SweepKernel) {}

  /** Undefined if no slice holds such a position. */
  ask(position: Position, side: Color, goal: Goal, isForAllKings = false): Question | undefined {
    const cell = cellsOf(position, side, goal).at(-1);
    // Without a queen, White has to take Black's piece at once.
    if (!cell || (cell[2] & TAG.piece && !(cell[2] & TAG.form) && cell[3] === BLACK)) return undefined;
    const key = cell.slice(0, isForAllKings ? 3 : undefined).join();
    if (!this.questions.has(key)) this.questions.set(key, new Question(position, side, cell, isForAllKings));
    return this.questions.get(key);
  }

  /** Works on the questions. Returns whether more work within these limits could answer one. */
  work(questions: readonly Question[], limits: Limits): boolean {
    const { kernel } = this;
    this.hasPutOffBoldPlans = false;
    while (kernel.bytes < Math.min(limits.bytes, kernel.mostBytes)) {
      if (kernel.isIdle) {
        kernel.makeRoom();
        this.job?.();
        this.job = this.nextJob(questions, limits);
      }
      if (!this.job) return false;
      if (limits.isOver()) return true;
      if (kernel.visits > LEAST_SHARED_VISITS) kernel.useThreads(limits.threads);
      kernel.step();
    }
    return false;
  }

  /**
   * Forgets all but the proofs of some goals, given as tags, if a copy of those takes at most `mostBytes`. A narrow sweep that
   * has failed is not made again.
   */
  async keepOnly(goals: Iterable<number>, mostBytes: number): Promise<void> {
    const failed = [...this.questions].filter(([, it]) => it.narrowSweep && it.level === 0 && !this.isHopeful(it));
    if (!(await this.kernel.keepOnly(goals, mostBytes))) return;
    this.job = undefined;
    this.guessed.clear();
    this.questions = new Map(failed);
    for (const question of this.questions.values()) question.narrowSweep = 'forgotten';
  }

  /** Has a worker go on with the job in hand, if there is one, until the kernel is next called. */
  handOver({ bytes }: Limits): void {
    if (!this.kernel.isIdle) this.kernel.handOver(Math.min(bytes, this.kernel.mostBytes));
  }

  private isHopeful({ cell, level, narrowSweep, isForAllKings }: Question): boolean {
    if (isForAllKings) return level === WIDTHS.length;
    return (level > 0 || narrowSweep === 'kept') && this.kernel.exports.isHopeful(...cell) !== 0;
  }

  private nextJob(questions: readonly Question[], limits: Limits): Job | undefined {
    const { kernel } = this;
    for (const question of questions) question.isProved ||= !question.isForAllKings && kernel.isProved(question.cell);
    const open = [...new Set(questions)].filter(({ isProved, hasFailed }) => !isProved && !hasFailed);
    const hopeful = open.filter((question) => this.isHopeful(question));
    if (hopeful.length > 0) return this.prove(hopeful);
    const room = (Math.min(limits.bytes, kernel.mostBytes) - kernel.bytes) / BYTES_A_SLICE + kernel.slices / 2;
    const growing = open.filter(({ level, newSlices }) => level < WIDTHS.length && newSlices < SHARES[level] * room);
    const due = growing
      .filter((it) => it.newSlices + SLICES_OF_THE_GUESSES < limits.slices)
      .filter((it) => !limits.isFrugal || it.isSmall || (it.level === 0 && !it.narrowSweep))
      .filter((it) => !limits.isLight || it.newSlices < LIGHT_SLICES[it.level] * alike(it, open).length)
      .sort((a, b) => a.level - b.level);
    const [next] = due;
    if (next) return this.sweep(alike(next, due), limits.isFrugal && !next.isSmall);
    const isStuck = open.some((question) => question.level > 0 && !growing.includes(question));
    if (!isStuck || kernel.isBold) return undefined;
    this.hasPutOffBoldPlans = kernel.listed >= (limits.boldSlices ?? Number.POSITIVE_INFINITY);
    return this.hasPutOffBoldPlans ? undefined : this.embolden();
  }

  /** They have one goal. */
  private sweep(questions: readonly Question[], isNarrow = false): Job {
    const { kernel } = this;
    const hold = questions[0].cell[2] & TAG.hold;
    for (const { cell } of questions) kernel.exports.offerQueenAgainstRunners(hold, squaresOfRunners(cell));
    if (!this.guessed.has(hold)) {
      // These take a while, in which the estimate may settle on another side or line.
      kernel.start('sweep');
      return () => this.guessed.add(hold);
    }
    for (const question of questions) {
      const [white, black, tag] = question.cell;
      if ((tag & TAG.form) === TAG.queenIsFree) continue;
      const isUncut = question.level === WIDTHS.length - 1 && question.expectedSlices < UNCUT.slices;
      kernel.hint(Number(question.side === 'black'), pushesIn(question));
      kernel.exports.offer(white, black, tag, isNarrow ? NARROW : isUncut ? UNCUT.width : WIDTHS[question.level]);
    }
    kernel.start('sweep');
    return () => {
      for (const question of questions) {
        if (isNarrow) question.narrowSweep = 'kept';
        const growth = isNarrow ? GROWTH_AFTER_NARROW : GROWTHS[question.level++];
        question.expectedSlices = growth * (kernel.listed || question.expectedSlices);
      }
    };
  }

  private embolden(): Job {
    this.kernel.embolden();
    this.kernel.start('sweepAgain');
    return () => {};
  }

  private prove(questions: readonly Question[]): Job {
    const { kernel } = this;
    for (const question of questions) {
      const [white, black, tag] = question.cell;
      if (question.isForAllKings) question.isProved = !kernel.exports.wantHopeful(white, black, tag);
      else kernel.exports.wantCell(...question.cell);
    }
    kernel.start('proof');
    return () => {
      // A whole plan is a proof. Should one not be, trying it again would never end.
      for (const question of kernel.isBroken ? [] : questions) {
        if (question.isForAllKings) question.isProved = true;
        else question.hasFailed = this.isHopeful(question) && !kernel.isProved(question.cell);
      }
    };
  }
}
