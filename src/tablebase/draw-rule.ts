// Tables under a rule of N moves without a capture or a pawn move.
//
// Such a move is a zeroing move, and is exactly an exit of a slice. So a slice holds the plies to the next zeroing move
// or mate, up to 2N, and a side wins if that distance and the position's counter together are at most 2N.
import { type Budget, Meter } from '../base/budget.js';
import { ZugzwangError } from '../base/errors.js';
import { positionKey } from '../chess/fen.js';
import { inCheck, legalMoves, play } from '../chess/rules.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import { type Estimate, estimatePlan, planFor, type Scope } from './plan.js';
import { SliceReader } from './reader.js';
import { addressOf, hasBareKing } from './slice.js';
import { solvePlan } from './solve-plan.js';
import { MemoryStore } from './store.js';

/** The result under a draw rule, from the position's counter. */
export interface RuledProbe {
  readonly result: Result;
  /** In a win: the plies up to and including the next capture, pawn move or mate, with best play. */
  readonly zeroing?: number;
}

/** A legal move, with the result after it. `zeroing` includes the move, and so is 1 for a capture or a pawn move. */
export interface RuledMove extends RuledProbe {
  readonly move: Move;
}

const NEVER = Number.POSITIVE_INFINITY;
/** What a position with a castling right takes, with its moves, while it is solved and afterwards. */
const [SOLVING_BYTES, KEPT_BYTES] = [1500, 150];

/** A position with a castling right. `leaving` is the best distance by the moves after which no right is left. */
interface Node {
  readonly position: Position;
  readonly next: { readonly node: Node; readonly zeroes: boolean }[];
  leaving: number;
  plies: number;
}

/**
 * The tables that `Tablebase.underDrawRule` gives. A mate on the rule's last move stands.
 *
 *     const ruled = tables.underDrawRule(50);
 *     if (await ruled.prepare(position, { seconds: 60 })) console.log(ruled.probe(position));
 */
export class DrawRuleTables {
  private readonly store = new MemoryStore();
  private readonly withRights: Record<Color, Map<string, number>> = { white: new Map(), black: new Map() };
  private readonly limit: number;
  private reader: SliceReader | undefined;

  /** @internal `bytesInUse` is the memory of all the tables that share a budget with these. */
  constructor(
    readonly moves: number,
    private readonly bytesInUse: () => number,
  ) {
    if (!(moves >= 1 && Math.floor(moves) === moves))
      throw new ZugzwangError('usage', `A draw rule needs a whole number of moves from 1 up, not ${moves}.`);
    this.limit = 2 * moves;
  }

  /** @internal */
  get bytes(): number {
    return this.store.bytes + (this.withRights.white.size + this.withRights.black.size) * KEPT_BYTES;
  }

  /** @internal */
  clear(): void {
    this.store.clear();
    for (const side of COLORS) this.withRights[side].clear();
  }

  /** What `prepare` would still have to do for a position. */
  estimate(position: Position, { side }: Scope = {}): Estimate {
    return estimatePlan(planFor(position, side ? [side] : COLORS, this.store));
  }

  /** Solves a position and all that can follow it, for any counter. Returns false if the budget is too small. */
  async prepare(position: Position, budget: Budget = {}, { side }: Scope = {}): Promise<boolean> {
    const { store, limit } = this;
    const meter = new Meter(budget);
    const sides = side ? [side] : COLORS;
    this.reader ??= await SliceReader.open();
    const plan = planFor(position, sides, store);
    const job = { store, meter, otherBytes: this.bytesInUse() - store.bytes, plyLimit: limit };
    if (!plan || !(await solvePlan(plan, job))) return false;
    return sides.every((it) => this.zeroingIn(position, it) !== undefined || this.solveRights(position, it, meter));
  }

  /** The distance before a move, given that after it. */
  private before(plies: number, zeroes: boolean): number {
    if (plies === NEVER) return NEVER;
    return zeroes ? 1 : plies < this.limit ? plies + 1 : NEVER;
  }

  /** Positions with castling rights are in no slice. Their distances start at Infinity, and fall until none changes. */
  private solveRights(root: Position, side: Color, meter: Meter): boolean {
    const nodes = new Map<string, Node>();
    const nodeOf = (position: Position): Node => {
      const key = positionKey(position);
      const node = nodes.get(key) ?? { position, next: [], leaving: position.turn === side ? NEVER : 0, plies: NEVER };
      nodes.set(key, node);
      return node;
    };
    const choice = ({ position }: Node): typeof Math.min => (position.turn === side ? Math.min : Math.max);
    const held = this.bytesInUse();
    nodeOf(root);
    for (const node of nodes.values()) {
      if (meter.spent(held + nodes.size * SOLVING_BYTES)) return false;
      const moves = legalMoves(node.position);
      if (moves.length === 0 && !inCheck(node.position)) node.leaving = NEVER;
      for (const after of moves.map((move) => play(node.position, move))) {
        const [plies, zeroes] = [this.zeroingIn(after, side), after.halfmoves === 0];
        if (plies === undefined) node.next.push({ node: nodeOf(after), zeroes });
        else node.leaving = choice(node)(node.leaving, this.before(plies, zeroes));
      }
    }
    for (let changed = true; changed; ) {
      if (meter.spent()) return false;
      changed = false;
      for (const node of nodes.values()) {
        const plies = choice(node)(node.leaving, ...node.next.map((to) => this.before(to.node.plies, to.zeroes)));
        changed ||= plies < node.plies;
        node.plies = plies;
      }
    }
    for (const [key, { plies }] of nodes) this.withRights[side].set(key, plies);
    return true;
  }

  /**
   * The plies in which `side` forces mate, or a capture or pawn move after which it still wins, as if the counter stood
   * at 0. Infinity if it cannot within the rule, and undefined if that is not prepared.
   */
  zeroingIn(position: Position, side: Color): number | undefined {
    if (position.castling !== 0) return this.withRights[side].get(positionKey(position));
    const attacking = position.turn === side;
    if (position.enPassant !== undefined) {
      const by = legalMoves(position).map((move) => this.zeroingBy(play(position, move), side));
      return by.every((plies) => plies !== undefined) ? (attacking ? Math.min : Math.max)(...by) : undefined;
    }
    const address = addressOf(position, side);
    if (hasBareKing(address.slice)) return NEVER;
    const stored = this.store.find(address.slice);
    return stored && this.reader?.distance(stored, address, attacking ? 'attacker' : 'defender');
  }

  /** The distance by way of the move that led to a position. */
  private zeroingBy(after: Position, side: Color): number | undefined {
    const plies = this.zeroingIn(after, side);
    return plies === undefined ? undefined : this.before(plies, after.halfmoves === 0);
  }

  private isInTime(plies: number, { halfmoves }: Position): boolean {
    return plies === 0 || (plies < NEVER && plies + halfmoves <= this.limit);
  }

  /** Whether `side` wins from the position's counter, or undefined if that is not prepared. */
  wins(position: Position, side: Color): boolean | undefined {
    const plies = this.zeroingIn(position, side);
    return plies === undefined ? undefined : this.isInTime(plies, position);
  }

  /** The result with best play from the position's counter, or undefined if the position is not prepared. */
  probe(position: Position): RuledProbe | undefined {
    const winner = COLORS.find((side) => this.wins(position, side));
    if (winner) return { result: winner, zeroing: this.zeroingIn(position, winner) };
    return COLORS.every((side) => this.wins(position, side) === false) ? { result: 'draw' } : undefined;
  }

  /** The distance of one side's win by way of each legal move; Infinity where the counter allows none. */
  private distancesBy(position: Position, moves: readonly Move[], side: Color): number[] {
    return moves.map((move) => {
      const plies = this.zeroingBy(play(position, move), side);
      if (plies === undefined) throw new Error('The tables were asked about a position that was not prepared.');
      return this.isInTime(plies, position) ? plies : NEVER;
    });
  }

  /**
   * Every legal move of a prepared position: the wins that zero soonest first, then the draws, then the losses that
   * zero latest. Once the counter has reached the limit, all are draws.
   */
  rateMoves(position: Position): RuledMove[] {
    const moves = legalMoves(position);
    const sides = [position.turn, opposite(position.turn)];
    const [won, lost] = sides.map((side) => this.distancesBy(position, moves, side));
    const cost = (index: number): number => 1 / lost[index] - 1 / won[index];
    return [...moves.keys()]
      .sort((a, b) => cost(a) - cost(b))
      .map((index) => {
        const [move, zeroing] = [moves[index], Math.min(won[index], lost[index])];
        return zeroing === NEVER ? { move, result: 'draw' } : { move, result: sides[+(won[index] === NEVER)], zeroing };
      });
  }

  /**
   * The moves that zero soonest in a win, hold the draw, or zero latest in a loss. Always playing one of them ends a
   * won game in mate within the rule. With `side`, only that side's attack is looked at.
   */
  bestMoves(position: Position, side?: Color): Move[] {
    const { turn } = position;
    const attacker = side ?? (this.wins(position, turn) ? turn : opposite(turn));
    const moves = legalMoves(position);
    const distances = this.distancesBy(position, moves, attacker);
    const best = (attacker === turn ? Math.min : Math.max)(...distances);
    return moves.filter((_, index) => distances[index] === best);
  }
}
