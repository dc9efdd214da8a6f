// The guided search as a task. It takes over a goal from the sweep, with the estimate's moves, and the sweep and the tables
// at its leaves. If it fails, it starts again at the sweep's next stage, since that decides more leaves.
import { Meter } from '../../base/budget.js';
import { type Color, colorName, type Position } from '../../chess/types.js';
import { attackerOf } from '../../king-sets/strategy.js';
import type { Goal } from '../proof.js';
import { type Allowance, restarting, type Task } from '../scheduler.js';
import type { Context } from './context.js';
import { Guide } from './guided.js';
import type { Found, ProofSearches } from './proof-search.js';
import { ResultLeaves } from './result-leaves.js';
import type { SweepTask } from './sweep-task.js';

const ANY = Number.POSITIVE_INFINITY;
/** Tables that take this many seconds are worth a search for a proof without them, in this share of their time. */
const AVOIDED = { seconds: 1, share: 0.3 };

/** One search from the start. */
interface Attempt {
  readonly found: Found;
  readonly succeeds: boolean;
  /** Whether it met no leaf that lacks its table. */
  readonly isWhole: boolean;
  /** Those such leaves that play can come to, the nearest first. */
  readonly needed: readonly Position[];
}

export class GuidedSearch {
  private readonly attacker: Color;

  private constructor(
    private readonly searches: ProofSearches,
    private readonly side: Color,
    private readonly goal: Goal,
    private readonly sweeping: SweepTask,
    private readonly guide: Guide,
    private readonly leaves: ResultLeaves,
  ) {
    this.attacker = attackerOf(side, goal);
  }

  static task(searches: ProofSearches, side: Color, goal: Goal, sweeping: SweepTask): Task {
    const { target, game, tables, context } = searches;
    const attacker = attackerOf(side, goal);
    const open = async (): Promise<GuidedSearch> => {
      const guide = new Guide(game, side, goal, await context.estimatorForGuides());
      const leaves = new ResultLeaves(tables.tables, attacker, goal === 'win', (leaf) => guide.seemsReached(leaf));
      return new GuidedSearch(searches, side, goal, sweeping, guide, leaves);
    };
    let search: GuidedSearch | undefined;
    return restarting(
      `following the best moves of ${colorName(side)}`,
      () => (sweeping.isLeftToGuide(target, side, goal) ? target.interest(attacker) : 0),
      async (seconds, allowance) => {
        search ??= await open();
        await sweeping.makeRoomFor('guided');
        if (!(await search.work(seconds, allowance))) sweeping.stopWaiting(target);
      },
      { longest: () => sweeping.secondsToWait || ANY, round: () => sweeping.stage },
    );
  }

  private reachedAmong(leaves: readonly Position[], found: Found): Position[] {
    const { game, target } = this.searches;
    const reached = new Map([[game.key(target.entry.position), target.entry.position]]);
    for (const position of reached.values()) {
      const moves = position.turn === this.side ? found.bestMoves(position).slice(0, 1) : game.moves(position);
      for (const next of moves.map((move) => game.play(position, move)))
        if (found.winsFrom(next) === found.wins) reached.set(game.key(next), next);
    }
    const keys = new Set(leaves.map(game.key));
    return [...reached].flatMap(([key, position]) => (keys.has(key) ? position : []));
  }

  /** It assumes the tables that would take less than `mostSeconds`. */
  private attempt(meter: Meter, forTables: Context, mostSeconds: number): Attempt {
    const { searches, side, goal, leaves } = this;
    const isSwept = this.sweeping.sweep.leavesOf(searches.target.entry.position, side, goal, searches.context);
    const reaches = (position: Position): boolean | undefined =>
      isSwept(position, meter) || leaves.isAsHoped(position, forTables, mostSeconds);
    const found = searches.prove(this.guide.restrict(reaches, meter), this.attacker, meter.secondsLeft);
    const [succeeds, assumed] = [found.wins === (goal === 'win'), leaves.takeAssumed()];
    return {
      found,
      succeeds,
      isWhole: assumed.length === 0,
      needed: succeeds ? this.reachedAmong(assumed, found) : [],
    };
  }

  /** The attempt, or one that needs smaller tables. */
  private cheapest(attempt: Attempt, forTables: Context): Attempt {
    const { meter } = forTables;
    const most = attempt.needed.reduce((seconds, leaf) => Math.max(seconds, this.leaves.secondsFor(leaf)), 0);
    if (most < AVOIDED.seconds) return attempt;
    const other = this.attempt(new Meter(meter.share(1, (AVOIDED.share * most) / meter.threads)), forTables, most / 2);
    return other.succeeds ? this.cheapest(other, forTables) : attempt;
  }

  /** Returns false if it has failed, or has used up the time for tables. */
  private async work(seconds: number, { secondsLeft }: Allowance): Promise<boolean> {
    const { context } = this.searches;
    const { tableSeconds = ANY } = context.profile;
    // The tables complete the proof, so they may take longer than a turn.
    const forTables = { ...context, meter: new Meter(context.meter.share(1, Math.min(tableSeconds, secondsLeft()))) };
    let mostSeconds = ANY;
    for (let meter = new Meter(context.meter.share(1, seconds)); !meter.spent(); ) {
      const { found, succeeds, isWhole, needed } = this.cheapest(
        this.attempt(meter, forTables, mostSeconds),
        forTables,
      );
      if (succeeds && isWhole) {
        this.searches.record(found, this.attacker, this.side);
        return true;
      }
      mostSeconds = succeeds && needed.length === 0 ? 0 : ANY;
      if (succeeds) {
        if (!(await this.leaves.prepare(needed, forTables))) return false;
        meter = new Meter(forTables.meter.share(1, seconds));
      } else if (meter.spent()) break;
      else if (found.wins === undefined || !this.guide.widen((position) => found.winsFrom(position) === found.wins))
        return false;
    }
    return !forTables.meter.spent();
  }
}
