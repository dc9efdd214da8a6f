// Endgame tables: as a proof, as a task for a position of few men, and at the leaves of a proof search.
import { type Budget, Meter } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { COLORS, type Color, type Move, type Position } from '../../chess/types.js';
import { attackerOf, type SetStrategy } from '../../king-sets/strategy.js';
import type { Value } from '../../search/index.js';
import { hasFewMen } from '../../tablebase/few-men.js';
import { describeEnding, endingOf } from '../../tablebase/material.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Goal, Proof } from '../proof.js';
import type { Task } from '../scheduler.js';
import type { Context, Target } from './context.js';
import type { OutsideLeaves } from './outside.js';

/** The tables' estimates of time are rough, and a table cut short is worth little. */
const SAFETY_FACTOR = 1.5;
/** Tables that take up to this long are built before any search starts. */
const QUICK_SECONDS = 4;
/** A table is sure to answer, so the searches get only a short try before a large one. */
export const TABLE_WEIGHT = 200;
/** Costing a table takes time too. It is not repeated for material that was this many times too slow. */
const FAR_TOO_SLOW = 5;

/** All the time that is left, and the memory that is free or already the tables'. */
export function tableBudget(tables: Tablebase, { meter, bytesInUse }: Context): Budget {
  return { ...meter.share(), megabytes: (meter.bytes - bytesInUse()) / MEGABYTE + tables.megabytes };
}

export class TableProof implements Proof {
  readonly method = 'table';
  /** The seconds that the tables of each material were last expected to take. */
  private readonly costs = new Map<string, number>();

  /** Its tasks build with `builder`. */
  constructor(
    readonly tables: Tablebase,
    private readonly builder: Pick<Tablebase, 'estimate' | 'prepare'> = tables,
  ) {}

  get bytes(): number {
    return this.tables.megabytes * MEGABYTE;
  }

  private mateIn(position: Position, side: Color): number | undefined {
    return !hasFewMen(position) ? undefined : this.tables.mateIn(position, side);
  }

  wins(position: Position, side: Color): boolean | undefined {
    const plies = this.mateIn(position, side);
    return plies === undefined ? undefined : Number.isFinite(plies);
  }

  plies(position: Position, winner: Color): number | undefined {
    return this.mateIn(position, winner);
  }

  moves(position: Position, goal: Goal): readonly Move[] {
    const attacker = attackerOf(position.turn, goal);
    return this.wins(position, attacker) === (goal === 'win') ? this.tables.bestMoves(position, attacker) : [];
  }

  sets(side: Color, goal: Goal): readonly SetStrategy[] {
    return [this.tables.setStrategy(side, goal)];
  }

  /** The value of a position, for the leaves of a search. */
  value(position: Position): Value<Color> | undefined {
    const probe = !hasFewMen(position) ? undefined : this.tables.probe(position);
    return probe && { winner: probe.result, plies: probe.plies };
  }

  /** The seconds that the tables of a position would take; Infinity if they exceed `most` or the budget. */
  secondsFor(position: Position, most: number, { meter, bytesInUse }: Context): number {
    if (!hasFewMen(position)) return Number.POSITIVE_INFINITY;
    const material = describeEnding(endingOf(position));
    const limit = Math.min(most, meter.secondsLeft / SAFETY_FACTOR);
    if ((this.costs.get(material) ?? 0) > FAR_TOO_SLOW * Math.max(1, limit)) return Number.POSITIVE_INFINITY;
    const cost = this.builder.estimate(position);
    const seconds = cost.seconds / Math.sqrt(meter.threads);
    if (Number.isFinite(seconds)) this.costs.set(material, seconds);
    const fits = cost.megabytes === 0 || cost.megabytes * MEGABYTE + bytesInUse() <= meter.bytes;
    return fits && seconds <= limit ? seconds : Number.POSITIVE_INFINITY;
  }

  prepare(position: Position, context: Context): Promise<boolean> {
    return this.builder.prepare(position, tableBudget(this.tables, context));
  }

  /** Builds the tables of a target, if they take at most `most` seconds. */
  task({ entry: { position }, interest }: Target, most: number, context: Context): Task {
    let seconds: number | undefined;
    const cost = (): number => (seconds ??= this.secondsFor(position, most, context));
    return {
      stage: 'building tables',
      exempt: true,
      get seconds(): number {
        return cost() <= Math.min(QUICK_SECONDS, context.meter.secondsLeft / 4) ? 0 : cost();
      },
      weight({ meter }) {
        const weight = TABLE_WEIGHT * Math.max(...COLORS.map(interest));
        return weight > 0 && Number.isFinite(cost()) && cost() <= meter.secondsLeft ? weight : 0;
      },
      run: async () => {
        seconds = Number.POSITIVE_INFINITY;
        await this.prepare(position, context);
      },
    };
  }
}

/** Answers at the leaves of a search from the tables at hand, and counts the material for which there were none. */
export class TableLeaves {
  private readonly missed = new Map<string, { readonly position: Position; count: number }>();

  constructor(
    private readonly proof: TableProof,
    private readonly outside: OutsideLeaves,
  ) {}

  readonly oracle = (position: Position): Value<Color> | undefined => {
    const value = this.proof.value(position) ?? this.outside.oracle(position);
    if (value || !hasFewMen(position)) return value;
    const material = describeEnding(endingOf(position));
    const miss = this.missed.get(material) ?? { position, count: 0 };
    this.missed.set(material, miss);
    miss.count++;
    return undefined;
  };

  /** Builds the most missed tables that fit into `seconds`. Returns whether there were any. */
  async prepareMissed(seconds: number, context: Context): Promise<boolean> {
    const within = { ...context, meter: new Meter(context.meter.share(1, seconds)) };
    const wanted = [...this.missed.values()].sort((a, b) => b.count - a.count);
    this.missed.clear();
    let prepared = false;
    for (const { position } of wanted) {
      if (within.meter.spent()) break;
      const affordable = Number.isFinite(this.proof.secondsFor(position, seconds, within));
      if (affordable && (await this.proof.prepare(position, within))) prepared = true;
    }
    return prepared;
  }
}
