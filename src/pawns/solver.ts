// Decides pawn endings of one board size. A result needs up to four answers (each side may win, and each may hold),
// and nobody knows beforehand which are true, so they take turns and the ones that look true get more of them.
import type { Meter } from '../base/budget.js';
import { countMen } from '../chess/count-men.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import type { Tablebase } from '../tablebase/tablebase.js';
import { type Judgement, judge } from './judgement.js';
import { Campaign, GRADE, lenientPasses, strictPasses } from './proof/campaign.js';
import { Frame } from './proof/frame.js';
import { createKernelSets, fitsKernel } from './proof/kernel-sets.js';
import { KingRoutes } from './proof/king-routes.js';
import { createPlainSets } from './proof/plain-sets.js';
import { Effort } from './proof/prover.js';
import { AIMS, type Aim, goalOf, Question, type Task } from './proof/question.js';
import type { Advice } from './proof/room.js';
import { MOST_MEN, TableShelf, TableWanted } from './proof/table-shelf.js';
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
  /** The result that a position is likely to have. The search for it gets more of the work. */
  readonly expect?: (position: Position) => Result | undefined;
}

/** A turn is a small part of what its question has had so far, but short enough to keep an eye on the clock. */
const SHORTEST_TURN = 32;
const LONGEST_TURN_MS = 60;
/** What a second of building tables is worth. */
const VISITS_A_SECOND = 30_000;
const LONGEST_WAIT_SECONDS = 60;
/** The rest of the memory goes to garbage that has not been collected yet. */
const COUNTED_SHARE = 0.82;
const FULLEST_AFTER_TIDYING = 0.7;
const MOST_TIDYINGS = 8;
const WEIGHT_OF_EXPECTED = 3;

/** Something to find out. It lists the tasks that would help, with their weights, and none once it is known. */
export type Inquiry = () => readonly (readonly [Task, number])[];

export class EndingSolver {
  readonly effort = new Effort();
  readonly space: Workspace;
  readonly shelf: TableShelf;
  readonly campaigns: Readonly<Record<Color, Readonly<Record<Aim, Campaign>>>>;
  private tidyings = 0;
  private longestTurn = SHORTEST_TURN;

  /** `start` gives the board's size, and the material that the search measures its gains from. */
  static async create(start: Position, options: SolverOptions = {}): Promise<EndingSolver> {
    if (options.space) return new EndingSolver(options.space, start, options);
    const store = fitsKernel(start) && !options.plain ? await createKernelSets(start) : createPlainSets(start);
    return new EndingSolver(new Workspace(store), start, options);
  }

  private constructor(
    space: Workspace,
    start: Position,
    private readonly options: SolverOptions,
  ) {
    this.space = space;
    this.shelf = new TableShelf(space, options.tables);
    const routes = new KingRoutes(space);
    const campaignsOf = (side: Color): Record<Aim, Campaign> => {
      const frame = new Frame(space, side);
      const shape = frame.locate(start)?.shape;
      const lead = shape ? shape.white.squares.length - shape.black.squares.length : 0;
      const advice = options.advice?.(space, frame);
      const campaign = (aim: Aim): Campaign => {
        const goal = goalOf(aim);
        const passes = aim === goal ? strictPasses(lead) : lenientPasses(lead, goal);
        const setting = { space, routes, goal, advice };
        return new Campaign(setting, frame, this.effort, this.shelf, passes);
      };
      return {
        win: campaign('win'),
        hold: campaign('hold'),
        prevail: campaign('prevail'),
        survive: campaign('survive'),
      };
    };
    this.campaigns = { white: campaignsOf('white'), black: campaignsOf('black') };
  }

  private isTabled(position: Position, side: Color, aim: Aim): boolean {
    return aim === goalOf(aim) && this.shelf.knows(position, side, aim) === true;
  }

  /** How far an aim has come in a position. */
  grade(position: Position, side: Color, aim: Aim): number {
    if (this.isTabled(position, side, aim)) return GRADE.proved;
    const campaign = this.campaigns[side][aim];
    const cell = campaign.frame.locate(position);
    return cell ? campaign.gradeOf(cell) : GRADE.none;
  }

  judge(position: Position): Judgement {
    return judge((side, aim) => this.grade(position, side, aim));
  }

  /** Whether `side` is known, up to `grade`, to win (true) or not to (false). */
  wins(position: Position, side: Color, grade: number): boolean | undefined {
    if (this.grade(position, side, 'win') >= grade) return true;
    const other = opposite(side);
    return this.grade(position, other, 'hold') >= grade || this.grade(position, other, 'win') >= grade
      ? false
      : undefined;
  }

  /** Asks for the result of a position up to `grade`; or, given a side, only whether that side wins. */
  inquire(position: Position, grade: number = GRADE.proved, onlyFor?: Color): Inquiry {
    const questionsOf = (side: Color): Question[] =>
      AIMS.flatMap((aim) => {
        const campaign = this.campaigns[side][aim];
        const cell = campaign.frame.locate(position);
        const needed = onlyFor === undefined || (side === onlyFor ? aim === 'win' : aim === goalOf(aim));
        return cell && needed ? Question.aboutCell(campaign, side, aim, cell, grade) : [];
      });
    const questions = COLORS.flatMap(questionsOf);
    const expected = this.options.expect?.(position);
    const bias = ({ side, aim }: Question): number => (aim === 'win' && side === expected ? WEIGHT_OF_EXPECTED : 1);
    const attackers = onlyFor ? [onlyFor] : COLORS;
    const lookUps =
      countMen(position) > MOST_MEN ? [] : attackers.map((side) => new TableTask(this.shelf, position, side));
    return () => {
      const gradeOf = (side: Color, aim: Aim): number => {
        if (lookUps.length > 0 && this.isTabled(position, side, aim)) return GRADE.proved;
        return questions.find((question) => question.side === side && question.aim === aim)?.reached() ?? GRADE.none;
      };
      const undecided = attackers.some((side) => {
        return Math.max(gradeOf(side, 'win'), gradeOf(opposite(side), 'hold'), gradeOf(opposite(side), 'win')) < grade;
      });
      if (!undecided) return [];
      return [
        ...questions.map((question) => [question, bias(question) * question.weight(gradeOf)] as const),
        ...lookUps.map((task) => [task, TABLE_WEIGHT] as const),
      ];
    };
  }

  /** Works on the inquiries until all are answered or out of ideas, the meter stops, or `visits` have been made. */
  async work(inquiries: readonly Inquiry[], meter: Meter, visits = Number.POSITIVE_INFINITY): Promise<void> {
    const end = this.effort.visits + visits;
    while (this.effort.visits < end && !meter.spent(this.bytesAfterTidying(meter))) {
      let next: Task | undefined;
      let leastServed = Number.POSITIVE_INFINITY;
      for (const [task, weight] of inquiries.flatMap((inquiry) => inquiry())) {
        const served = (task.visits + SHORTEST_TURN) / weight;
        const affordable = this.effort.visits + (task.waiting?.visits ?? 0) <= end;
        if (task.isOpen && affordable && served < leastServed) [next, leastServed] = [task, served];
      }
      if (!next) return;
      if (next.waiting) {
        await this.shelf.supply(next.waiting.table, meter);
        this.effort.visits += next.waiting.visits;
        next.waiting = undefined;
      }
      this.serve(next);
      meter.report({ stage: 'slices searched', done: this.effort.visits });
    }
  }

  private serve(task: Task): void {
    const { effort } = this;
    const [visits, started] = [effort.visits, performance.now()];
    const turn = Math.min(this.longestTurn, Math.max(SHORTEST_TURN, task.visits >> 2));
    effort.limit = visits + turn;
    try {
      this.space.borrow(() => task.pursue());
    } catch (error) {
      if (!(error instanceof TableWanted)) throw error;
      // The task pays in advance, so that the others can have their turn before the table is built.
      const cost = Math.ceil(Math.min(this.shelf.secondsFor(error), LONGEST_WAIT_SECONDS) * VISITS_A_SECOND);
      task.waiting = { table: error, visits: cost };
      task.visits += cost;
    }
    task.visits += Math.max(1, effort.visits - visits);
    const elapsed = performance.now() - started;
    if (elapsed > LONGEST_TURN_MS) this.longestTurn = Math.max(SHORTEST_TURN, this.longestTurn >> 1);
    else if (turn === this.longestTurn && effort.isSpent) this.longestTurn *= 2;
  }

  /** At the limit the failures are forgotten, and if that is not enough, everything short of a verdict. */
  private bytesAfterTidying(meter: Meter): number {
    const { space } = this;
    const limit = meter.bytes * COUNTED_SHARE;
    if (space.bytesInUse <= limit) return space.bytesInUse;
    const campaigns = COLORS.flatMap((side) => Object.values(this.campaigns[side]));
    // Going on with little room would only forget the same work again and again.
    const isTight = (): boolean => space.bytesInUse > limit * FULLEST_AFTER_TIDYING;
    for (const campaign of campaigns) campaign.forgetFailures();
    if (isTight()) for (const campaign of campaigns) campaign.forgetBelow(GRADE.conditional);
    return isTight() || ++this.tidyings > MOST_TIDYINGS ? Number.POSITIVE_INFINITY : space.bytesInUse;
  }

  /** Works on one position alone, and gives its result. */
  async decide(position: Position, grade: number, meter: Meter, visits?: number): Promise<Judgement> {
    await this.work([this.inquire(position, grade)], meter, visits);
    return this.judge(position);
  }

  /** The moves with which the side to move keeps an aim, by the pass of this grade. */
  moves(position: Position, aim: Aim, grade: number): readonly Move[] {
    return this.campaigns[position.turn][aim].moves(position, grade);
  }
}
