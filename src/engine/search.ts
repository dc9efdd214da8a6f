// The work on one position, in the order in which it matters: a first estimate, the result, the distance to mate, which
// moves keep the result, and what the others lead to.
import { COLORS, type Color, colorName, opposite, sameMove } from '../chess/types.js';
import { canEstimate, type SearchOptions } from '../estimate/index.js';
import { isPawnEnding } from '../pawns/ending.js';
import { RuledResults } from './draw-rule/results.js';
import { ruledTasks } from './draw-rule/tasks.js';
import type { Entry, Successor } from './entry.js';
import { solveCompiled } from './methods/compiled.js';
import { type Context, isOpen, type Target, turnBudget } from './methods/context.js';
import { type Estimates, shareOfEstimate } from './methods/estimate.js';
import { searchMate } from './methods/mate.js';
import type { Methods } from './methods/methods.js';
import type { Profile } from './profile.js';
import { type Task, takeTurns } from './scheduler.js';

const FOR_MOVES = ', the other moves';
const FIRST_ESTIMATE_SECONDS = 0.005;
const MOVES_TO_RESULT = 3;
/** Of the time for the moves: whether a move that spoils a win draws or loses is worth less than which moves win. */
const SHARE_FOR_WORSE_MOVES = 1 / 3;
/** Of the time for finding which moves keep the result, at most. */
const ESTIMATE_SHARE_FOR_MOVES = 0.15;
/** A mate that is longer than this is seldom shown to be the shortest, or replaced by it. */
const PLIES_WITHIN_REACH = 61;
const SECONDS_FOR_A_LONG_MATE = 0.6;
const SECONDS_FOR_A_SHORT_MATE = 0.1;
const MATE_MEMORY_SHARE = 0.35;
/** Of the memory. The work on the moves leaves it free if a certificate is to be written. */
const SHARE_FOR_A_CERTIFICATE = 0.4;
/** Of the memory. The methods for pawn endings together fill all that they are given, and count few of their objects. */
const SHARE_FOR_THE_HEAP = 0.04;

type Distance = NonNullable<Profile['distance']>;

/** For a result from outside tables: no table is built for its distance, and only a short mate is sought. */
function briefly({ mateSeconds }: Distance): Distance {
  return { tableSeconds: 0, mateSeconds: Math.min(mateSeconds, SECONDS_FOR_A_SHORT_MATE) };
}

export class Search {
  private readonly title: string;

  /** `isEnough` ends the search for the result before it is proved. */
  constructor(
    private readonly entry: Entry,
    private readonly methods: Methods,
    private readonly estimates: Estimates,
    private readonly context: Context,
    private readonly isEnough: () => boolean = () => false,
  ) {
    this.title = `${colorName(entry.position.turn)} to move`;
  }

  /** Yields after each turn, with the entry up to date. */
  async *run(): AsyncGenerator<void> {
    try {
      yield* this.phases();
    } finally {
      await this.methods.sweep.release();
    }
  }

  private async *phases(): AsyncGenerator<void> {
    const { entry, context } = this;
    const { only, distance, moveSeconds, resultSeconds = Number.POSITIVE_INFINITY } = context.profile;
    // A compiled board may be so large that even listing its moves takes seconds.
    const endlessEntry = context.results.endlessEntryOf(entry);
    const compiled = !endlessEntry.result && (await solveCompiled(entry.position, context.meter, context.verify));
    if (compiled) context.results.endless.addSolution(endlessEntry, compiled, false);
    if (compiled && endlessEntry === entry) return;
    if (context.results instanceof RuledResults && context.results.takeKingHunt(entry)) return;
    context.results.update(entry);
    if (entry.successors?.length === 0) return;
    const start = entry.seconds;
    if (only) {
      yield* this.firstEstimate();
      return yield* this.solveMoves(COLORS, resultSeconds);
    }
    if (!this.hasResult()) yield* this.firstEstimate();
    yield* this.solveResult(resultSeconds - start);
    if (!this.hasResult()) return;
    if (distance) yield* this.solveDistance(endlessEntry.assumptions.length > 0 ? briefly(distance) : distance);
    if (moveSeconds === undefined) return;
    const { turn } = entry.position;
    const seconds = moveSeconds && Math.max(moveSeconds, MOVES_TO_RESULT * entry.seconds);
    if (this.moves().some((next) => !next.entry.result)) yield* this.firstEstimate();
    yield* this.solveMoves([entry.result === turn ? turn : opposite(turn)], seconds, ESTIMATE_SHARE_FOR_MOVES);
    yield* this.solveMoves(COLORS, moveSeconds * SHARE_FOR_WORSE_MOVES);
  }

  private moves(): readonly Successor[] {
    const { results, profile } = this.context;
    return results.successors(this.entry).filter(({ move }) => profile.only?.some((it) => sameMove(it, move)) ?? true);
  }

  /** A context in which a share of the memory counts as used. */
  private reserving(share: number): Context {
    const { context } = this;
    const reserved = share * context.meter.bytes;
    return Number.isFinite(reserved) ? { ...context, bytesInUse: () => context.bytesInUse() + reserved } : context;
  }

  private tasks(targets: readonly Target[], reservedShare = 0): Task[] {
    const { entry, methods } = this;
    const context = this.reserving(Math.max(reservedShare, isPawnEnding(entry.position) ? SHARE_FOR_THE_HEAP : 0));
    const { results } = context;
    return results instanceof RuledResults
      ? targets.flatMap((target) => ruledTasks(target, entry.position, results, methods, context))
      : methods.tasks(targets, entry.position, context);
  }

  private hasResult(): boolean {
    const { entry, context } = this;
    const { result, position } = entry;
    if (result !== position.turn) return result !== undefined;
    // Outside tables without distances give no way to make progress, which matters only in a game.
    if (!entry.isProved(result) && !context.profile.history) return true;
    return context.results.progressMoves(entry).length > 0;
  }

  private estimateOptions(): SearchOptions | undefined {
    const { only, history, moveSeconds } = this.context.profile;
    const { results } = this.context;
    const drawAfter = results instanceof RuledResults ? results.rule.moves : undefined;
    const rate = moveSeconds === undefined ? 'best' : 'all';
    return canEstimate(this.entry.position) ? { rate, only, history, drawAfter } : undefined;
  }

  /** Runs even when the time is over, so that there is always a move to show. */
  private async *firstEstimate(): AsyncGenerator<void> {
    const { entry, context } = this;
    const options = this.estimateOptions();
    const wanted = options?.rate === 'all' ? this.moves().length : 1;
    if (!options || (entry.estimates.length >= wanted && !options.only && !options.history?.length)) return;
    await this.estimates.search(entry, options, context.meter.share(1, FIRST_ESTIMATE_SECONDS), context);
    yield;
  }

  private async *phase(
    what: string,
    tasks: Task[],
    seconds: number,
    isDone: () => boolean,
    estimateShare = 1,
  ): AsyncGenerator<number> {
    const { entry, context } = this;
    const options = this.estimateOptions();
    const share = Math.min(estimateShare, shareOfEstimate(Math.min(seconds, context.meter.secondsLeft)));
    const all = options ? [this.estimates.task(entry, options, share, tasks, context), ...tasks] : tasks;
    for await (const elapsed of takeTurns({ title: this.title + what, tasks: all, seconds, isDone }, context.meter)) {
      context.results.update(entry);
      yield elapsed;
    }
  }

  private async *solveResult(seconds: number): AsyncGenerator<void> {
    const { entry, context } = this;
    const { mateIn } = context.profile;
    const { turn } = entry.position;
    const hasMate = (moves: number): boolean => entry.result === turn && entry.within < 2 * moves && this.hasResult();
    const hasNoMate = (moves: number): boolean =>
      entry.wins[turn] === false || entry.exact || entry.noMateWithin[turn] >= moves;
    const isDone = (): boolean => (mateIn ? hasMate(mateIn) || hasNoMate(mateIn) : this.hasResult() || this.isEnough());
    if (isDone() || context.meter.spent()) return;
    // A side that is known to win stays of interest until its move is found.
    const target: Target = { entry, interest: (side) => Number(entry.wins[side] !== false) };
    const tasks = this.tasks([target]);
    for await (const elapsed of this.phase('', tasks, seconds, isDone)) {
      // The methods for endless play go by the clock of their own entry.
      for (const each of new Set([entry, context.results.endlessEntryOf(entry)])) each.seconds += elapsed;
      yield;
    }
  }

  private async *solveDistance({ tableSeconds, mateSeconds }: Distance): AsyncGenerator<void> {
    const { meter, results } = this.context;
    // A distance is found for endless play, and holds under a draw rule if it is short enough.
    const [entry, context] = [results.endlessEntryOf(this.entry), { ...this.context, results: results.endless }];
    const { result, position, solution } = entry;
    if (
      !result ||
      result !== this.entry.result ||
      result === 'draw' ||
      solution?.method === 'king-hunt' ||
      solution?.method === 'g3-board'
    )
      return;
    const { table } = this.methods;
    if (!entry.exact && Number.isFinite(table.secondsFor(position, tableSeconds, context))) {
      await table.prepare(position, context);
      results.update(this.entry);
      yield;
    }
    if (entry.exact || mateSeconds === 0 || meter.spent()) return;
    const isNear =
      entry.likelyMater === result || Math.min(entry.within, solution?.within ?? entry.within) <= PLIES_WITHIN_REACH;
    // A long mate with few men is far beyond the search.
    if (!isNear && entry.method === 'table') return;
    // Half of the time stays for the moves, if they are to be rated.
    const share = context.profile.seeksMate && context.profile.moveSeconds === undefined ? 0.9 : 0.5;
    const seconds = Math.min(mateSeconds, meter.secondsLeft * share, isNear ? mateSeconds : SECONDS_FOR_A_LONG_MATE);
    meter.report({ stage: `${this.title}: looking for the shortest mate` });
    await searchMate(entry, result, true, turnBudget(context, seconds, MATE_MEMORY_SHARE), context);
    results.update(this.entry);
    yield;
  }

  /** The positions after the moves, where it is not known whether each of `sides` wins. */
  private openTargets(sides: readonly Color[]): Target[] {
    return this.moves()
      .map(
        ({ entry }): Target => ({
          entry,
          interest: (side) => Number(sides.includes(side) && entry.wins[side] === undefined),
        }),
      )
      .filter(isOpen);
  }

  private async *solveMoves(sides: readonly Color[], seconds: number, estimateShare?: number): AsyncGenerator<void> {
    const targets = this.openTargets(sides);
    if (targets.length === 0 || seconds === 0 || this.context.meter.spent()) return;
    const tasks = this.tasks(targets, this.context.profile.certificate ? SHARE_FOR_A_CERTIFICATE : 0);
    const isDone = (): boolean => !targets.some(isOpen);
    for await (const _ of this.phase(FOR_MOVES, tasks, seconds, isDone, estimateShare)) yield;
  }
}
