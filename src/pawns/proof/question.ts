// Whether one side reaches one goal in some cells: a search that can be paused and resumed.
import { type Color, opposite } from '../../chess/types.js';
import type { Goal } from '../../king-sets/strategy.js';
import type { Cell } from './frame.js';
import type { TableWanted } from './leaf-tables.js';
import { LEVEL, nextLevel } from './policy.js';
import type { Cells } from './sets.js';
import type { Shape, Turn } from './slices.js';
import { GRADE, type StagedProof } from './staged-proof.js';

export const GOALS = ['win', 'hold'] as const;

const PRIOR: Readonly<Record<Goal, number>> = { win: 1, hold: 0.5 };

/** How much each grade counts for. A lead in pawns is weak evidence, and a win by races is strong. */
const EVIDENCE = [1, 1.5, 2.5, 8, 16, 32];

/** Work that is done a turn at a time. */
export interface Task {
  /** The work that it has been given. */
  visits: number;
  /** The table that it is waiting for, and what that costs in visits. */
  waiting: { readonly table: TableWanted; readonly visits: number } | undefined;
  readonly isOpen: boolean;
  /** Works until the effort is spent. It may throw `TableWanted`. */
  pursue(): void;
}

export class Question implements Task {
  visits = 0;
  waiting: Task['waiting'];
  private level: number = LEVEL.walk;

  constructor(
    private readonly proof: StagedProof,
    readonly side: Color,
    readonly goal: Goal,
    private readonly place: { readonly shape: Shape; readonly turn: Turn },
    private readonly grade: number,
    /** The cells that are still wanted, in a scratch set. */
    private readonly wanted: () => Cells,
    /** The grade that they have come to. */
    readonly reached: () => number,
  ) {}

  static aboutCell(proof: StagedProof, side: Color, goal: Goal, cell: Cell, grade: number): Question {
    const wanted = (): Cells => proof.context.space.only(cell.row, cell.column);
    return new Question(proof, side, goal, cell, grade, wanted, () => proof.gradeOf(cell));
  }

  get isOpen(): boolean {
    return this.level <= LEVEL.top && this.reached() < this.grade;
  }

  pursue(): void {
    const { shape, turn } = this.place;
    if (this.proof.pursue(shape, turn, this.wanted(), this.level, this.grade)) this.level = nextLevel(this.level);
  }

  /** Its share of the work: large if early passes have won it, small if they have won its opposite. */
  weight(gradeOf: (side: Color, goal: Goal) => number): number {
    const { side, goal } = this;
    const other = opposite(side);
    const against = Math.max(gradeOf(other, 'win'), goal === 'win' ? gradeOf(other, 'hold') : GRADE.none);
    // A side that wins needs no proof that it holds.
    const superseded = goal === 'win' ? GRADE.none : gradeOf(side, 'win');
    if (against === GRADE.proved || superseded === GRADE.proved) return 0;
    const fading = 1 + Math.max(0, this.level - LEVEL.trade) / 2;
    return (PRIOR[goal] * EVIDENCE[this.reached()]) / (EVIDENCE[against] * EVIDENCE[superseded] ** 2 * fading);
  }
}
