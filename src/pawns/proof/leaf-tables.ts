// The endgame tables that a search has asked for. Building one is asynchronous and the search is not, so a question
// about a missing table unwinds the search; the table is built, and the search comes back to the same place.
import type { Meter } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { countMen } from '../../chess/count-men.js';
import { type Color, EMPTY, KING, type Move, PAWN, type Position, type Result, roleOf } from '../../chess/types.js';
import { attackerOf, type Goal } from '../../king-sets/strategy.js';
import { MOST_TABLED_MEN } from '../../tablebase/few-men.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Workspace } from './workspace.js';

/** Tables of more men than this take seconds each, and are asked for last. */
const FEW_MEN = 4;

export class TableWanted extends Error {
  constructor(
    readonly position: Position,
    readonly attacker: Color,
  ) {
    super();
  }
}

function materialOf({ board }: Position, attacker: Color): string {
  const men: string[] = [attacker];
  for (const [square, piece] of board.entries()) {
    if (piece !== EMPTY && roleOf(piece) !== KING) men.push(roleOf(piece) === PAWN ? `${piece}@${square}` : `${piece}`);
  }
  return men.sort().join();
}

export class LeafTables {
  /** Tables that did not fit the budget. */
  readonly refused = new Set<string>();
  /** Other people's tables. Whoever sets this must count all that the solver then proves as resting on them. */
  outside: ((position: Position) => Result | undefined) | undefined;

  constructor(
    private readonly space: Workspace,
    readonly tables: Tablebase,
  ) {}

  /** Whether `side` reaches its goal, or undefined if no table that is at hand tells. */
  knows(position: Position, side: Color, goal: Goal): boolean | undefined {
    const plies =
      countMen(position) > MOST_TABLED_MEN ? undefined : this.tables.mateIn(position, attackerOf(side, goal));
    return plies === undefined ? undefined : Number.isFinite(plies) === (goal === 'win');
  }

  /** As `knows`, but it asks for a table that is missing and has not been refused. */
  reaches(position: Position, side: Color, goal: Goal, large: boolean): boolean | undefined {
    const known = this.knows(position, side, goal);
    if (known !== undefined || countMen(position) > (large ? MOST_TABLED_MEN : FEW_MEN)) return known;
    const attacker = attackerOf(side, goal);
    if (this.refused.has(materialOf(position, attacker))) return undefined;
    throw new TableWanted(position, attacker);
  }

  /** As `knows`, by the outside tables, where ours are not at hand. */
  knowsByOutside(position: Position, side: Color, goal: Goal): boolean | undefined {
    const result = this.knows(position, side, goal) === undefined ? this.outside?.(position) : undefined;
    return result && (result === attackerOf(side, goal)) === (goal === 'win');
  }

  /** The moves that keep the goal for the side to move, if a table that is at hand shows it. */
  moves(position: Position, goal: Goal): readonly Move[] {
    const { turn } = position;
    return this.knows(position, turn, goal) ? this.tables.bestMoves(position, attackerOf(turn, goal)) : [];
  }

  secondsFor({ position, attacker }: TableWanted): number {
    return this.tables.estimate(position, { side: attacker }).seconds;
  }

  /** Builds the table that a search has stopped for, or notes that the search must do without it. */
  async supply(wanted: TableWanted, meter: Meter): Promise<void> {
    const { tables, space } = this;
    const { position, attacker } = wanted;
    const megabytes = (meter.bytes - space.bytesReserved) / MEGABYTE;
    const seconds = this.secondsFor(wanted);
    const affordable = Number.isFinite(seconds) && seconds <= meter.secondsLeft / 2;
    if (!affordable || !(await tables.prepare(position, { ...meter.share(), megabytes }, { side: attacker })))
      this.refused.add(materialOf(position, attacker));
  }
}
