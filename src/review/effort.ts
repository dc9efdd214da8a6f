// How much work each position of a game gets. Most are settled at once, by the move after them or by a small table.
// A hard one gets more the more it promises, and once enough has been wasted on failures, the rest get only a glance.
import { Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { countMen } from '../chess/count-men.js';
import type { Position } from '../chess/types.js';
import { isPawnEnding } from '../pawns/ending.js';
import { MOST_MEN } from '../pawns/proof/table-shelf.js';
import type { Arbiter, Question } from '../solve/arbiter.js';
import { endingOf, makeMaterial } from '../tablebase/material.js';

/** Of the pawn solver, which makes some 20,000 a second. */
const VISITS = { glance: 1500, first: 20_000, promising: 300_000, moves: 60_000, wasted: 80_000 };
const SEARCH = { seconds: 0.3, megabytes: 96, mostFailures: 3 };
/** Under `thorough`, the part of the time left that one position may take. */
const THOROUGH_SHARE = 1 / 2;

/** The estimated seconds that may still go into large tables. The games of a file share it. */
export interface TableAllowance {
  seconds: number;
}

export class Effort {
  readonly missingTables = new Set<string>();
  private wasted = 0;
  private failedSearches = 0;
  /** Going back through a game, a table that was too large only grows, and even its estimate takes time. */
  private readonly notSmall = new Set<string>();

  constructor(
    private readonly arbiter: Arbiter,
    private readonly meter: Meter,
    private readonly thorough: boolean,
    private readonly allowance: TableAllowance,
  ) {}

  private async smallTable(position: Position): Promise<void> {
    const material = makeMaterial(endingOf(position));
    if (this.notSmall.has(material)) return;
    if (!(await this.arbiter.askSmallTables(position, this.step()))) this.notSmall.add(material);
  }

  /** Builds the tables of a position with few enough men, if what is left of the allowance covers them. */
  async largeTable(position: Position): Promise<boolean> {
    const { arbiter, allowance } = this;
    const material = makeMaterial(endingOf(position));
    if (countMen(position) > MOST_MEN || this.missingTables.has(material) || this.meter.spent()) return false;
    const meter = this.step();
    const { seconds } = arbiter.tables.estimate(position);
    const built =
      (this.thorough || seconds <= allowance.seconds) && (await arbiter.askTables(position, seconds, meter));
    // One that ran out of time has been paid for too.
    if (built || meter.stopped) allowance.seconds = Math.max(0, allowance.seconds - seconds);
    if (!built) this.missingTables.add(material);
    return built;
  }

  /** A meter of its own, so that a step which runs out of memory does not end the review. */
  private step(share = 1): Meter {
    return new Meter(this.meter.share(share));
  }

  private async pawns(position: Position, isPromising: () => boolean): Promise<void> {
    const { arbiter } = this;
    const ask = (visits?: number, share = 1): Promise<number> =>
      arbiter.askPawns(position, [{ position }], this.step(share), visits);
    let visits = await ask(VISITS.glance);
    if (arbiter.result(position) || (this.wasted > VISITS.wasted && !this.thorough)) return;
    const study = isPawnEnding(position) ? await arbiter.study(position, this.step()) : undefined;
    const bySum = study?.explanation.expected?.[position.turn] ?? 'draw';
    visits += await ask(VISITS.first);
    if (this.thorough) await ask(undefined, THOROUGH_SHARE);
    else if (bySum !== 'draw' || isPromising()) visits += await ask(VISITS.promising);
    if (!arbiter.result(position)) this.wasted += visits;
  }

  private async search(position: Position): Promise<void> {
    const { arbiter, meter, thorough } = this;
    if (isPawnEnding(position) || (this.failedSearches >= SEARCH.mostFailures && !thorough)) return;
    const megabytes = Math.min(meter.bytes / MEGABYTE, arbiter.tables.megabytes + SEARCH.megabytes);
    const budget = thorough ? meter.share(THOROUGH_SHARE / 8) : { ...meter.share(1, SEARCH.seconds), megabytes };
    const { status } = await arbiter.askAll(position, budget);
    this.failedSearches = status === 'proved' ? 0 : this.failedSearches + 1;
  }

  /** Tries the quick methods on a position, the cheapest first. `next` is the position that the game went on to. */
  async decide(position: Position, next?: Position): Promise<void> {
    const { arbiter, meter } = this;
    // A conditional win is nearly always proved in the end. A conditional draw seldom is, and matters only as a change.
    const isPromising = (): boolean => {
      const guess = arbiter.guess(position)?.result;
      return Boolean(guess) && (guess !== 'draw' || (next !== undefined && (arbiter.result(next) ?? guess) !== guess));
    };
    // The small table comes even where the result is known, for its distances.
    if (!meter.spent()) await this.smallTable(position);
    for (const method of [() => this.pawns(position, isPromising), () => this.search(position)]) {
      arbiter.reconcile(position);
      if (arbiter.result(position) || meter.spent()) return;
      await method();
    }
    arbiter.reconcile(position);
  }

  /** Works on questions about the positions after the moves of `root`. */
  async decideMoves(root: Position, questions: readonly Question[], { briefly = false } = {}): Promise<void> {
    const { arbiter, meter, thorough } = this;
    for (const { position } of questions) if (!meter.spent()) await this.smallTable(position);
    const visits = this.wasted > VISITS.wasted ? VISITS.glance : briefly ? VISITS.first : VISITS.moves;
    const made = await arbiter.askPawns(root, questions, this.step(THOROUGH_SHARE), thorough ? undefined : visits);
    if (briefly && made >= visits) this.wasted += made;
    arbiter.reconcile(root);
  }
}
