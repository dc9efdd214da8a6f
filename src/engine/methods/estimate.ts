// The estimator as a task. It proves nothing; it takes its turns beside the methods that do.
import type { Budget } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { opposite, sameMove } from '../../chess/types.js';
import { type Estimate, Estimator, type SearchOptions } from '../../estimate/index.js';
import type { Syzygy } from '../../tablebase/syzygy/syzygy.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Entry } from '../entry.js';
import { type Allowance, pausable, type Task } from '../scheduler.js';
import type { Context } from './context.js';

const MOST_MEGABYTES = 64;
const GUIDES_MEGABYTES = 4;
const MEMORY_SHARE = 1 / 12;
/** An estimate gains little after this long, so in a long search it gets the least share. */
const SECONDS_WORTH_A_PROOF = 1.5;
const SHARES = { least: 0.05, most: 0.75, early: 0.5, doubtful: 0.2 };
/** Until it has had this long, it gets at least the early share, so that a first answer comes soon. */
const EARLY_SECONDS = 0.15;
/** Of each turn, while the result is open. The rest goes to all moves, the best among them. */
const SHARE_FOR_THE_BEST = 0.7;

/** The opposite of such an estimate is not swept. */
export const CONFIDENT = 0.95;

/** The part of a phase of so many seconds that an estimate is worth. */
export function shareOfEstimate(seconds: number): number {
  return Math.min(SHARES.most, SECONDS_WORTH_A_PROOF / seconds);
}

export class Estimates {
  /** Of all searches so far. */
  nodes = 0;
  /** Of the last search. */
  depth = 0;
  private estimator: Estimator | undefined;
  private forGuides: Estimator | undefined;
  private hashMegabytes = 0;

  constructor(
    private readonly tables: Tablebase,
    private readonly syzygy?: Syzygy,
  ) {}

  get bytes(): number {
    return ((this.estimator?.megabytes ?? 0) + (this.forGuides?.megabytes ?? 0)) * MEGABYTE;
  }

  /** The guided searches share an estimator of their own, since the other would forget its search of the root. */
  async loadForGuides(): Promise<Estimator> {
    this.forGuides ??= await Estimator.create({ megabytes: GUIDES_MEGABYTES });
    return this.forGuides;
  }

  /** The estimator for a memory budget. It keeps its hash while that stays the same. */
  async load(bytes: number): Promise<Estimator> {
    const megabytes = Math.max(1, Math.min(MOST_MEGABYTES, Math.floor((bytes * MEMORY_SHARE) / MEGABYTE)));
    if (!this.estimator || megabytes !== this.hashMegabytes)
      [this.estimator, this.hashMegabytes] = [
        await Estimator.create({ megabytes, tables: this.tables, syzygy: this.syzygy }),
        megabytes,
      ];
    return this.estimator;
  }

  /** Improves the estimates of an entry, and returns whether more time could change them. */
  async search(entry: Entry, options: SearchOptions, budget: Budget, { meter }: Context): Promise<boolean> {
    const { moves, nodes, depth, mateIn, exhausted } = (await this.load(meter.bytes)).search(
      entry.position,
      options,
      budget,
    );
    // An earlier estimate of another move stands, unless this search has shown it to be too hopeful.
    const stands = (earlier: Estimate): boolean =>
      !moves.some(({ move }) => sameMove(move, earlier.move)) && earlier.centipawns <= moves[0].centipawns;
    entry.estimates = [...moves, ...entry.estimates.filter(stands)];
    const { turn } = entry.position;
    entry.likelyMater = mateIn === undefined ? undefined : mateIn > 0 ? turn : opposite(turn);
    this.nodes += nodes;
    this.depth = depth;
    return !exhausted;
  }

  /** `others` are the tasks beside which it gets the share that it is `worth`. */
  task(entry: Entry, options: SearchOptions, worth: number, others: readonly Task[], context: Context): Task {
    const { meter, profile } = context;
    const least = profile.estimateShare ?? SHARES.least;
    const share = Math.max(least, profile.seeksMate ? 0 : worth);
    let [used, othersWeight] = [0, 0];
    const weight = (): number => {
      // With no proof left to try, the rest of a long budget is not worth waiting for.
      if (othersWeight === 0) return used < SECONDS_WORTH_A_PROOF || profile.estimateShare ? 1 : 0;
      // The sweep and the guided search try the estimate's result first, so a doubtful one is worth improving.
      const isDoubtful =
        used < SECONDS_WORTH_A_PROOF && !profile.seeksMate && entry.estimates[0]?.confidence < CONFIDENT;
      const now = Math.max(
        share,
        used < EARLY_SECONDS && !entry.result ? SHARES.early : isDoubtful ? SHARES.doubtful : 0,
      );
      return (othersWeight * now) / (1 - now);
    };
    const task = pausable('estimating', weight, async (turn) => {
      used += turn;
      const isBestFirst = options.rate === 'all' && !entry.result;
      if (isBestFirst)
        await this.search(entry, { ...options, rate: 'best' }, meter.share(1, turn * SHARE_FOR_THE_BEST), context);
      return this.search(entry, options, meter.share(1, isBestFirst ? turn * (1 - SHARE_FOR_THE_BEST) : turn), context);
    });
    const { weight: ownWeight } = task;
    task.weight = (allowance: Allowance): number => {
      othersWeight = others.reduce((sum, other) => (other.exempt ? sum : sum + other.weight(allowance)), 0);
      return ownWeight(allowance);
    };
    return task;
  }
}
