// The sweep as a proof, and at the leaves of the guided search.
import type { Meter } from '../../base/budget.js';
import { COLORS, type Color, type Move, opposite, type Position } from '../../chess/types.js';
import type { SetStrategy } from '../../king-sets/strategy.js';
import type { ProvedKings } from '../../pawns/king-map.js';
import { GOALS } from '../../pawns/proof/question.js';
import { cellsOf, goalTag, TAG, turned } from '../../pawns/sweep/cells.js';
import { SweepKernel } from '../../pawns/sweep/kernel.js';
import { type Limits, type Question, SweepSolver } from '../../pawns/sweep/solver.js';
import { SweepStrategy } from '../../pawns/sweep/strategy.js';
import type { Goal, Proof } from '../proof.js';
import type { Context } from './context.js';

/** Of the memory that the other methods have left. */
const MEMORY_SHARE = 0.85;
/** Of all memory. A sweep that has failed keeps its guesses for the guided search only if they take less. */
const MOST_KEPT = 0.3;
/** Of all memory, while it serves the guided search, whose tables need the rest. */
const MOST_FOR_LEAVES = 0.52;
/** Of the free memory. The old kernel is freed only some time after its proofs are copied. */
const SHARE_FOR_A_COPY = 0.7;
/** On one thread, with the time for its proof. */
const SLICES_A_SECOND = 150_000;
const BOLD_SLICES_A_SECOND = 15_000;
/** The slices still to be worked on, for each that is expected: before the first sweep, whose guess is low, and after it. */
const WORK_AHEAD = [10, 1.5];

/** About what the next levels of some questions take, with their plans. They share most of their slices. */
export function secondsToSweep(questions: readonly Question[]): number {
  const slicesOf = ({ level, expectedSlices }: Question): number => expectedSlices * WORK_AHEAD[level === 0 ? 0 : 1];
  return Math.max(0, ...questions.map(slicesOf)) / SLICES_A_SECOND;
}

/** About what the bold plans after a sweep take. */
export function secondsOfBoldPlans({ kernel }: SweepSolver): number {
  return kernel.listed / BOLD_SLICES_A_SECOND;
}

/** Whether a position is on 8x8, with no pieces but at most one queen a side. */
export function suitsSweep(position: Position): boolean {
  return COLORS.every((side) => cellsOf(position, side, 'win').length > 0);
}

export class SweepProof implements Proof {
  readonly method = 'pawns';
  solver: SweepSolver | undefined;
  private readonly strategies: Record<Color, Partial<Record<Goal, SweepStrategy>>> = { white: {}, black: {} };
  /** The goals, as tags, of which the engine has heard a proof. */
  private readonly reliedOn = new Set<number>();

  get bytes(): number {
    return this.solver?.kernel.bytes ?? 0;
  }

  get hasWorker(): boolean {
    return this.solver?.kernel.hasWorker ?? false;
  }

  /** A proof that it has told of is never forgotten. */
  reaches(position: Position, side: Color, goal: Goal): boolean {
    const isReached = this.strategies[side][goal]?.reaches(position) ?? false;
    if (isReached) this.reliedOn.add(goalTag(side, goal));
    return isReached;
  }

  wins(position: Position, side: Color): boolean | undefined {
    if (this.reaches(position, side, 'win')) return true;
    return GOALS.some((goal) => this.reaches(position, opposite(side), goal)) ? false : undefined;
  }

  moves(position: Position, goal: Goal): readonly Move[] {
    return this.strategies[position.turn][goal]?.moves(position) ?? [];
  }

  sets(side: Color, goal: Goal): readonly SetStrategy[] {
    return [this.strategies[side][goal] ?? []].flat();
  }

  /** Ends its threads. They start again when there is work. */
  async release(): Promise<void> {
    await this.solver?.kernel.release();
  }

  async open(meter: Meter): Promise<SweepSolver> {
    this.solver ??= new SweepSolver(await SweepKernel.open(meter.bytes, meter.threads));
    return this.solver;
  }

  ask(solver: SweepSolver, position: Position, side: Color, goal: Goal, isForAllKings = false): Question[] {
    this.strategies[side][goal] ??= new SweepStrategy(solver.kernel, side, goal);
    return [solver.ask(position, side, goal, isForAllKings) ?? []].flat();
  }

  limits({ meter, bytesInUse }: Context, seconds: number, secondsLeft: number): Limits {
    const pause = performance.now() + 1000 * seconds;
    return {
      isOver: () => performance.now() > pause || meter.spent(),
      bytes: MEMORY_SHARE * (meter.bytes - bytesInUse() + this.bytes),
      slices: SLICES_A_SECOND * secondsLeft * meter.threads,
      threads: meter.threads,
    };
  }

  /** Proves what it can of every placement of the kings. */
  async proveAllKings(position: Position, context: Context): Promise<ProvedKings> {
    const { meter } = context;
    const solver = await this.open(meter);
    const board = { ...position, enPassant: undefined };
    const questions = COLORS.flatMap((side) => GOALS.flatMap((goal) => this.ask(solver, board, side, goal, true)));
    const limits = this.limits(context, meter.secondsLeft, meter.secondsLeft / questions.length);
    for (const question of questions) solver.work([question], limits);
    await this.release();
    const rows = (turn: Color, side: Color, goal: Goal): BigUint64Array => {
      const [white, black, tag, mover] = cellsOf({ ...board, turn }, side, goal)[0];
      return solver.kernel.provedRows(white, black, tag, mover).slice();
    };
    for (const { cell } of questions) this.reliedOn.add(cell[2] & TAG.goal);
    const known = new Map<string, BigUint64Array>();
    return (kings, turn, side, goal) => {
      const key = turn + side + goal;
      if (!known.has(key)) known.set(key, rows(turn, side, goal));
      const word = (known.get(key) as BigUint64Array)[turned(kings[side], side)];
      return ((word >> BigInt(turned(kings[opposite(side)], side))) & 1n) === 1n;
    };
  }

  /**
   * For the leaves of a search from `start`: whether `side` is proved to reach a goal, in the time that a meter leaves.
   * It works only with that side to move.
   */
  leavesOf(start: Position, side: Color, goal: Goal, context: Context): (leaf: Position, meter: Meter) => boolean {
    const { solver } = this;
    // A level that was too large for the start is too large for the positions near it, whatever their pawns suggest.
    const isFrugal = !solver?.ask(start, side, goal)?.isSweptWhole;
    return (leaf, { secondsLeft }) => {
      if (solver && leaf.turn === side && !this.reaches(leaf, side, goal)) {
        const limits = this.limits(context, secondsLeft, secondsLeft);
        const bytes = Math.min(limits.bytes, MOST_FOR_LEAVES * context.meter.bytes);
        solver.work(this.ask(solver, leaf, side, goal), { ...limits, bytes, isFrugal, boldSlices: 0 });
      }
      return this.reaches(leaf, side, goal);
    };
  }

  holdsMuch({ meter }: Context): boolean {
    return this.bytes > MOST_KEPT * meter.bytes;
  }

  /** If it holds much memory, frees what no result rests on. */
  async forgetGuesses(context: Context): Promise<void> {
    const { meter, bytesInUse } = context;
    if (this.holdsMuch(context))
      await this.solver?.keepOnly(
        this.reliedOn,
        Math.min(this.bytes / 2, SHARE_FOR_A_COPY * (meter.bytes - bytesInUse())),
      );
  }
}
