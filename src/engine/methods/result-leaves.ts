// The tables of results at the leaves of a search that hopes for one answer to whether an attacker wins. Where a table is
// missing the answer is assumed, so that tables are solved only for a proof that lacks nothing else.
import { MEGABYTE } from '../../base/bytes.js';
import { type Color, opposite, type Position } from '../../chess/types.js';
import { isPawnEnding } from '../../pawns/ending.js';
import { countRestrictedSlices } from '../../tablebase/bits/restriction.js';
import type { RestrictedGame } from '../../tablebase/bits/result-tables.js';
import { hasFewMen } from '../../tablebase/few-men.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Context } from './context.js';
import { suitsSweep } from './sweep.js';
import { tableBudget } from './table.js';

/** Of a slice with a piece on each side, on one thread. */
const [SECONDS_A_SLICE, BYTES_A_SLICE] = [0.12, 1.5 * MEGABYTE];

export class ResultLeaves {
  private readonly assumed: Position[] = [];
  private readonly prover: Color;
  /** The count of the smallest restricted game that has turned out too costly. */
  private tooManySlices = Number.POSITIVE_INFINITY;

  /** `seemsAsHoped` is an opinion, which saves solving a queen ending in vain. */
  constructor(
    private readonly tables: Tablebase,
    private readonly attacker: Color,
    private readonly hoped: boolean,
    private readonly seemsAsHoped: (position: Position) => boolean,
  ) {
    this.prover = hoped ? attacker : opposite(attacker);
  }

  private restricted(position: Position): RestrictedGame {
    return this.tables.results.restricted(position, this.attacker, this.hoped);
  }

  /** Whether the restricted game of a position is still to be tried. */
  private isUntried(position: Position): boolean {
    return (
      countRestrictedSlices(position, this.prover, this.hoped) !== undefined && !this.restricted(position).isSolved
    );
  }

  /** What to take a position for that no table at hand decides; undefined to search on. */
  private guess(position: Position, { meter, bytesInUse }: Context): boolean | undefined {
    const slices = countRestrictedSlices(position, this.prover, this.hoped);
    // A queen against pawns soon wins or faces a piece, and the table of that costs far less than its own.
    if (hasFewMen(position)) return !slices && this.hoped && suitsSweep(position) ? undefined : true;
    if (!slices) return undefined;
    if (!this.isUntried(position)) return false;
    const isTooSlow = slices >= this.tooManySlices || slices * SECONDS_A_SLICE > meter.secondsLeft * meter.threads;
    if (isTooSlow || slices * BYTES_A_SLICE > meter.bytes - bytesInUse()) return undefined;
    return this.seemsAsHoped(position);
  }

  /** Undefined for a position that is left to the search. */
  isAsHoped(position: Position, context: Context): boolean | undefined {
    const { results } = this.tables;
    if (isPawnEnding(position) || !results.covers(position)) return undefined;
    const wins = results.wins(position, this.attacker);
    if (wins !== undefined) return wins === this.hoped;
    const guess = position.turn === this.prover ? this.guess(position, context) : undefined;
    if (guess) this.assumed.push(position);
    return guess;
  }

  /** The positions that were assumed since the last call. A search that has met any has proved nothing. */
  takeAssumed(): Position[] {
    return this.assumed.splice(0);
  }

  /** Solves positions up to the first that is not as hoped, or too large. Returns false if the budget ends first. */
  async prepare(positions: readonly Position[], context: Context): Promise<boolean> {
    const { tables, attacker, hoped } = this;
    const { results } = tables;
    const { meter, bytesInUse } = context;
    const scope = { side: attacker };
    for (const position of positions) {
      if (results.wins(position, attacker) === hoped) continue;
      const game = this.isUntried(position) ? this.restricted(position) : undefined;
      if (!game && !hasFewMen(position)) break;
      const { seconds, megabytes } = game?.estimate() ?? results.estimate(position, scope);
      const isTooSlow = seconds > meter.secondsLeft * meter.threads;
      if (game && !hasFewMen(position) && (isTooSlow || megabytes * MEGABYTE > meter.bytes - bytesInUse())) {
        // The search goes on, and may come to a smaller ending.
        this.tooManySlices = countRestrictedSlices(position, this.prover, hoped) as number;
        break;
      }
      if (isTooSlow) return false;
      const budget = tableBudget(tables, context);
      if (!(await (game?.solve(budget) ?? results.prepare(position, budget, scope)))) return false;
      if (results.wins(position, attacker) !== hoped) break;
    }
    return true;
  }
}
