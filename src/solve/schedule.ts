// The order in which the methods are tried, and the share of the budget that each gets.
// A table's cost is known beforehand. Nothing tells which search suits a position, so the searches take turns, with
// more time in each round.
import type { Budget, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { countMen } from '../chess/count-men.js';
import { type Color, opposite, type Position } from '../chess/types.js';
import type { Tablebase } from '../tablebase/index.js';
import { byG3, type Verifier } from './by-g3.js';
import { byGraph, looksLocked } from './by-graph.js';
import { byHunt } from './by-hunt.js';
import { MateSearches } from './by-mate.js';
import { byPawns } from './by-pawns.js';
import { ProofSearches } from './by-proof.js';
import { byTable, TableLeaves } from './by-table.js';
import type { Finding } from './method.js';

/**
 * Of the memory that the tables leave. The mate kernel's memory is not given back, and the proof of one half of a draw
 * is kept beside the next search.
 */
const MEMORY_SHARES = { mate: 0.35, search: 0.3, leaves: 0.3, pawns: 0.65 };
/** A table or the pawn solver, where it applies, gets this long before any general search does. */
const QUICK_SECONDS = 4;
/** Of the time that is left. What the pawn solver cannot prove in a pawn ending, the other searches seldom can. */
const PAWN_SHARE = 0.9;
const FIRST_ROUND_SECONDS = 0.6;
const ROUND_GROWTH = 6;
/** How long to go on, once the result is known, for the distance with best play. */
const SECONDS_FOR_DISTANCE = 10;
/** A first mate that is longer than this is seldom shown to be, or replaced by, the shortest. */
const PLIES_WITHIN_REACH = 61;

type Attempt = Promise<Finding | undefined> | Finding | undefined;

interface Turn {
  readonly name: string;
  /** Its part of a round. */
  readonly weight: number;
  run(seconds: number): Attempt;
}

export class Schedule {
  readonly mates: MateSearches;
  readonly proofs: ProofSearches;
  private readonly leaves: TableLeaves;
  /** The turns that ended before their time did, and so have nothing more to give. */
  private readonly finished = new Set<string>();

  constructor(
    private readonly root: Position,
    private readonly tables: Tablebase,
    certificate: boolean,
    private readonly meter: Meter,
  ) {
    this.leaves = new TableLeaves(root, tables);
    this.mates = new MateSearches(root, certificate);
    this.proofs = new ProofSearches(root, this.leaves);
  }

  /** What each attempt finds, until the budget ends or every method has given up. */
  async *attempts(verify?: Verifier): AsyncGenerator<Finding | undefined> {
    const { root, meter } = this;
    yield byHunt(root, meter.share());
    if (verify) yield await byG3(root, verify, meter.share());
    const looked = await this.table(QUICK_SECONDS);
    yield looked;
    yield await byPawns(root, this.budget(Math.min(QUICK_SECONDS, meter.secondsLeft / 4), 'pawns'));
    yield* this.round(Math.min(FIRST_ROUND_SECONDS, meter.secondsLeft / 4));
    if (!looked) yield await this.table(Number.POSITIVE_INFINITY);
    yield await byPawns(root, this.budget(meter.secondsLeft * PAWN_SHARE, 'pawns'));
    for (let seconds = FIRST_ROUND_SECONDS * ROUND_GROWTH; !meter.spent(); seconds *= ROUND_GROWTH) {
      const forLeaves = { ...meter.share(0.25, seconds), megabytes: (meter.bytes / MEGABYTE) * MEMORY_SHARES.leaves };
      if (await this.leaves.prepareMissed(forLeaves)) {
        for (const { name } of this.proofTurns()) this.finished.delete(name);
      }
      if (this.turns().length === 0) return;
      yield* this.round(seconds);
    }
  }

  /** The same win with its exact distance, or at least with a nearer mate, if that comes soon. */
  async sharpen({ method, result, plies, within = Number.POSITIVE_INFINITY }: Finding): Promise<Finding | undefined> {
    if (result === 'draw' || plies !== undefined || method === 'king-hunt' || method === 'g3-board') return undefined;
    const looked = await this.table(SECONDS_FOR_DISTANCE);
    if (looked) return looked;
    const seconds = within <= PLIES_WITHIN_REACH ? SECONDS_FOR_DISTANCE : FIRST_ROUND_SECONDS;
    const mate = await this.mates.find(
      result,
      true,
      this.budget(Math.min(seconds, this.meter.secondsLeft / 2), 'mate'),
    );
    return mate && (mate.within ?? 0) < within ? mate : undefined;
  }

  private budget(seconds: number, use: keyof typeof MEMORY_SHARES): Budget {
    const free = Math.max(0, this.meter.bytes / MEGABYTE - this.tables.megabytes);
    return { ...this.meter.share(1, seconds), megabytes: free * MEMORY_SHARES[use] };
  }

  private table(expectedSeconds: number): Attempt {
    return byTable(this.root, this.tables, expectedSeconds, this.meter.share(0.9));
  }

  private async *round(seconds: number): AsyncGenerator<Finding | undefined> {
    const { meter } = this;
    const turns = this.turns();
    // A round that would leave less than the next one needs is the last, and takes all that is left.
    let left = meter.secondsLeft < 3 * seconds ? meter.secondsLeft : seconds;
    let weights = turns.reduce((sum, { weight }) => sum + weight, 0);
    for (const { name, weight, run } of turns) {
      const [allowed, start] = [(left * weight) / weights, performance.now()];
      const finding = await run(allowed);
      const used = (performance.now() - start) / 1000;
      if (finding || used < allowed) this.finished.add(name);
      yield finding;
      if (meter.spent()) return;
      [left, weights] = [left - Math.min(used, allowed), weights - weight];
    }
  }

  /** A turn for each side's attack, which is passed over once that side is known not to win. */
  private turnsOfSides(name: string, weight: number, run: (side: Color, seconds: number) => Attempt): Turn[] {
    const { holds } = this.proofs;
    return [this.root.turn, opposite(this.root.turn)]
      .filter((side) => !holds.has(side))
      .map((side) => ({
        name: `${name} ${side}`,
        weight,
        run: (seconds) => (holds.has(side) ? undefined : run(side, seconds)),
      }));
  }

  private proofTurns(): Turn[] {
    const { proofs } = this;
    return [
      ...this.turnsOfSides('fortress', 1, (side, seconds) => proofs.fortress(side, this.budget(seconds, 'search'))),
      ...this.turnsOfSides('proof', 2, (side, seconds) => proofs.attack(side, this.budget(seconds, 'search'))),
    ];
  }

  private turns(): Turn[] {
    const { root, mates } = this;
    const graph: Turn = { name: 'graph', weight: 3, run: (seconds) => byGraph(root, this.budget(seconds, 'search')) };
    const mateTurns = this.turnsOfSides('mate', 4, (side, seconds) =>
      countMen(root, side) > 1 ? mates.find(side, false, this.budget(seconds, 'mate')) : undefined,
    );
    const turns = [...(looksLocked(root) ? [graph] : []), ...mateTurns, ...this.proofTurns()];
    return turns.filter(({ name }) => !this.finished.has(name));
  }
}
