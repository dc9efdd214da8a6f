// The pawn solver as a method. Its passes measure gains from a lead in men, so there is one solver for each lead.
import { Meter } from '../../base/budget.js';
import { MEGABYTE } from '../../base/bytes.js';
import { countMen } from '../../chess/count-men.js';
import {
  COLORS,
  type Color,
  EMPTY,
  KING,
  type Move,
  PAWN,
  type Position,
  type Result,
  roleOf,
} from '../../chess/types.js';
import type { SetStrategy } from '../../king-sets/strategy.js';
import { findCore } from '../../pawns/core.js';
import { MAX_ENDING_SQUARES } from '../../pawns/ending.js';
import { explainPawnEnding, type PawnEnding } from '../../pawns/pawn-ending.js';
import { SliceSets } from '../../pawns/proof/slice-sets.js';
import { GRADE } from '../../pawns/proof/staged-proof.js';
import { PawnSolver, type Query } from '../../pawns/solver.js';
import type { Tablebase } from '../../tablebase/tablebase.js';
import type { Goal, Proof } from '../proof.js';
import { pausable, type Task } from '../scheduler.js';
import type { Context, Target } from './context.js';
import type { OutsideLeaves } from './outside.js';

/** The rest is for the searches that take turns with the solver. */
const MEMORY_SHARE = 0.9;
/** About what the search for a core takes. */
const SECONDS_TO_EXPLAIN = 0.2;
const SHARE_FOR_THE_CORE = 0.2;

function leadOf(position: Position): number {
  return countMen(position, 'white') - countMen(position, 'black');
}

/** Whether the pawn solver can prove anything of a position. It follows one piece beside the pawns. */
export function suitsPawnSolver({ board }: Position): boolean {
  const isPiece = (man: number): boolean => man !== EMPTY && roleOf(man) !== PAWN && roleOf(man) !== KING;
  return board.length <= MAX_ENDING_SQUARES && board.filter(isPiece).length <= 1;
}

export class PawnProof implements Proof {
  readonly method = 'pawns';
  /** They are for one size of board, and share their memory. */
  readonly solvers: PawnSolver[] = [];
  private readonly byLead = new Map<number, PawnSolver>();
  private readonly explained = new WeakMap<Position, PawnEnding>();

  constructor(
    private readonly tables: Tablebase,
    private readonly outside: OutsideLeaves,
  ) {}

  get assumptions(): readonly string[] {
    return this.outside.assumptions;
  }

  get bytes(): number {
    return this.solvers[0]?.space.bytesReserved ?? 0;
  }

  /** Whether its solvers are for the board of this position. */
  fits({ width, height }: Position): boolean {
    return this.solvers.every(({ space }) => space.width === width && space.height === height);
  }

  wins(position: Position, side: Color): boolean | undefined {
    for (const solver of this.fits(position) ? this.solvers : []) {
      const wins = solver.wins(position, side);
      if (wins !== undefined) return wins;
    }
    return undefined;
  }

  moves(position: Position, goal: Goal): readonly Move[] {
    for (const solver of this.fits(position) ? this.solvers : []) {
      const moves = solver.moves(position, goal);
      if (moves.length > 0) return moves;
    }
    return [];
  }

  sets(side: Color, goal: Goal): readonly SetStrategy[] {
    return this.solvers.map(({ proofs }) => new SliceSets(proofs[side][goal].strategy));
  }

  private use(solver: PawnSolver, start: Position): PawnSolver {
    solver.leafTables.outside = (position) => this.outside.result(position);
    this.solvers.push(solver);
    this.byLead.set(leadOf(start), solver);
    return solver;
  }

  /** The solver for a position and for those that follow it. */
  async solverFor(start: Position): Promise<PawnSolver> {
    const options = { tables: this.tables, space: this.solvers[0]?.space };
    return this.byLead.get(leadOf(start)) ?? this.use(await PawnSolver.create(start, options), start);
  }

  /** The core and the sum of a pawn ending. Where there is a sum and no proof yet, it orders the search from now on. */
  async explain(start: Position, meter: Meter): Promise<PawnEnding> {
    let ending = this.explained.get(start);
    if (ending) return ending;
    const solver = await this.solverFor(start);
    const forCore = new Meter(meter.share(SHARE_FOR_THE_CORE));
    ending = await explainPawnEnding(start, await findCore(solver, start, forCore), solver, meter);
    if (ending.advised && !solver.result(start)) this.use(ending.advised, start);
    // A search that was cut short may find a core with more time.
    if (ending.explanation.sum || !forCore.stopped) this.explained.set(start, ending);
    return ending;
  }

  /** How many of the search's passes have come to a result of a position. */
  gradeOf(position: Position): number {
    const solvers = this.fits(position) ? this.solvers : [];
    let grade: number = GRADE.none;
    while (grade < GRADE.proved && solvers.some((solver) => solver.result(position, grade + 1))) grade++;
    return grade;
  }

  /** Whether a position has been explained by a sum, which orders the search. */
  isLedBySum(position: Position): boolean {
    return this.explained.get(position)?.advised !== undefined;
  }

  /** Explains the target once the solver has had about as long as that takes. */
  explanationTask({ entry, interest }: Target, weight: number): Task {
    let isDone = false;
    return {
      stage: 'looking for a zugzwang',
      seconds: SECONDS_TO_EXPLAIN,
      weight: ({ secondsLeft }) => {
        const isWorthIt = !isDone && !this.explained.has(entry.position) && secondsLeft() > 10 * SECONDS_TO_EXPLAIN;
        return isWorthIt ? weight * Math.max(...COLORS.map(interest)) : 0;
      },
      run: async ({ meter }) => {
        isDone = true;
        await this.explain(entry.position, meter);
      },
    };
  }

  /** Works on a target, which is `root` or follows it. */
  task({ entry, interest }: Target, root: Position, context: Context): Task {
    const { meter, profile, bytesInUse } = context;
    const { position } = entry;
    const expected = (): Result | undefined =>
      this.explained.get(position)?.explanation.expected?.[position.turn] ?? entry.estimates[0]?.result;
    let asked: { solver: PawnSolver; side: Color | undefined; query: Query } | undefined;
    const weight = (): number => Math.max(...COLORS.map(interest));
    return pausable('the pawn solver', weight, async (seconds, { secondsLeft }) => {
      const solver = await this.solverFor(root);
      const sides = COLORS.filter((side) => interest(side) > 0);
      const side = sides.length === 1 ? sides[0] : undefined;
      // A new query starts from the lowest level again, so one for the whole result is kept.
      if (asked?.solver !== solver || (asked.side && asked.side !== side))
        asked = { solver, side, query: solver.ask(position, { side, expected }) };
      const own = this.bytes + this.tables.megabytes * MEGABYTE;
      const megabytes = (MEMORY_SHARE * (meter.bytes - bytesInUse() + own)) / MEGABYTE;
      // The solver builds the tables of its leaves in up to half of its meter's time.
      const forTables = Math.min(2 * (profile.tableSeconds ?? meter.secondsLeft), Math.max(1, 2 * secondsLeft()));
      const budget = { ...meter.share(1, Math.max(seconds, forTables)), megabytes };
      return solver.work([asked.query], new Meter(budget), { seconds });
    });
  }
}
