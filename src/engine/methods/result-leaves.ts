// The tables of results at the leaves of a search that hopes for one answer to whether an attacker wins. Where a table is
// missing the answer is assumed, so that tables are solved only for a proof that lacks nothing else.
import { MEGABYTE } from '../../base/bytes.js';
import { type Color, opposite, type Position } from '../../chess/types.js';
import { isPawnEnding } from '../../pawns/ending.js';
import { cellsOf } from '../../pawns/sweep/cells.js';
import { countRestrictedSlices, type SliceCounts } from '../../tablebase/bits/restriction.js';
import type { RestrictedGame } from '../../tablebase/bits/result-tables.js';
import { hasFewMen } from '../../tablebase/few-men.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Context } from './context.js';
import { tableBudget } from './table.js';

/** On one thread: of a slice with a piece on each side, and of a smaller one. */
const SECONDS_A_SLICE = { large: 0.12, small: 0.0004 };
const BYTES_A_SLICE = { large: 1.5 * MEGABYTE, small: 8000 };
/** The restricted games of a position, in the order in which they are tried. */
const CONCESSIONS = [0, 1, 2, undefined];
/** A game is left out if the last is not this many times as large. */
const LEAST_SAVING = 2.5;

/** A restricted game, with a rough guess at its cost. */
interface Attempt {
  readonly game: RestrictedGame;
  readonly seconds: number;
  readonly bytes: number;
}

function total(each: SliceCounts, { large, small }: SliceCounts): number {
  return each.large * large + each.small * small;
}

export class ResultLeaves {
  private readonly assumed: Position[] = [];
  private readonly prover: Color;
  /** The lowest guess at the seconds of a restricted game that has turned out too costly. */
  private tooManySeconds = Number.POSITIVE_INFINITY;

  /** `seemsAsHoped` is an opinion, which saves solving a queen ending in vain. */
  constructor(
    private readonly tables: Tablebase,
    private readonly attacker: Color,
    private readonly hoped: boolean,
    private readonly seemsAsHoped: (position: Position) => boolean,
  ) {
    this.prover = hoped ? attacker : opposite(attacker);
  }

  private count(position: Position, concessions?: number): SliceCounts | undefined {
    return countRestrictedSlices(position, this.prover, this.hoped, concessions);
  }

  /** The first restricted game of a position that is still to be tried. `last` is the count without a limit. */
  private nextAttempt(position: Position, last = this.count(position)): Attempt | undefined {
    if (!last) return undefined;
    for (const concessions of CONCESSIONS) {
      const counts = concessions === undefined ? last : (this.count(position, concessions) as SliceCounts);
      if (concessions !== undefined && LEAST_SAVING * counts.large > last.large) continue;
      const game = this.tables.results.restricted(position, this.attacker, this.hoped, concessions);
      if (!game.isSolved) return { game, seconds: total(SECONDS_A_SLICE, counts), bytes: total(BYTES_A_SLICE, counts) };
    }
    return undefined;
  }

  /** What to take a position for that no table at hand decides; undefined to search on. */
  private guess(position: Position, { meter, bytesInUse }: Context): boolean | undefined {
    const counts = this.count(position);
    // A queen against pawns, or a pawn against a piece, soon wins or comes to a queen ending, whose table costs far less.
    if (hasFewMen(position))
      return !counts && this.hoped && cellsOf(position, this.prover, 'win').length > 0 ? undefined : true;
    if (!counts) return undefined;
    const attempt = this.nextAttempt(position, counts);
    if (!attempt) return false;
    const isTooSlow = attempt.seconds >= Math.min(this.tooManySeconds, meter.secondsLeft * meter.threads);
    return isTooSlow || attempt.bytes > meter.bytes - bytesInUse() ? undefined : this.seemsAsHoped(position);
  }

  /** A rough guess at what the next tables of a position take, on one thread. */
  secondsFor(position: Position): number {
    return this.nextAttempt(position)?.seconds ?? 0;
  }

  /** Undefined for a position that is left to the search. One whose missing tables would take `mostSeconds` has failed. */
  isAsHoped(position: Position, context: Context, mostSeconds = Number.POSITIVE_INFINITY): boolean | undefined {
    const { results } = this.tables;
    if (isPawnEnding(position) || !results.covers(position)) return undefined;
    const wins = results.wins(position, this.attacker);
    if (wins !== undefined) return wins === this.hoped;
    const guess = position.turn === this.prover ? this.guess(position, context) : undefined;
    if (!guess) return guess;
    const mayAssume = mostSeconds === Number.POSITIVE_INFINITY || this.secondsFor(position) < mostSeconds;
    if (mayAssume) this.assumed.push(position);
    return mayAssume;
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
      const attempt = this.nextAttempt(position);
      const game = attempt?.game;
      if (!game && !hasFewMen(position)) break;
      const { seconds, megabytes } = game?.estimate() ?? results.estimate(position, scope);
      const isTooSlow = seconds > meter.secondsLeft * meter.threads;
      if (attempt && !hasFewMen(position) && (isTooSlow || megabytes * MEGABYTE > meter.bytes - bytesInUse())) {
        // The search goes on, and may come to a smaller ending.
        this.tooManySeconds = attempt.seconds;
        break;
      }
      if (isTooSlow) return false;
      const budget = tableBudget(tables, context);
      if (!(await (game?.solve(budget) ?? results.prepare(position, budget, scope)))) {
        // The estimate leaves out the small slices, which may have filled the memory.
        if (!attempt || hasFewMen(position) || meter.spent()) return false;
        this.tooManySeconds = attempt.seconds;
        break;
      }
      if (results.wins(position, attacker) !== hoped) break;
    }
    return true;
  }
}
