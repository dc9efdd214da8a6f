// The tables of results, as a proof and as a task. They stand in where those of distances would take many seconds.
import { MEGABYTE } from '../../base/bytes.js';
import { countMen } from '../../chess/count-men.js';
import { COLORS, type Color, type Move, type Position } from '../../chess/types.js';
import { attackerOf, type SetStrategy } from '../../king-sets/strategy.js';
import { hasFewMen } from '../../tablebase/few-men.js';
import type { Scope } from '../../tablebase/plan.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Goal, Proof } from '../proof.js';
import type { Task } from '../scheduler.js';
import type { Context, Target } from './context.js';
import { TABLE_WEIGHT, tableBudget } from './table.js';

/** Five men on 7x7 have more placements than this, and four on 8x8 fewer. */
const LEAST_PLACEMENTS = 2 ** 26;

export class ResultProof implements Proof {
  readonly method = 'table';
  /** `TableProof` counts all the tables. */
  readonly bytes = 0;

  constructor(private readonly tables: Tablebase) {}

  /** Whether a position and those after its moves are better left to these tables than to those of distances. */
  suits(root: Position): boolean {
    return (
      hasFewMen(root) && this.tables.results.covers(root) && root.board.length ** countMen(root) >= LEAST_PLACEMENTS
    );
  }

  wins(position: Position, side: Color): boolean | undefined {
    return this.tables.results.wins(position, side);
  }

  moves(position: Position, goal: Goal): readonly Move[] {
    const attacker = attackerOf(position.turn, goal);
    return this.wins(position, attacker) === (goal === 'win') ? this.bestMoves(position, attacker) : [];
  }

  sets(side: Color, goal: Goal): readonly SetStrategy[] {
    return [this.tables.results.setStrategy(side, goal)];
  }

  bestMoves(position: Position, winner: Color): readonly Move[] {
    return this.tables.results.bestMoves(position, winner);
  }

  /**
   * Its first turn fetches what is stored. Each later one solves a tighter bound, while they are expected to take at
   * most `most` seconds together. With `first`, they go before any search.
   */
  task({ entry: { position }, interest }: Target, most: number, first: boolean, context: Context): Task {
    const { tables } = this;
    const { meter, bytesInUse } = context;
    const scope = (): Scope => (COLORS.every(interest) ? {} : { side: COLORS.find(interest) });
    let [isLoaded, left] = [false, most];
    let known = { state: '', seconds: 0 };
    const cost = (): number => {
      const state = `${tables.megabytes} ${scope().side}`;
      if (!isLoaded || known.state === state) return known.seconds;
      const { seconds, megabytes } = tables.results.estimate(position, scope());
      const fits = seconds > 0 && megabytes * MEGABYTE + bytesInUse() <= meter.bytes;
      known = { state, seconds: fits ? seconds / Math.sqrt(meter.threads) : Number.POSITIVE_INFINITY };
      return known.seconds;
    };
    return {
      stage: 'building tables',
      exempt: true,
      get seconds(): number {
        return first && cost() <= meter.secondsLeft / 2 ? 0 : cost();
      },
      weight() {
        const weight = TABLE_WEIGHT * Math.max(...COLORS.map(interest));
        return weight > 0 && cost() < Number.POSITIVE_INFINITY && cost() <= Math.min(left, meter.secondsLeft)
          ? weight
          : 0;
      },
      async run() {
        const budget = tableBudget(tables, context);
        left -= cost();
        if (!isLoaded) await tables.results.load(position, budget, scope());
        else if (!(await tables.results.refine(position, budget, scope()))) left = Number.NEGATIVE_INFINITY;
        isLoaded = true;
      },
    };
  }
}
