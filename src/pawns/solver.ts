// Proves pawn endings of one board size. A result needs up to four answers (each side may win, and each may hold),
// and nobody knows beforehand which are true, so they take turns and the ones that look true get more of them.
import type { Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { countMen } from '../chess/count-men.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import type { Goal } from '../king-sets/strategy.js';
import { MOST_TABLED_MEN } from '../tablebase/few-men.js';
import { Tablebase } from '../tablebase/tablebase.js';
import { Frame } from './proof/frame.js';
import { createKernelSets, fitsKernel } from './proof/kernel-sets.js';
import { KingRoutes } from './proof/king-routes.js';
import { LeafTables, TableWanted } from './proof/leaf-tables.js';
import { createPlainSets } from './proof/plain-sets.js';
import { VisitCounter } from './proof/prover.js';
import { GOALS, Question, type Task } from './proof/question.js';
import type { Advice } from './proof/slice-node.js';
import { GRADE, StagedProof } from './proof/staged-proof.js';
import { TABLE_WEIGHT, TableTask } from './proof/table-task.js';
import { Workspace } from './proof/workspace.js';

interface SolverOptions {
  /** Use the plain sets even where the kernel fits. */
  readonly plain?: boolean;
  /** Work in the memory of an earlier solver for this board. */
  readonly space?: Workspace;
  /** The tables to use and to add to; by default new ones. */
  readonly tables?: Tablebase;
  readonly advice?: (space: Workspace, frame: Frame) => Advice;
}

export interface QueryOptions {
  /** `proved` by default. */
  readonly grade?: number;
  /** Ask only whether this side wins. */
  readonly side?: Color;
  /** The result that the position is likely to have. The search for it gets more of the work. */
  readonly expected?: () => Result | undefined;
}

export interface WorkLimit {
  readonly visits?: number;
  /** Pause after this long. Unlike the meter's time, it does not keep a table from being built. */
  readonly seconds?: number;
}

/** Something to find out. It lists the tasks that would help, with their weights, and none once it is known. */
export type Query = () => readonly (readonly [Task, number])[];

/** A turn is a small part of what its question has had so far, but short enough to read the clock often. */
const SHORTEST_TURN = 32;
const LONGEST_TURN_MS = 60;
/** What a second of building tables is worth. */
const VISITS_A_SECOND = 30_000;
const LONGEST_WAIT_SECONDS = 60;
/** The rest of the memory goes to garbage that has not been collected yet. */
const COUNTED_SHARE = 0.82;
const FULLEST_AFTER_FREEING = 0.7;
const MOST_FREEINGS = 8;
const WEIGHT_OF_EXPECTED = 3;

/** The result that follows from the goals that each side reaches, if one does. */
export function resultOf(reaches: (side: Color, goal: Goal) => boolean): Result | undefined {
  const winner = COLORS.find((side) => reaches(side, 'win'));
  return winner ?? (COLORS.every((side) => reaches(side, 'hold')) ? 'draw' : undefined);
}

export class PawnSolver {
  readonly counter = new VisitCounter();
  readonly space: Workspace;
  readonly leafTables: LeafTables;
  readonly proofs: Readonly<Record<Color, Readonly<Record<Goal, StagedProof>>>>;
  private freeings = 0;
  private longestTurn = SHORTEST_TURN;

  /** `start` gives the board's size, and the material that the search measures its gains from. */
  static async create(start: Position, options: SolverOptions = {}): Promise<PawnSolver> {
    if (options.space) return new PawnSolver(options.space, start, options);
    const store = fitsKernel(start) && !options.plain ? await createKernelSets(start) : createPlainSets(start);
    return new PawnSolver(new Workspace(store), start, options);
  }

  private constructor(space: Workspace, start: Position, options: SolverOptions) {
    this.space = space;
    this.leafTables = new LeafTables(space, options.tables ?? new Tablebase());
    const routes = new KingRoutes(space);
    const [white, black] = COLORS.map((side) => {
      const frame = new Frame(space, side);
      const shape = frame.locate(start)?.shape;
      const lead = shape ? shape.white.squares.length - shape.black.squares.length : 0;
      const advice = options.advice?.(space, frame);
      const [win, hold] = GOALS.map((goal) => {
        return new StagedProof({ space, routes, goal, advice }, frame, this.counter, this.leafTables, lead);
      });
      return { win, hold };
    });
    this.proofs = { white, black };
  }

  private grade(position: Position, side: Color, goal: Goal): number {
    if (this.leafTables.knows(position, side, goal)) return GRADE.proved;
    const proof = this.proofs[side][goal];
    const cell = proof.frame.locate(position);
    return cell ? proof.gradeOf(cell) : GRADE.none;
  }

  /** The result at `grade`. Below `proved` it rests on the assumptions of the passes, and may be wrong. */
  result(position: Position, grade: number = GRADE.proved): Result | undefined {
    return resultOf((side, goal) => this.grade(position, side, goal) >= grade);
  }

  /** Whether `side` is known, at `grade`, to win (true) or not to (false). */
  wins(position: Position, side: Color, grade: number = GRADE.proved): boolean | undefined {
    if (this.grade(position, side, 'win') >= grade) return true;
    return GOALS.some((goal) => this.grade(position, opposite(side), goal) >= grade) ? false : undefined;
  }

  /** The moves with which the side to move is proved to keep a goal. */
  moves(position: Position, goal: Goal): readonly Move[] {
    return this.proofs[position.turn][goal].moves(position);
  }

  /** Asks for the result of a position. */
  ask(position: Position, { grade = GRADE.proved, side: asked, expected }: QueryOptions = {}): Query {
    const questions = COLORS.flatMap((side) =>
      GOALS.flatMap((goal) => {
        const proof = this.proofs[side][goal];
        const cell = proof.frame.locate(position);
        return cell && (side !== asked || goal === 'win') ? Question.aboutCell(proof, side, goal, cell, grade) : [];
      }),
    );
    const attackers = asked ? [asked] : COLORS;
    const lookUps =
      countMen(position) > MOST_TABLED_MEN
        ? []
        : attackers.map((side) => new TableTask(this.leafTables, position, side));
    const gradeOf = (side: Color, goal: Goal): number => {
      if (lookUps.length > 0 && this.leafTables.knows(position, side, goal)) return GRADE.proved;
      return questions.find((question) => question.side === side && question.goal === goal)?.reached() ?? GRADE.none;
    };
    const isOpen = (side: Color): boolean =>
      Math.max(gradeOf(side, 'win'), gradeOf(opposite(side), 'hold'), gradeOf(opposite(side), 'win')) < grade;
    return () => {
      if (!attackers.some(isOpen)) return [];
      const likely = expected?.();
      const bias = ({ side, goal }: Question): number =>
        likely === (goal === 'win' ? side : 'draw') ? WEIGHT_OF_EXPECTED : 1;
      return [
        ...questions.map((question) => [question, bias(question) * question.weight(gradeOf)] as const),
        ...lookUps.map((task) => [task, TABLE_WEIGHT] as const),
      ];
    };
  }

  /** Works on the queries. Returns whether more work could still answer one: false if the memory or the ideas ran out. */
  async work(queries: readonly Query[], meter: Meter, limit: WorkLimit = {}): Promise<boolean> {
    const { counter } = this;
    const end = counter.visits + (limit.visits ?? Number.POSITIVE_INFINITY);
    const pause = performance.now() + 1000 * (limit.seconds ?? Number.POSITIVE_INFINITY);
    while (counter.visits < end && performance.now() < pause && !meter.spent(this.bytesAfterFreeing(meter))) {
      let next: Task | undefined;
      let leastServed = Number.POSITIVE_INFINITY;
      for (const [task, weight] of queries.flatMap((query) => query())) {
        const served = (task.visits + SHORTEST_TURN) / weight;
        const affordable = counter.visits + (task.waiting?.visits ?? 0) <= end;
        if (task.isOpen && affordable && served < leastServed) [next, leastServed] = [task, served];
      }
      if (!next) return false;
      if (next.waiting) {
        await this.leafTables.supply(next.waiting.table, meter);
        counter.visits += next.waiting.visits;
        next.waiting = undefined;
      }
      this.serve(next);
    }
    return meter.stopped !== 'memory';
  }

  /** Works on one position alone, and gives its result at `grade`. */
  async decide(position: Position, grade: number, meter: Meter, visits?: number): Promise<Result | undefined> {
    await this.work([this.ask(position, { grade })], meter, { visits });
    return this.result(position, grade);
  }

  private serve(task: Task): void {
    const { counter } = this;
    const [visits, started] = [counter.visits, performance.now()];
    const turn = Math.min(this.longestTurn, Math.max(SHORTEST_TURN, task.visits >> 2));
    counter.limit = visits + turn;
    try {
      this.space.borrow(() => task.pursue());
    } catch (error) {
      if (!(error instanceof TableWanted)) throw error;
      // The table's cost is charged now, so that the other tasks have their turn before it is built.
      const cost = Math.ceil(Math.min(this.leafTables.secondsFor(error), LONGEST_WAIT_SECONDS) * VISITS_A_SECOND);
      task.waiting = { table: error, visits: cost };
      task.visits += cost;
    }
    task.visits += Math.max(1, counter.visits - visits);
    const elapsed = performance.now() - started;
    if (elapsed > LONGEST_TURN_MS) this.longestTurn = Math.max(SHORTEST_TURN, this.longestTurn >> 1);
    else if (turn === this.longestTurn && counter.isSpent) this.longestTurn *= 2;
  }

  /** At the limit the failures are forgotten, and if that is not enough, the early passes too. */
  private bytesAfterFreeing(meter: Meter): number {
    const bytes = (): number => this.space.bytesInUse + this.leafTables.tables.megabytes * MEGABYTE;
    const limit = meter.bytes * COUNTED_SHARE;
    if (bytes() <= limit) return bytes();
    const proofs = COLORS.flatMap((side) => Object.values(this.proofs[side]));
    // Going on with little memory would only forget the same work again and again.
    const isTight = (): boolean => bytes() > limit * FULLEST_AFTER_FREEING;
    for (const proof of proofs) proof.forgetFailures();
    if (isTight()) for (const proof of proofs) proof.forgetBelow(GRADE.bySafeQueen);
    return isTight() || ++this.freeings > MOST_FREEINGS ? Number.POSITIVE_INFINITY : bytes();
  }
}
