// What the levels in the tables of results prove under a draw rule.
//
// From a loss of level L the winner needs at most 2L + 1 half-moves for a capture, a pawn move or mate. A slice is in
// time if all its levels fit the rule, and so do those of every slice that it rests on. Its wins then hold under the
// rule, given the half-moves for the first step. Levels prove no draw by the rule: they may be longer than need be.
import { isMate, legalMoves, play } from '../../chess/rules.js';
import type { Color, Move, Position } from '../../chess/types.js';
import { addressOf } from '../slice.js';
import type { BitCache } from './cache.js';
import { type BitNode, isStored, linksOf } from './graph.js';
import { gain } from './strategy.js';

const NEVER = Number.POSITIVE_INFINITY;
/** More than any gain. */
const MATE_WORTH = 100;

/** Times wins for a rule that allows `limit` half-moves, which may be Infinity. */
export class Timing {
  private readonly inTime = new Map<string, boolean>();

  constructor(
    private readonly cache: BitCache,
    private readonly limit: number,
  ) {}

  private isInTime(node: BitNode): boolean {
    if (this.limit === NEVER) return true;
    let known = this.inTime.get(node.name);
    if (known === undefined) {
      // After the loser's capture or pawn move, the winner's move comes on top of the 2L + 1.
      const highest = Math.floor(this.limit / 2) - 1;
      const sources = linksOf(node).flatMap((link) => link.sources);
      known =
        !this.cache.hasLevelAbove(node, highest) &&
        sources.every((source) => typeof source.node === 'string' || this.isInTime(source.node));
      this.inTime.set(node.name, known);
    }
    return known;
  }

  /** The half-moves that are enough for `side` to win under the rule; Infinity if the levels show none. */
  plies(position: Position, side: Color): number {
    if (position.turn === side || position.enPassant !== undefined) {
      const lengths = legalMoves(position).map((move) => this.pliesBy(play(position, move), side));
      return (position.turn === side ? Math.min : Math.max)(...lengths);
    }
    const { reader } = this.cache;
    const address = addressOf(position, side);
    let level = NEVER;
    for (const { node, sets } of this.cache.boundsOf(address.slice))
      if (node.bound.kind !== 'upper' && isStored(node) && reader?.has(sets.lost, address) && this.isInTime(node))
        level = Math.min(level, reader.level(sets.digits, address));
    return level === 0 && isMate(position) ? 0 : 2 * level + 1;
  }

  /** As they count before the move that led to `after`. */
  private pliesBy(after: Position, side: Color): number {
    const plies = this.plies(after, side);
    return after.halfmoves > 0 ? plies + 1 : plies < NEVER && plies <= this.limit ? 1 : NEVER;
  }

  /** Where `plies` is finite: the winner's moves that lower it, mate and large gains first, or the loser's longest. */
  bestMoves(position: Position, side: Color): Move[] {
    const sign = position.turn === side ? 1 : -1;
    const rated = legalMoves(position).map((move) => {
      const after = play(position, move);
      return { move, after, cost: sign * this.pliesBy(after, side) };
    });
    const least = Math.min(...rated.map(({ cost }) => cost));
    return rated
      .filter(({ cost }) => cost === least)
      .map(({ move, after }) => ({ move, worth: isMate(after) ? MATE_WORTH : gain(position, move, after) }))
      .sort((a, b) => b.worth - a.worth)
      .map(({ move }) => move);
  }
}
