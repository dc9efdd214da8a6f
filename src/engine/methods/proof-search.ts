// Solves a position by proof-number search, one side's attack at a time. Two attacks that fail make a draw.
import { Meter } from '../../base/budget.js';
import { type Color, colorName, type Move, opposite, type Position } from '../../chess/types.js';
import { type Proof, proveWin } from '../../search/index.js';
import { followLine } from '../line.js';
import type { Goal } from '../proof.js';
import { restarting, type Task } from '../scheduler.js';
import { type ChessGame, chessGame, onBoardOf } from './chess-game.js';
import { type Context, type Target, turnBudget } from './context.js';
import { confine } from './fortress.js';
import { Guide } from './guided.js';
import type { OutsideLeaves } from './outside.js';
import { ResultLeaves } from './result-leaves.js';
import type { SweepTask } from './sweep-task.js';
import { TableLeaves, type TableProof } from './table.js';

type Found = Proof<Position, Move>;

const FORTRESS_CHOICES = [1, 2, 4];
/** Shorter turns than this could build no table for their leaves. */
const SECONDS_WORTH_A_TABLE = 0.1;

export class ProofSearches {
  private readonly leaves: TableLeaves;
  private readonly game: ChessGame;

  constructor(
    private readonly target: Target,
    private readonly tables: TableProof,
    private readonly outside: OutsideLeaves,
    private readonly memoryShare: number,
    private readonly context: Context,
  ) {
    this.leaves = new TableLeaves(tables, outside);
    this.game = { ...chessGame(target.entry.position), oracle: this.leaves.oracle };
  }

  private prove(game: ChessGame, attacker: Color, seconds: number): Found {
    return proveWin(game, this.target.entry.position, attacker, turnBudget(this.context, seconds, this.memoryShare));
  }

  /** Adds a search to the engine's proofs. If a side was `restricted` to some moves, only its successes are true of chess. */
  private record(found: Found, attacker: Color, restricted?: Color): void {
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

  /** Those of a search's leaves that play can come to if `side` follows it, the nearest first. */
  private reachedAmong(leaves: readonly Position[], found: Found, side: Color): Position[] {
    const { game, target } = this;
    const reached = new Map([[game.key(target.entry.position), target.entry.position]]);
    for (const position of reached.values()) {
      const moves = position.turn === side ? found.bestMoves(position).slice(0, 1) : game.moves(position);
      for (const next of moves.map((move) => game.play(position, move)))
        if (found.winsFrom(next) === found.wins) reached.set(game.key(next), next);
    }
    const keys = new Set(leaves.map(game.key));
    return [...reached].flatMap(([key, position]) => (keys.has(key) ? position : []));
  }

  /**
   * Takes over a goal from the sweep, with the estimate's moves, and the sweep and the tables at its leaves. If it fails,
   * it starts again after the sweep's next stage, since that decides more leaves.
   */
  guidedTask(side: Color, goal: Goal, sweeping: SweepTask): Task {
    const { target, context } = this;
    const attacker = goal === 'win' ? side : opposite(side);
    const { tableSeconds = Number.POSITIVE_INFINITY } = context.profile;
    let guide: Guide | undefined;
    const seemsReached = (position: Position): boolean => (guide as Guide).seemsReached(position);
    const leaves = new ResultLeaves(this.tables.tables, attacker, goal === 'win', seemsReached);
    const onFailure = (): void => sweeping.stopWaiting(target);
    return restarting(
      `following the best moves of ${colorName(side)}`,
      () => (sweeping.leaves(target, side, goal) ? target.interest(attacker) : 0),
      async (seconds, { secondsLeft }) => {
        guide ??= await Guide.open(this.game, side, goal);
        await sweeping.makeRoomFor('guided');
        const isSwept = sweeping.sweep.leavesOf(target.entry.position, side, goal, context);
        // The tables complete the proof, so they may take longer than a turn.
        const forTables = new Meter(context.meter.share(1, Math.min(tableSeconds, secondsLeft())));
        let mayAssume = true;
        for (let meter = new Meter(context.meter.share(1, seconds)); !meter.spent(); ) {
          const reaches = (position: Position): boolean | undefined =>
            isSwept(position, meter) || leaves.isAsHoped(position, { ...context, meter: forTables }, mayAssume);
          const found = this.prove(guide.restrict(reaches, meter), attacker, meter.secondsLeft);
          const [succeeds, assumed] = [found.wins === (goal === 'win'), leaves.takeAssumed()];
          if (succeeds && assumed.length === 0) return this.record(found, attacker, side);
          if (succeeds) {
            const needed = this.reachedAmong(assumed, found, side);
            if (!(await leaves.prepare(needed, { ...context, meter: forTables }))) return onFailure();
            mayAssume = needed.length > 0;
            meter = new Meter(forTables.share(1, seconds));
          } else if (meter.spent()) return;
          else if (found.wins === undefined || !guide.widen((position) => found.winsFrom(position) === found.wins))
            return onFailure();
          else mayAssume = true;
        }
      },
      { longest: () => sweeping.secondsToWait || Number.POSITIVE_INFINITY, round: () => sweeping.stage },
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
