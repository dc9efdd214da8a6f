// The sweep as a method. The estimate says which goals to try first, and which pawns are likely to move.
import type { Meter } from '../../base/budget.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result, sameMove } from '../../chess/types.js';
import type { Estimate } from '../../estimate/index.js';
import type { SetStrategy } from '../../king-sets/strategy.js';
import type { ProvedKings } from '../../pawns/king-map.js';
import { GOALS } from '../../pawns/proof/question.js';
import { cellsOf, goalTag, turned } from '../../pawns/sweep/cells.js';
import { SweepKernel } from '../../pawns/sweep/kernel.js';
import { type Limits, type Question, SweepSolver } from '../../pawns/sweep/solver.js';
import { SweepStrategy } from '../../pawns/sweep/strategy.js';
import type { Entry } from '../entry.js';
import type { Goal, Proof } from '../proof.js';
import { pausable, type Task } from '../scheduler.js';
import type { Context, Target } from './context.js';
import { CONFIDENT } from './estimate.js';

/** Of the memory that the other methods have left. */
const MEMORY_SHARE = 0.85;
/** Of that. The guided search needs the rest. */
const SHARE_FOR_THE_UNLIKELY = 0.5;
/** Of all memory. A sweep that has failed keeps its guesses for the guided search only if they take less. */
const MOST_KEPT = 0.3;
/** Of all memory, while it serves the guided search, whose tables need the rest. */
const MOST_FOR_LEAVES = 0.45;
/** On one thread, with the time for its proof. */
const SLICES_A_SECOND = 150_000;
/** A task's share of the time grows as others end, so a sweep may start that needs this many times as much. */
const SHARES_A_SWEEP = 1.5;
/** With less time than this, the kernel is not worth loading. */
const LEAST_SECONDS = 0.15;

/** Whether a position is on 8x8, with no pieces but at most one queen a side. */
export function suitsSweep(position: Position): boolean {
  return COLORS.every((side) => cellsOf(position, side, 'win').length > 0);
}

/** The estimate of a target, which is `root` or follows it. */
function estimateOf(
  { entry }: Target,
  root: Position,
  { results }: Context,
): Pick<Estimate, 'result' | 'confidence' | 'line'> | undefined {
  if (entry.estimates.length > 0) return entry.estimates[0];
  const { estimates, successors } = results.entry(root);
  const move = successors?.find((next) => next.entry === entry)?.move;
  const estimate = move && estimates.find((it) => sameMove(it.move, move));
  return estimate && { ...estimate, line: estimate.line.slice(1) };
}

/** The goals that would answer a target if its result is as expected, and the others. */
function goalsFor({ interest }: Target, expected: Result | undefined): Record<'likely' | 'unlikely', [Color, Goal][]> {
  const sides = COLORS.filter((side) => interest(side) > 0);
  const winner = sides.find((side) => side === expected);
  const all = sides.flatMap((side): [Color, Goal][] => [
    [side, 'win'],
    [opposite(side), 'hold'],
  ]);
  const isLikely = ([side, goal]: [Color, Goal]): boolean =>
    !expected || (winner ? side === winner && goal === 'win' : goal === 'hold');
  return { likely: all.filter(isLikely), unlikely: all.filter((goal) => !isLikely(goal)) };
}

export class SweepProof implements Proof {
  readonly method = 'pawns';
  private solver: SweepSolver | undefined;
  private readonly strategies: Record<Color, Partial<Record<Goal, SweepStrategy>>> = { white: {}, black: {} };
  /** The targets of one call that have one root. Their questions share each plan. */
  private readonly groups = new WeakMap<Context, Map<Position, Target[]>>();
  /** The call in which it could not prove a target's expected result. */
  private readonly givenUp = new WeakMap<Entry, Context>();
  /** The goals, as tags, of which the engine has heard a proof. */
  private readonly reliedOn = new Set<number>();

  get bytes(): number {
    return this.solver?.kernel.bytes ?? 0;
  }

  get hasWorker(): boolean {
    return this.solver?.kernel.hasWorker ?? false;
  }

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

  private async open(meter: Meter): Promise<SweepSolver> {
    this.solver ??= new SweepSolver(await SweepKernel.open(meter.bytes, meter.threads));
    return this.solver;
  }

  private ask(solver: SweepSolver, position: Position, side: Color, goal: Goal, isForAllKings = false): Question[] {
    this.strategies[side][goal] ??= new SweepStrategy(solver.kernel, side, goal);
    return [solver.ask(position, side, goal, isForAllKings) ?? []].flat();
  }

  private limits({ meter, bytesInUse }: Context, seconds: number, secondsLeft: number): Limits {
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
    const known = new Map<string, BigUint64Array>();
    return (kings, turn, side, goal) => {
      const key = turn + side + goal;
      if (!known.has(key)) known.set(key, rows(turn, side, goal));
      const word = (known.get(key) as BigUint64Array)[turned(kings[side], side)];
      return ((word >> BigInt(turned(kings[opposite(side)], side))) & 1n) === 1n;
    };
  }

  /** The result that the estimate expects of a target, if the sweep has found no proof of it. */
  givenUpResult(target: Target, root: Position, context: Context): Result | undefined {
    return this.givenUp.get(target.entry) === context ? estimateOf(target, root, context)?.result : undefined;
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
        solver.work(this.ask(solver, leaf, side, goal), { ...limits, bytes, isFrugal });
      }
      return this.reaches(leaf, side, goal);
    };
  }

  /** Works on a target, which is `root` or follows it. */
  task(target: Target, root: Position, context: Context): Task {
    const byRoot = this.groups.get(context) ?? new Map<Position, Target[]>();
    const group = byRoot.get(root) ?? [];
    this.groups.set(context, byRoot.set(root, group));
    // Those of an earlier phase have no task any more.
    const current = group.filter(({ entry }) => entry !== target.entry && !(entry.position === root && entry.result));
    group.splice(0, group.length, ...current, target);
    /** The estimates under which it has run out of work. Another one brings other questions. */
    const exhausted = new Set<Result | undefined>();
    const expected = (): Result | undefined => estimateOf(target, root, context)?.result;
    const weight = (): number => (exhausted.has(expected()) ? 0 : Math.max(...COLORS.map(target.interest)));
    const questionsOf = (solver: SweepSolver, kind: 'likely' | 'unlikely'): Question[] =>
      group.flatMap((each) => {
        const estimate = estimateOf(each, root, context);
        const isDoubted = (estimate?.confidence ?? 0) < CONFIDENT;
        const goals = kind === 'likely' || isDoubted ? goalsFor(each, estimate?.result)[kind] : [];
        const questions = goals.flatMap(([side, goal]) => this.ask(solver, each.entry.position, side, goal));
        for (const question of questions) question.line = estimate?.line ?? [];
        return questions;
      });
    const limitsOf = (seconds: number, secondsLeft: number, share: number): Limits => {
      // The moves of a position share one sweep. One spare thread is the sweep's all the time.
      const own = Math.min(secondsLeft, SHARES_A_SWEEP * share * group.length);
      const { threads } = context.meter;
      return this.limits(context, seconds, threads > 1 ? (secondsLeft + (threads - 1) * own) / threads : own);
    };
    const work = (solver: SweepSolver, limits: Limits): boolean => {
      const open = questionsOf(solver, 'likely').filter(({ isProved }) => !isProved);
      // The engine must hear of a proof before its opposite is tried.
      if (solver.work(open, limits) || open.some(({ isProved }) => isProved)) return true;
      if (open.every(({ level }) => level > 0)) for (const { entry } of group) this.givenUp.set(entry, context);
      return solver.work(questionsOf(solver, 'unlikely'), { ...limits, bytes: SHARE_FOR_THE_UNLIKELY * limits.bytes });
    };
    const task = pausable('sweeping the pawn structures', weight, async (seconds, { secondsLeft }, share) => {
      if (!this.solver && secondsLeft() < LEAST_SECONDS) return false;
      const solver = await this.open(context.meter);
      if (work(solver, limitsOf(seconds, secondsLeft(), share))) return true;
      exhausted.add(expected());
      const hasFailed = target.entry.position === root && !context.results.update(target.entry).result;
      if (hasFailed && this.bytes > MOST_KEPT * context.meter.bytes)
        await solver.keepOnly(this.reliedOn, Math.min(this.bytes / 2, context.meter.bytes - context.bytesInUse()));
      return true;
    });
    task.meanwhile = ({ secondsLeft }, share): void => {
      const { solver } = this;
      if (!solver || !this.hasWorker || group.find(({ interest }) => COLORS.some(interest)) !== target) return;
      // With no time for itself, it only starts the next job.
      const limits = limitsOf(-1, secondsLeft(), share);
      if (!solver.kernel.isIdle || work(solver, limits)) solver.handOver(limits);
    };
    return task;
  }
}
