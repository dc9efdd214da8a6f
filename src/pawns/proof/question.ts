// Whether one side reaches one aim in some cells: a search that can be put down and taken up again.
import { type Color, opposite } from '../../chess/types.js';
import { type Campaign, GRADE } from './campaign.js';
import type { Cell } from './frame.js';
import { LEVEL, nextLevel } from './policy.js';
import type { Goal } from './room.js';
import type { Cells } from './sets.js';
import type { Shape, Turn } from './slices.js';
import type { TableWanted } from './table-shelf.js';

/** To prevail is to win, and to survive is to hold, on the lenient assumptions about queens. */
export const AIMS = ['win', 'hold', 'prevail', 'survive'] as const;
export type Aim = (typeof AIMS)[number];

export function goalOf(aim: Aim): Goal {
  return aim === 'win' || aim === 'prevail' ? 'win' : 'hold';
}

const PRIOR: Readonly<Record<Aim, number>> = { win: 1, hold: 0.5, prevail: 0.15, survive: 0.35 };

/** How much each grade counts for. A lead in pawns is weak evidence, and a finished sketch is strong. */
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
    private readonly campaign: Campaign,
    readonly side: Color,
    readonly aim: Aim,
    private readonly place: { readonly shape: Shape; readonly turn: Turn },
    private readonly grade: number,
    /** The cells that are still wanted, in a scratch set. */
    private readonly wanted: () => Cells,
    /** The grade that they have come to. */
    readonly reached: () => number,
  ) {}

  static aboutCell(campaign: Campaign, side: Color, aim: Aim, cell: Cell, grade: number): Question {
    const wanted = (): Cells => campaign.setting.space.only(cell.row, cell.column);
    return new Question(campaign, side, aim, cell, grade, wanted, () => campaign.gradeOf(cell));
  }

  get isOpen(): boolean {
    return this.level <= LEVEL.top && this.reached() < Math.min(this.grade, this.campaign.topGrade);
  }

  pursue(): void {
    const { shape, turn } = this.place;
    if (this.campaign.pursue(shape, turn, this.wanted(), this.level, this.grade)) this.level = nextLevel(this.level);
  }

  /** Its share of the work: large if early passes have won it, small if they have won its opposite. */
  weight(gradeOf: (side: Color, aim: Aim) => number): number {
    const { side, aim } = this;
    const other = opposite(side);
    const goal = goalOf(aim);
    const winOf = (color: Color): number => Math.max(gradeOf(color, 'win'), gradeOf(color, 'prevail'));
    const against = Math.max(winOf(other), goal === 'win' ? gradeOf(other, 'hold') : GRADE.none);
    // A side that wins needs no proof that it holds.
    const superseded = goal === 'win' ? GRADE.none : winOf(side);
    const strictIsDone = aim !== goal && Math.max(gradeOf(side, goal), gradeOf(side, 'win')) >= GRADE.conditional;
    if (against === GRADE.proved || superseded === GRADE.proved || strictIsDone) return 0;
    const fading = 1 + Math.max(0, this.level - LEVEL.trade) / 2;
    return (PRIOR[aim] * EVIDENCE[this.reached()]) / (EVIDENCE[against] * EVIDENCE[superseded] ** 2 * fading);
  }
}
