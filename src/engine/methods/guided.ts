// A game in which one side tries only the moves that lead back into its proof, or that the estimate likes. A search of it finds
// what the sweep leaves out, such as the quiet moves of a study or a draw against a queen.
import type { Meter } from '../../base/budget.js';
import { legalMoves, play } from '../../chess/rules.js';
import { type Color, type Move, opposite, type Position, sameMove } from '../../chess/types.js';
import type { Estimate, Estimator } from '../../estimate/index.js';
import type { Key } from '../../search/game.js';
import { withQueenFor } from '../../tablebase/bits/restriction.js';
import type { Goal } from '../proof.js';
import type { ChessGame } from './chess-game.js';
import { CONFIDENT } from './estimate.js';

/**
 * The most moves in a position, the nodes of the search for each, and the chance of the goal that makes a move or a leaf
 * worth trying, or the best move. A position goes on to the next level when a search has failed in it.
 */
const LEVELS = [
  { choices: 2, nodes: 3000, leastChance: 0.45, leastOfTheBest: 0.15 },
  { choices: 3, nodes: 12_000, leastChance: 0.3, leastOfTheBest: 0.075 },
  { choices: 4, nodes: 50_000, leastChance: 0.2, leastOfTheBest: 0 },
];
const LAST_LEVEL = LEVELS.length - 1;
const NODES_FOR_A_RESULT = { first: 2000, inDoubt: 10_000 };

/** The moves of a position in the estimate's order, as far as they have been asked for. */
interface Choices {
  readonly position: Position;
  /** The last that they were asked for in. It may have a lesser piece. */
  asked: Position;
  level: number;
  moves: Move[];
  isWhole: boolean;
}

function includes(moves: readonly Move[], move: Move): boolean {
  return moves.some((other) => sameMove(other, move));
}

export class Guide {
  private readonly chosen = new Map<Key, Choices>();
  private readonly judged = new Map<Key, Estimate>();
  /** Of the leaves. */
  private level = 0;

  constructor(
    private readonly game: ChessGame,
    private readonly side: Color,
    private readonly goal: Goal,
    private readonly estimator: Estimator,
  ) {}

  /** Goes on to more and better moves where the last search has failed, and to less likely leaves. Returns false if there are none. */
  widen(hasFailed: (position: Position) => boolean): boolean {
    const failed = [...this.chosen.values()].filter(({ asked, level }) => level < LAST_LEVEL && hasFailed(asked));
    for (const choices of failed) Object.assign(choices, { level: choices.level + 1, moves: [], isWhole: false });
    if (this.level === LAST_LEVEL) return failed.length > 0;
    this.level++;
    return true;
  }

  private chanceOf({ chances }: Estimate): number {
    return chances[this.side] + (this.goal === 'hold' ? chances.draw : 0);
  }

  /** The tables take the opponent's rook or bishop for a queen, so the same play against all three needs the fewest. */
  private hardest(position: Position): Position {
    const hardest = withQueenFor(position, opposite(this.side));
    return hardest === position || legalMoves(hardest).length > 0 ? hardest : position;
  }

  private judge(position: Position): Estimate {
    const [first] = this.estimator.search(position, { nodes: NODES_FOR_A_RESULT.first }).moves;
    if (first.confidence >= CONFIDENT) return first;
    return this.estimator.search(position, { nodes: NODES_FOR_A_RESULT.inDoubt }).moves[0];
  }

  /** Whether the side, which is to move, seems to reach its goal. */
  seemsReached(given: Position): boolean {
    const position = this.hardest(given);
    const key = this.game.key(position);
    if (!this.judged.has(key) && legalMoves(position).length > 0) this.judged.set(key, this.judge(position));
    const best = this.judged.get(key);
    return best !== undefined && this.chanceOf(best) >= LEVELS[this.level].leastChance;
  }

  /** The best move beside some earlier ones, unless it seems to spoil the goal. */
  private choose({ position, level, moves: earlier }: Choices): Move | undefined {
    const { choices, nodes, leastChance, leastOfTheBest } = LEVELS[level];
    const only = legalMoves(position).filter((move) => !includes(earlier, move));
    if (only.length === 0 || earlier.length === choices) return undefined;
    const [best] = this.estimator.search(position, { only, nodes }).moves;
    return this.chanceOf(best) >= (earlier.length === 0 ? leastOfTheBest : leastChance) ? best.move : undefined;
  }

  /** A move back into the proof adds nothing to it, so such moves come before the estimate's. */
  private next(position: Position, tried: readonly Move[], isReached: (next: Position) => boolean): Move | undefined {
    const joining = legalMoves(position).find((move) => !includes(tried, move) && isReached(play(position, move)));
    if (joining) return joining;
    const hardest = this.hardest(position);
    const key = this.game.key(hardest);
    const choices = this.chosen.get(key) ?? { position: hardest, asked: position, level: 0, moves: [], isWhole: false };
    this.chosen.set(key, choices);
    choices.asked = position;
    for (;;) {
      const untried = choices.moves.find((move) => !includes(tried, move));
      if (untried || choices.isWhole) return untried;
      const move = this.choose(choices);
      if (move) choices.moves.push(move);
      else choices.isWhole = true;
    }
  }

  /**
   * The game in which the side has only the chosen moves. A goal that it reaches there, it reaches in chess. `reaches`
   * decides a position by other means, if it can. Once the time is over, the side loses every new position.
   */
  restrict(reaches: (position: Position) => boolean | undefined, meter: Meter): ChessGame {
    const { game, side, goal } = this;
    const other = opposite(side);
    return {
      ...game,
      chooser: { player: side, next: (position, tried, isReached) => this.next(position, tried, isReached) },
      oracle: (position) => {
        if (meter.spent()) return { winner: other };
        const value = game.oracle?.(position);
        const isReached = value ? undefined : reaches(position);
        return isReached === undefined ? value : { winner: isReached ? (goal === 'win' ? side : 'draw') : other };
      },
    };
  }
}
