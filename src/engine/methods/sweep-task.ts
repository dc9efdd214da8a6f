// The sweep as a task. The estimate says which goals to try first, and which pawns are likely to move.
//
// It shares its kernel with the guided search, which needs far smaller sweeps, and proves many large endings sooner. So it
// works in stages, and before each costly one the guided search gets about as long as that would take.
import { COLORS, type Color, opposite, type Position, type Result, sameMove } from '../../chess/types.js';
import type { Estimate } from '../../estimate/index.js';
import { isPawnEnding } from '../../pawns/ending.js';
import type { Limits, Question, SweepSolver } from '../../pawns/sweep/solver.js';
import type { Entry } from '../entry.js';
import type { Goal } from '../proof.js';
import { type Allowance, pausable, type Task } from '../scheduler.js';
import { type Context, isOpen, type Target } from './context.js';
import { CONFIDENT } from './estimate.js';
import { type SweepProof, secondsOfBoldPlans, secondsToSweep } from './sweep.js';

/** Of the sweep's memory. The guided search needs the rest. */
const SHARE_FOR_THE_UNLIKELY = 0.5;
/** A task's share of the time grows as others end, so a sweep may start that needs this many times as much. */
const SHARES_A_SWEEP = 1.5;
/** With less time than this, the kernel is not worth loading. */
const LEAST_SECONDS = 0.15;
/** The longest wait for the guided search, and its greatest share of the time that is left. */
const MOST_TO_GUIDE = { seconds: 15, share: 0.6 };
/** A doubtful draw often turns into a win by then, and a sweep that has started cannot be left. */
const SECONDS_TO_SETTLE = 1.5;

/** Bold plans after a larger sweep seldom end soon, and are a stage of their own. */
const LIGHT_BOLD_SLICES = 100_000;
const STAGE = { light: 0, heavy: 1, bold: 2, ended: 3 } as const;

/** How far the sweeps have come with what the estimate expects. */
interface Progress {
  readonly stage: number;
  /** Until the stage starts. */
  readonly secondsToWait: () => number;
  /** The targets that the guided search works on meanwhile. */
  readonly guided: Set<Entry>;
  /** Whether the sweep has given up in this stage. */
  readonly hasEnded?: boolean;
}

const FIRST_PROGRESS: Progress = { stage: STAGE.light, secondsToWait: () => 0, guided: new Set() };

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

/** Sweeps for the targets of one phase, which are `root` or follow it. Their questions share each sweep and each plan. */
export class SweepTask {
  private readonly targets: Target[] = [];
  /** What was expected of each target when the sweep gave up. Until that changes, the guided search has the kernel. */
  private readonly givenUp = new Map<Entry, Result | undefined>();
  /** By the root's expected winner, or none. */
  private readonly progresses = new Map<Color | undefined, Progress>();
  /** The stages in which each user of the kernel has had a turn. */
  private readonly begun = { sweep: new Set<number>([STAGE.light, STAGE.ended]), guided: new Set<number>() };

  constructor(
    readonly sweep: SweepProof,
    private readonly root: Position,
    private readonly context: Context,
  ) {}

  private expected(target: Target): Result | undefined {
    return estimateOf(target, this.root, this.context)?.result;
  }

  private get isForRoot(): boolean {
    return this.targets[0].entry.position === this.root;
  }

  /** The expected winner of the root, if it is for the root. */
  private get winner(): Color | undefined {
    return COLORS.find((side) => this.isForRoot && side === this.expected(this.targets[0]));
  }

  private get progress(): Progress {
    return this.progresses.get(this.winner) ?? FIRST_PROGRESS;
  }

  get stage(): number {
    return this.progress.hasEnded ? STAGE.ended : this.progress.stage;
  }

  /** How much longer the next stage waits; 0 if it does not. */
  get secondsToWait(): number {
    return Math.max(0, this.progress.secondsToWait());
  }

  /** Whether a goal is the expected one of a target, and is now left to the guided search. */
  isLeftToGuide(target: Target, side: Color, goal: Goal): boolean {
    const isWaiting = this.secondsToWait > 0 && this.progress.guided.has(target.entry);
    if (!isWaiting && !this.givenUp.has(target.entry)) return false;
    const expected = this.expected(target);
    if (!expected || !(isWaiting || this.givenUp.get(target.entry) === expected)) return false;
    return goalsFor(target, expected).likely.some((likely) => likely[0] === side && likely[1] === goal);
  }

  /** Before a user's first turn in a stage, frees the memory that the other has filled. */
  async makeRoomFor(user: 'sweep' | 'guided'): Promise<void> {
    if (this.begun[user].has(this.stage)) return;
    this.begun[user].add(this.stage);
    await this.sweep.forgetGuesses(this.context);
  }

  /** The guided search has failed. */
  stopWaiting(target: Target): void {
    this.progress.guided.delete(target.entry);
  }

  private enterNextStage(solver: SweepSolver, open: readonly Question[], allowance: Allowance): void {
    const { targets, winner } = this;
    const stage = this.progress.stage + 1;
    if (stage === STAGE.heavy && this.isForRoot && !winner) {
      // The guided search seldom finds a draw sooner than the heavy sweeps.
      const { entry } = targets[0];
      const settled = entry.estimates[0]?.confidence >= CONFIDENT ? 0 : SECONDS_TO_SETTLE;
      this.progresses.set(winner, { stage, secondsToWait: () => settled - entry.seconds, guided: new Set() });
      return;
    }
    const expected = stage === STAGE.heavy ? secondsToSweep(open) : secondsOfBoldPlans(solver);
    const most = Math.min(MOST_TO_GUIDE.seconds, MOST_TO_GUIDE.share * allowance.secondsLeft());
    const end = allowance.secondsUsed() + Math.min(most, expected);
    const guided = new Set(targets.filter((target) => this.expected(target)).map(({ entry }) => entry));
    const isGuided = (target: Target): boolean => guided.has(target.entry) && isOpen(target);
    const secondsToWait = (): number => (targets.some(isGuided) ? end - allowance.secondsUsed() : 0);
    this.progresses.set(winner, { stage, secondsToWait, guided });
  }

  private questionsOf(solver: SweepSolver, kind: 'likely' | 'unlikely'): Question[] {
    return this.targets.flatMap((target) => {
      const estimate = estimateOf(target, this.root, this.context);
      const isDoubted = (estimate?.confidence ?? 0) < CONFIDENT;
      const goals = kind === 'likely' || isDoubted ? goalsFor(target, estimate?.result)[kind] : [];
      return goals.flatMap(([side, goal]) => {
        const questions = this.sweep.ask(solver, target.entry.position, side, goal);
        for (const question of questions) {
          question.line = estimate?.line ?? [];
          question.sharedLevels =
            this.isForRoot || !isPawnEnding(this.root) ? 0 : (solver.ask(this.root, side, goal)?.level ?? 0);
        }
        return questions;
      });
    });
  }

  private limits(seconds: number, secondsLeft: number, share: number): Limits {
    // The moves of a position share one sweep. One spare thread is the sweep's all the time.
    const own = Math.min(secondsLeft, SHARES_A_SWEEP * share * this.targets.length);
    const { threads } = this.context.meter;
    const total = threads > 1 ? (secondsLeft + (threads - 1) * own) / threads : own;
    const { stage } = this.progress;
    const boldSlices = stage < STAGE.bold ? LIGHT_BOLD_SLICES : undefined;
    return { ...this.sweep.limits(this.context, seconds, total), isLight: stage === STAGE.light, boldSlices };
  }

  /** Returns whether any work is left. */
  private work(solver: SweepSolver, limits: Limits, allowance: Allowance): boolean {
    const open = this.questionsOf(solver, 'likely').filter(({ isProved }) => !isProved);
    // The engine must hear of a proof before its opposite is tried.
    const isGoingOn = solver.work(open, limits) || open.some(({ isProved }) => isProved);
    this.givenUp.clear();
    if (isGoingOn) return true;
    // Bold plans take twice the memory of their sweep.
    if (limits.isLight || (solver.hasPutOffBoldPlans && !this.sweep.holdsMuch(this.context))) {
      this.enterNextStage(solver, open, allowance);
      return true;
    }
    if (this.winner || !this.isForRoot || open.every(({ level }) => level > 0)) {
      for (const target of this.targets) this.givenUp.set(target.entry, this.expected(target));
      this.progresses.set(this.winner, { ...this.progress, hasEnded: true });
    }
    const bytes = SHARE_FOR_THE_UNLIKELY * limits.bytes;
    return solver.work(this.questionsOf(solver, 'unlikely'), { ...limits, bytes });
  }

  /** Adds a target, and gives its turns. */
  taskFor(target: Target): Task {
    const { sweep, context, targets } = this;
    targets.push(target);
    /** The estimates under which it has run out of work. Another one brings other questions. */
    const exhausted = new Set<Result | undefined>();
    const weight = (): number =>
      this.secondsToWait > 0 || exhausted.has(this.expected(target)) ? 0 : Math.max(...COLORS.map(target.interest));
    const task = pausable('sweeping the pawn structures', weight, async (seconds, allowance, share) => {
      const { secondsLeft } = allowance;
      if (!sweep.solver && secondsLeft() < LEAST_SECONDS) return false;
      const solver = await sweep.open(context.meter);
      await this.makeRoomFor('sweep');
      if (this.work(solver, this.limits(seconds, secondsLeft(), share), allowance)) return true;
      exhausted.add(this.expected(target));
      if (this.isForRoot && !context.results.update(target.entry).result) await sweep.forgetGuesses(context);
      return true;
    });
    task.meanwhile = (allowance, share): void => {
      const { solver } = sweep;
      if (!solver || !sweep.hasWorker || targets.find(isOpen) !== target) return;
      // With no time for itself, it only starts the next job.
      const limits = this.limits(-1, allowance.secondsLeft(), share);
      if (!solver.kernel.isIdle || this.work(solver, limits, allowance)) solver.handOver(limits);
    };
    return task;
  }
}
