// A game in which one side tries only the moves that the estimate likes. A search of it finds what the sweep leaves out,
// such as the quiet moves of a study or a draw against a queen, and hands each position that follows back to the sweep.
import type { Meter } from '../../base/budget.js';
import { legalMoves } from '../../chess/rules.js';
import { type Color, type Move, opposite, type Position, sameMove } from '../../chess/types.js';
import { type Estimate, Estimator } from '../../estimate/index.js';
import type { Key } from '../../search/game.js';
import { withQueenFor } from '../../tablebase/bits/restriction.js';
import type { Goal } from '../proof.js';
import type { ChessGame } from './chess-game.js';

/**
 * The most moves in a position, the nodes of the search for each, and the chance of the goal that makes a move or a leaf
 * worth trying. A later level is tried once an earlier has failed.
 */
const LEVELS = [
  { choices: 2, nodes: 3000, leastChance: 0.45 },
  { choices: 3, nodes: 12_000, leastChance: 0.3 },
  { choices: 4, nodes: 50_000, leastChance: 0.2 },
];
const NODES_FOR_A_RESULT = 12_000;
/** It has an estimator of its own, since the engine's would forget its search of the root. */
const HASH_MEGABYTES = 4;

export class Guide {
  private readonly chosen = new Map<Key, readonly Move[]>();
  private readonly judged = new Map<Key, Estimate>();
  private level = 0;

  private constructor(
    private readonly game: ChessGame,
    private readonly side: Color,
    private readonly goal: Goal,
    private readonly estimator: Estimator,
  ) {}

  static async open(game: ChessGame, side: Color, goal: Goal): Promise<Guide> {
    return new Guide(game, side, goal, await Estimator.create({ megabytes: HASH_MEGABYTES }));
  }

  /** Goes on to more and better moves. Returns false at the last level. */
  widen(): boolean {
    if (this.level === LEVELS.length - 1) return false;
    this.chosen.clear();
    this.level++;
    return true;
  }

  private keepsGoal({ chances }: Estimate): boolean {
    return chances[this.side] + (this.goal === 'hold' ? chances.draw : 0) >= LEVELS[this.level].leastChance;
  }

  /** The tables take the opponent's rook or bishop for a queen, so the same play against all three needs the fewest. */
  private hardest(position: Position): Position {
    return withQueenFor(position, opposite(this.side));
  }

  /** Whether the side, which is to move, seems to reach its goal. */
  seemsReached(position: Position): boolean {
    const [key, hardest] = [this.game.key(position), this.hardest(position)];
    if (!this.judged.has(key) && legalMoves(hardest).length > 0)
      this.judged.set(key, this.estimator.search(hardest, { nodes: NODES_FOR_A_RESULT }).moves[0]);
    const best = this.judged.get(key);
    return best !== undefined && this.keepsGoal(best);
  }

  /** The best move, and the next best while they seem to keep the goal. */
  private choose(given: Position): Move[] {
    const hardest = this.hardest(given);
    const position = legalMoves(hardest).length > 0 ? hardest : given;
    const { choices, nodes } = LEVELS[this.level];
    const moves: Move[] = [];
    for (let only = legalMoves(position); only.length > 0 && moves.length < choices; ) {
      const [best] = this.estimator.search(position, { only, nodes }).moves;
      if (moves.length > 0 && !this.keepsGoal(best)) break;
      moves.push(best.move);
      only = only.filter((other) => !sameMove(other, best.move));
    }
    return moves;
  }

  /**
   * The game in which the side has only the chosen moves. A goal that it reaches there, it reaches in chess. `reaches`
   * decides a position by other means, if it can. Once the time is over, the side loses every new position.
   */
  restrict(reaches: (position: Position) => boolean | undefined, meter: Meter): ChessGame {
    const { game, side, goal, chosen } = this;
    const other = opposite(side);
    return {
      ...game,
      moves: (position) => {
        if (position.turn !== side) return game.moves(position);
        const key = game.key(position);
        if (!chosen.has(key)) chosen.set(key, this.choose(position));
        return chosen.get(key) as readonly Move[];
      },
      oracle: (position) => {
        if (meter.spent()) return { winner: other };
        const value = game.oracle?.(position);
        const isReached = value ? undefined : reaches(position);
        return isReached === undefined ? value : { winner: isReached ? (goal === 'win' ? side : 'draw') : other };
      },
    };
  }
}
