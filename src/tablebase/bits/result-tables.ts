// Who wins, without the distance to mate. For five men that takes a fraction of the time and the memory: results are
// bits, and ever tighter bounds are solved only until the position that was asked about is decided.
import { type Budget, Meter } from '../../base/budget.js';
import { countMen } from '../../chess/count-men.js';
import { inCheck, legalMoves, play } from '../../chess/rules.js';
import { COLORS, type Color, EMPTY, type Move, opposite, type Position, type Result } from '../../chess/types.js';
import type { Goal, SetStrategy } from '../../king-sets/strategy.js';
import { compareSides, endingOf } from '../material.js';
import { type Estimate, estimatePlan, rootSlices, type Scope } from '../plan.js';
import { hasBareKing, WORD_BITS } from '../slice.js';
import { BOUNDS, restrictedBound } from './bound.js';
import type { BitCache } from './cache.js';
import { type BitNode, nodeOf } from './graph.js';
import { holdersOf } from './look-up.js';
import { withQueenFor } from './restriction.js';
import { ResultSets } from './result-sets.js';
import { longestDefence, winningMoves } from './strategy.js';
import { Timing } from './timing.js';

/** The first two bounds decide most positions, so the stronger side tries both before the other side starts. */
const FIRST_BOUNDS = 2;
/** Not even on a tiny board is a slice of more men within reach. */
const MOST_MEN = 12;

/** @internal The slices of restriction.ts for a position. Once they are solved, `wins` knows what they show. */
export interface RestrictedGame {
  readonly isSolved: boolean;
  estimate(): Estimate;
  /** Returns false if the budget ends first. */
  solve(budget: Budget): Promise<boolean>;
}

/**
 * The tables of `Tablebase.results`, for boards of up to 64 squares and positions without castling rights.
 *
 *     if (await tables.results.prepare(position, { seconds: 60 })) console.log(tables.results.probe(position));
 */
export class ResultTables {
  /** The most men of any position that was prepared. */
  private mostMen = 0;
  private readonly timings = new Map<number, Timing>();

  /** @internal */
  constructor(private readonly cache: BitCache) {}

  /** Whether these tables are for positions like this one. */
  covers(position: Position): boolean {
    return position.board.length <= WORD_BITS && position.castling === 0 && countMen(position) <= MOST_MEN;
  }

  /** The roots of each bound that could still tell something about a position, in the order in which to solve them. */
  private *steps(position: Position, { side: only }: Scope): Generator<BitNode[]> {
    if (!this.covers(position)) return;
    this.mostMen = Math.max(this.mostMen, countMen(position));
    const sides = only ? [only] : compareSides(endingOf(position)) < 0 ? COLORS.toReversed() : COLORS;
    const order = [
      ...sides.flatMap((side) => BOUNDS.slice(0, FIRST_BOUNDS).map((bound) => ({ side, bound }))),
      ...BOUNDS.slice(FIRST_BOUNDS).flatMap((bound) => sides.map((side) => ({ side, bound }))),
    ];
    for (const { side, bound } of order) {
      if (this.wins(position, side) !== undefined || (!only && this.wins(position, opposite(side)))) continue;
      const slices = rootSlices(position, [side]).filter((slice) => !hasBareKing(slice));
      const roots = slices.map((slice) => nodeOf(slice, bound));
      if (!roots.every(this.cache.has)) yield roots;
    }
  }

  private isDecided(position: Position, { side }: Scope): boolean {
    return (side ? this.wins(position, side) : this.probe(position)) !== undefined;
  }

  /** What the next call of `refine` would take. It cannot be told beforehand whether more calls will be needed. */
  estimate(position: Position, scope: Scope = {}): Estimate {
    const [roots = []] = this.steps(position, scope);
    return this.covers(position) ? this.cache.estimate(roots) : estimatePlan(undefined);
  }

  /** Fetches what the storage has on a position, and solves nothing. Returns whether that decides it. */
  async load(position: Position, budget: Budget = {}, scope: Scope = {}): Promise<boolean> {
    const meter = new Meter(budget);
    for (const roots of this.steps(position, scope)) for (const root of roots) await this.cache.load(root, meter);
    return this.isDecided(position, scope);
  }

  /** Solves the next bound for a position. Returns false if there is none to solve, or the budget ends first. */
  async refine(position: Position, budget: Budget = {}, scope: Scope = {}): Promise<boolean> {
    const [roots] = this.steps(position, scope);
    return roots !== undefined && this.cache.solve(roots, new Meter(budget));
  }

  /**
   * Decides a position, and enough of what can follow to play it out. Returns false if the budget is too small.
   * The position after a move is often decided too, and otherwise needs a call of its own.
   */
  async prepare(position: Position, budget: Budget = {}, scope: Scope = {}): Promise<boolean> {
    const meter = new Meter(budget);
    await this.load(position, meter.share(), scope);
    while (await this.refine(position, meter.share(), scope));
    return this.isDecided(position, scope);
  }

  /** @internal The restricted game that could show that `side` wins a position, or that it does not. */
  restricted(position: Position, side: Color, wins: boolean, concessions?: number): RestrictedGame {
    const { cache } = this;
    this.mostMen = Math.max(this.mostMen, countMen(position));
    const hardest = withQueenFor(position, wins ? opposite(side) : side);
    const slices = rootSlices(hardest, [side]).filter((slice) => !hasBareKing(slice));
    const roots = slices.map((slice) => nodeOf(slice, restrictedBound(wins, concessions)));
    return {
      isSolved: roots.every(cache.has),
      estimate: () => cache.estimate(roots),
      solve: (budget) => cache.solve(roots, new Meter(budget)),
    };
  }

  /** Whether `side` wins, or undefined if that is not known yet. */
  wins(position: Position, side: Color): boolean | undefined {
    if (!this.covers(position) || countMen(position) > this.mostMen) return undefined;
    const attacking = position.turn === side;
    const after = (move: Move): boolean | undefined => this.wins(play(position, move), side);
    if (position.enPassant !== undefined) {
      const results = legalMoves(position).map(after);
      return results.includes(attacking) ? attacking : results.includes(undefined) ? undefined : !attacking;
    }
    if (countMen(position, side) === 1) return false;
    const { reader } = this.cache;
    if (!reader) return undefined;
    for (const { node, sets, address } of holdersOf(this.cache, position, side)) {
      const won = attacking ? !reader.has(sets.unwon, address) : reader.has(sets.lost, address);
      if (node.bound.kind !== (won ? 'upper' : 'lower')) return won;
    }
    const moves = legalMoves(position);
    if (moves.length === 0) return !attacking && inCheck(position);
    // Where a bound looks only at the captures in reply, no node is kept, and play goes on from here.
    const decides = (move: Move): boolean => position.board[move.to] !== EMPTY && after(move) === attacking;
    return moves.some(decides) ? attacking : undefined;
  }

  /** @internal The moves of `bestMoves`, for whole sets of positions. */
  setStrategy(side: Color, goal: Goal): SetStrategy {
    return new ResultSets(this.cache, (position, attacker) => this.wins(position, attacker), side, goal);
  }

  /** @internal How long the wins take that `wins` knows, under a rule that allows `limit` half-moves. */
  timing(limit: number): Timing {
    const timing = this.timings.get(limit) ?? new Timing(this.cache, limit);
    this.timings.set(limit, timing);
    return timing;
  }

  /** The result with best play, or undefined if it is not known yet. */
  probe(position: Position): Result | undefined {
    const wins = COLORS.map((side) => this.wins(position, side));
    return COLORS[wins.indexOf(true)] ?? (wins.includes(undefined) ? undefined : 'draw');
  }

  /**
   * The best moves as far as the attack of `side` goes, or none if that is not decided. Its own win by heading for a
   * capture, a pawn move or mate. Its opponent's are all that are known to hold, or else one that resists longest.
   */
  bestMoves(position: Position, side: Color): Move[] {
    const wins = this.wins(position, side);
    const tables = { cache: this.cache, wins: (next: Position) => this.wins(next, side) };
    if (wins === undefined) return [];
    if (wins) return position.turn === side ? winningMoves(tables, position) : longestDefence(tables, position);
    return legalMoves(position).filter((move) => tables.wins(play(position, move)) === false);
  }
}
