// Solves a position by proof-number search, one side's attack at a time. Two attacks that fail make a draw.
import { Meter } from '../../base/budget.js';
import { type Color, colorName, type Move, opposite, type Position } from '../../chess/types.js';
import { type Proof, proveWin } from '../../search/index.js';
import { followLine } from '../line.js';
import { restarting, type Task } from '../scheduler.js';
import { type ChessGame, chessGame, onBoardOf } from './chess-game.js';
import { type Context, type Target, turnBudget } from './context.js';
import { confine } from './fortress.js';
import type { OutsideLeaves } from './outside.js';
import { TableLeaves, type TableProof } from './table.js';

export type Found = Proof<Position, Move>;

const FORTRESS_CHOICES = [1, 2, 4];
/** Shorter turns than this could build no table for their leaves. */
const SECONDS_WORTH_A_TABLE = 0.1;

export class ProofSearches {
  private readonly leaves: TableLeaves;
  readonly game: ChessGame;

  constructor(
    readonly target: Target,
    readonly tables: TableProof,
    private readonly outside: OutsideLeaves,
    private readonly memoryShare: number,
    readonly context: Context,
  ) {
    this.leaves = new TableLeaves(tables, outside);
    this.game = { ...chessGame(target.entry.position), oracle: this.leaves.oracle };
  }

  prove(game: ChessGame, attacker: Color, seconds: number): Found {
    return proveWin(game, this.target.entry.position, attacker, turnBudget(this.context, seconds, this.memoryShare));
  }

  /** Adds a search to the engine's proofs. If a side was `restricted` to some moves, only its successes are true of chess. */
  record(found: Found, attacker: Color, restricted?: Color): void {
    const { context, tables } = this;
    const { entry } = this.target;
    const isTrueOfChess = (wins: boolean): boolean => !restricted || wins === (restricted === attacker);
    if (found.wins === undefined || !isTrueOfChess(found.wins)) return;
    const proof = onBoardOf(entry.position, {
      method: 'proof-search',
      bytes: found.bytes,
      assumptions: this.outside.assumptions,
      wins(position, side) {
        const wins = side === attacker ? found.winsFrom(position) : undefined;
        return wins !== undefined && isTrueOfChess(wins) ? wins : undefined;
      },
      moves(position, goal) {
        const isAttacking = goal === 'win';
        const applies = (position.turn === attacker) === isAttacking && isTrueOfChess(isAttacking);
        return applies && found.winsFrom(position) === isAttacking ? found.bestMoves(position) : [];
      },
    });
    context.results.add(proof);
    if (found.wins && !restricted && this.outside.assumptions.length === 0) {
      const line = followLine(entry.position, (position) => {
        return (tables.value(position) ? tables.tables.bestMoves(position, attacker) : found.bestMoves(position))[0];
      });
      context.results.addSolution(entry, { method: 'proof-search', result: attacker, line, within: line.length });
    }
  }

  /** Returns whether the attacker wins. */
  private search(game: ChessGame, attacker: Color, seconds: number, restricted?: Color): boolean | undefined {
    const found = this.prove(game, attacker, seconds);
    this.record(found, attacker, restricted);
    return found.wins;
  }

  /** Decides whether `attacker` wins, with every move open to both sides. */
  attackTask(attacker: Color, weight: number): Task {
    const stage = `proof search for ${colorName(attacker)}`;
    return restarting(
      stage,
      () => weight * this.target.interest(attacker),
      async (seconds) => {
        const meter = new Meter(this.context.meter.share(1, seconds));
        const prepare = (): Promise<boolean> => this.leaves.prepareMissed(meter.secondsLeft / 2, this.context);
        if (seconds >= SECONDS_WORTH_A_TABLE) await prepare();
        // A search that has filled its memory may fit once more of its leaves have tables.
        while (this.search(this.game, attacker, meter.secondsLeft) === undefined && (await prepare()));
      },
    );
  }

  /** Tries to hold off `attacker` with the defender's men kept close to where they stand. */
  fortressTask(attacker: Color, weight: number): Task {
    const { entry, interest } = this.target;
    return restarting(
      `looking for a fortress for ${colorName(opposite(attacker))}`,
      () => (entry.wins[attacker] ? 0 : weight * interest(attacker)),
      (seconds) => {
        const meter = new Meter(this.context.meter.share(1, seconds));
        for (const choices of FORTRESS_CHOICES) {
          const game = confine(this.game, entry.position, opposite(attacker), choices);
          if (!this.search(game, attacker, meter.secondsLeft, opposite(attacker))) return;
        }
      },
    );
  }
}
