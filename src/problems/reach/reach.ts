// The shortest game between two positions. Two exact searches take turns, and each raises the other's lower bound.
// The search from both ends suits narrow graphs, however deep, and is the one that can run dry. The search by
// armies suits short games with many men; it joins in once the layers grow wide.
import { type Budget, Meter, type StopReason } from '../../base/budget.js';
import type { Move, Position } from '../../chess/types.js';
import { ExactSearch, fitsExactSearch, MOST_PLIES } from './exact-search.js';
import { type Journey, planJourney } from './journey.js';
import { EXHAUSTED, findShortage, fitsTurns } from './obstacles.js';
import { Pacer, WORK_A_POLL } from './pacer.js';
import { TwoWaySearch } from './two-way.js';

interface Effort {
  /** The positions stored. */
  readonly states: number;
  /** How many plies a checker had best search back from the target. */
  readonly backwardPlies: number;
}

type Verdict =
  | { readonly status: 'proved'; readonly reachable: true; readonly moves: readonly Move[] }
  | { readonly status: 'proved'; readonly reachable: false; readonly reason: string }
  | { readonly status: 'unknown'; readonly lowerBound: number; readonly stopped: StopReason };

export type Reach = Verdict & Effort;

/** A layer of this many positions brings in the armies. */
const WIDE = 1000;
/** The polls in a turn of the search that is behind. The one with the better bound gets `LEADER` times as many. */
const POLLS_A_TURN = 16;
const LEADER = 4;

class Race {
  private twoWay: TwoWaySearch | undefined;
  private exact: ExactSearch | undefined;
  private exactTried = false;
  private lowerBound = 0;
  private pollsLeft = 0;
  private effort: Effort = { states: 0, backwardPlies: 0 };
  private readonly pacer = new Pacer(() => !this.mayGoOn());

  constructor(
    private readonly journey: Journey,
    private readonly meter: Meter,
  ) {
    this.twoWay = new TwoWaySearch(journey);
  }

  run(): Reach {
    for (;;) {
      const verdict = this.runTwoWay() ?? this.runExact() ?? this.checkBudget();
      if (verdict) return { ...verdict, ...this.measureEffort() };
    }
  }

  private get bytes(): number {
    return (this.twoWay?.bytes ?? 0) + (this.exact?.bytes ?? 0);
  }

  private get twoWayLeads(): boolean {
    return this.twoWay !== undefined && this.twoWay.leastPlies + 1 >= this.lowerBound;
  }

  private measureEffort(): Effort {
    const { twoWay, exact, effort } = this;
    return {
      states: Math.max(effort.states, (twoWay?.states ?? 0) + (exact?.states ?? 0)),
      backwardPlies: twoWay && (twoWay.outcome || this.twoWayLeads) ? twoWay.backwardDepth : 0,
    };
  }

  private mayGoOn(): boolean {
    return this.pollsLeft-- > 0 && this.bytes <= this.meter.bytes && !this.meter.spent();
  }

  private raiseBound(plies: number): void {
    this.lowerBound = Math.max(this.lowerBound, fitsTurns(this.journey, plies) ? plies : plies + 1);
  }

  private runTwoWay(): Verdict | undefined {
    const { twoWay } = this;
    if (!twoWay) return undefined;
    this.pollsLeft = POLLS_A_TURN * (this.exact && this.twoWayLeads ? LEADER : 1);
    while (twoWay.outcome === undefined && this.mayGoOn()) twoWay.advance(WORK_A_POLL);
    const { outcome } = twoWay;
    if (typeof outcome === 'string') return { status: 'proved', reachable: false, reason: EXHAUSTED[outcome] };
    if (outcome) return { status: 'proved', reachable: true, moves: outcome };
    this.raiseBound(twoWay.leastPlies);
    return undefined;
  }

  private runExact(): Verdict | undefined {
    if (this.lowerBound > MOST_PLIES && this.twoWay) this.exact = undefined;
    else if (!this.exactTried && (this.twoWay?.breadth ?? 0) >= WIDE) {
      this.exactTried = true;
      if (fitsExactSearch(this.journey)) this.exact = new ExactSearch(this.journey, this.pacer.spend, true);
      const least = this.exact?.leastPlies() ?? 0;
      if (least === Number.POSITIVE_INFINITY) {
        this.twoWay = undefined;
        return { status: 'proved', reachable: false, reason: EXHAUSTED.men };
      }
      this.raiseBound(least);
    }
    const { exact } = this;
    this.pollsLeft = POLLS_A_TURN * (this.twoWayLeads ? 1 : LEADER);
    while (exact && this.lowerBound <= MOST_PLIES) {
      const count = this.pacer.run(() => exact.count(this.lowerBound, 1));
      if (count === undefined) break;
      if (count > 0n) return { status: 'proved', reachable: true, moves: exact.games[0] };
      this.lowerBound += 2;
    }
    return undefined;
  }

  /** When memory is short, the search that is behind gives up its share. */
  private checkBudget(): Verdict | undefined {
    const { meter } = this;
    this.effort = this.measureEffort();
    meter.report({ stage: `at least ${this.lowerBound} plies; positions`, done: this.effort.states });
    if (this.bytes > meter.bytes && this.twoWay && this.exact) {
      if (this.twoWayLeads) this.exact = undefined;
      else this.twoWay = undefined;
    }
    // With the other search gone for want of memory, the armies cannot go past their longest game.
    const stuck = !this.twoWay && this.lowerBound > MOST_PLIES;
    if (!meter.spent(this.bytes) && !stuck) return undefined;
    return { status: 'unknown', lowerBound: this.lowerBound, stopped: meter.stopped ?? 'memory' };
  }
}

/**
 * Finds a shortest game from one position to the men and the side to move of another, or proves that there is none.
 * The castling and en passant rights of `to` are ignored.
 */
export function reach(from: Position, to: Position, budget?: Budget): Reach {
  const meter = new Meter(budget);
  const journey = planJourney(from, to);
  const reason = findShortage(journey);
  if (reason) return { status: 'proved', reachable: false, reason, states: 0, backwardPlies: 0 };
  return new Race(journey, meter).run();
}
