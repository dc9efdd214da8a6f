// Endgame tables, for a position of few men and for the leaves of a proof search.
import { type Budget, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { countMen } from '../chess/count-men.js';
import type { Strategy } from '../chess/strategy.js';
import { type Color, EMPTY, opposite, type Position } from '../chess/types.js';
import type { Value } from '../search/index.js';
import type { Tablebase } from '../tablebase/index.js';
import { homewardOrder } from './fortress.js';
import { certifierOf, type Finding, type Solution } from './method.js';

const MOST_MEN_AT_A_LEAF = 5;
/** The tables' estimates of time are rough, and a table cut short is worth little. */
const SAFETY_FACTOR = 1.5;

/** Whether building tables that need `megabytes` stays within the meter, beside those already in memory. */
export function fitsBeside(tables: Tablebase, megabytes: number, meter: Meter): boolean {
  return megabytes === 0 || (megabytes + tables.megabytes) * MEGABYTE <= meter.bytes;
}

function affordable(tables: Tablebase, position: Position, meter: Meter): boolean {
  const { seconds, megabytes } = tables.estimate(position);
  return (
    fitsBeside(tables, megabytes, meter) && (SAFETY_FACTOR * seconds) / Math.sqrt(meter.threads) <= meter.secondsLeft
  );
}

/** Best play for and against the attack of `attacker`. Of the moves that hold it off, the homeward ones come first. */
function strategyOf(tables: Tablebase, home: Position, attacker: (position: Position) => Color): Strategy {
  const homeward = homewardOrder(home);
  return (position) => homeward(position, tables.bestMoves(position, attacker(position)));
}

/** Solves the position if its table is at hand, or is expected to take at most `seconds`. */
export async function byTable(
  root: Position,
  tables: Tablebase,
  seconds: number,
  budget: Budget,
): Promise<Finding | undefined> {
  const planned = new Meter(new Meter(budget).share(1, seconds));
  const probe = affordable(tables, root, planned) && (await tables.prepare(root, budget)) && tables.probe(root);
  if (!probe) return undefined;
  const { result } = probe;
  const moves = tables.keepingMoves(root);
  const solution: Solution = { method: 'table', ...probe, moves, allMoves: true, line: tables.line(root) };
  const strategy = strategyOf(tables, root, ({ turn }) => (result === 'draw' ? opposite(turn) : result));
  return { ...solution, certify: certifierOf(root, solution, tables.withHavens(strategy)) };
}

/** Answers at the leaves from the tables at hand, and notes which others the search would have liked. */
export class TableLeaves {
  private readonly missed = new Map<string, { readonly position: Position; count: number }>();

  constructor(
    private readonly root: Position,
    readonly tables: Tablebase,
  ) {}

  readonly oracle = (position: Position): Value<Color> | undefined => {
    if (countMen(position) > MOST_MEN_AT_A_LEAF) return undefined;
    const probe = this.tables.probe(position);
    if (probe) return { winner: probe.result, plies: probe.plies };
    const material = position.board
      .filter((piece) => piece !== EMPTY)
      .sort()
      .join();
    const miss = this.missed.get(material) ?? { position, count: 0 };
    this.missed.set(material, miss);
    miss.count++;
    return undefined;
  };

  /** A proof's strategy, carried on from its leaves to the end of the game. */
  complete(strategy: Strategy, attacker: Color): Strategy {
    const fromTables = strategyOf(this.tables, this.root, () => attacker);
    return (position) =>
      countMen(position) <= MOST_MEN_AT_A_LEAF && this.tables.probe(position)
        ? fromTables(position)
        : strategy(position);
  }

  /** Builds the most missed tables that the budget allows. Returns whether there were any. */
  async prepareMissed(budget: Budget): Promise<boolean> {
    const meter = new Meter(budget);
    const wanted = [...this.missed.values()].sort((a, b) => b.count - a.count);
    this.missed.clear();
    let prepared = false;
    for (const { position } of wanted) {
      if (meter.spent()) break;
      if (affordable(this.tables, position, meter) && (await this.tables.prepare(position, meter.share())))
        prepared = true;
    }
    return prepared;
  }
}
