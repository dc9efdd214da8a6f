// Solves a position by proof-number search, one side's attack at a time. Two attacks that fail make a draw.
import { type Budget, Meter } from '../base/budget.js';
import { countMen } from '../chess/count-men.js';
import { legalMoves } from '../chess/rules.js';
import type { Strategy } from '../chess/strategy.js';
import { type Color, opposite, type Position } from '../chess/types.js';
import { proveWin } from '../search/index.js';
import type { TableLeaves } from './by-table.js';
import { type ChessGame, chessGame } from './chess-game.js';
import { confine } from './fortress.js';
import { certifierOf, type Finding, lineOf, type Solution } from './method.js';

const FORTRESS_CHOICES = [1, 2, 4];

export class ProofSearches {
  /** For each side that is proved not to win, the strategy that holds it off. */
  readonly holds = new Map<Color, Strategy>();
  private readonly game: ChessGame;

  constructor(
    private readonly root: Position,
    private readonly leaves: TableLeaves,
  ) {
    this.game = { ...chessGame(root), oracle: leaves.oracle };
  }

  /** Decides whether `attacker` wins, with every move open to both sides. */
  attack(attacker: Color, budget: Budget): Finding | undefined {
    const { root } = this;
    const { wins, bestMoves } = proveWin(this.game, root, attacker, budget);
    const strategy = this.leaves.complete(bestMoves, attacker);
    if (wins === false) this.holds.set(attacker, strategy);
    if (!wins) return this.draw();
    const [moves, line] = [strategy(root), lineOf(root, strategy)];
    const solution: Solution = {
      method: 'proof-search',
      result: attacker,
      within: line.length,
      moves,
      allMoves: false,
      line,
    };
    return { ...solution, certify: certifierOf(root, solution, strategy) };
  }

  /** Tries to hold off `attacker` with the defender's men kept close to where they stand. */
  fortress(attacker: Color, budget: Budget): Finding | undefined {
    const meter = new Meter(budget);
    for (const choices of FORTRESS_CHOICES) {
      const game = confine(this.game, this.root, opposite(attacker), choices);
      const { wins, bestMoves } = proveWin(game, this.root, attacker, meter.share());
      if (wins === false) this.holds.set(attacker, this.leaves.complete(bestMoves, attacker));
      if (wins !== true) break;
    }
    return this.draw();
  }

  private draw(): Finding | undefined {
    const { root, holds } = this;
    if (holds.size < 2) return undefined;
    const strategy: Strategy = (position) => holds.get(opposite(position.turn))?.(position) ?? [];
    const allMoves = countMen(root, opposite(root.turn)) === 1;
    const moves = allMoves ? legalMoves(root) : strategy(root);
    const solution: Solution = { method: 'proof-search', result: 'draw', moves, allMoves, line: [] };
    return { ...solution, certify: certifierOf(root, solution, this.leaves.tables.withHavens(strategy)) };
  }
}
