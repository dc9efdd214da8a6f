// Whether one side reaches one aim in some cells: a search that can be put down and taken up again.
import { type Color, opposite } from '../../chess/types.js';
import { type Campaign, GRADE } from './campaign.js';
import type { Cell } from './frame.js';
import { LEVEL, nextLevel } from './policy.js';
import type { Cells } from './sets.js';
import type { Shape, Turn } from './slices.js';
import type { TableWanted } from './table-shelf.js';

/** To survive is to hold, on the assumption that any queen is enough. */
export type Aim = 'win' | 'hold' | 'survive';

/** How much each grade counts for. A lead in pawns is weak evidence, and a finished sketch is strong. */
const EVIDENCE = [1, 1.5, 2, 8, 16, 32];

export class Question {
  /** The work that it has been given. */
  visits = 0;
  /** The table that it is waiting for, and what that costs in visits. */
  waiting: { readonly table: TableWanted; readonly visits: number } | undefined;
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
    const against = Math.max(gradeOf(other, 'win'), aim === 'win' ? gradeOf(other, 'hold') : GRADE.none);
    const superseded =
      aim === 'win' ? GRADE.none : Math.max(gradeOf(side, 'win'), aim === 'survive' ? gradeOf(side, 'hold') : 0);
    if (against === GRADE.proved || superseded >= (aim === 'survive' ? GRADE.conditional : GRADE.proved)) return 0;
    const prior = aim === 'win' ? 1 : aim === 'hold' ? 0.5 : 0.25;
    const fading = 1 + Math.max(0, this.level - LEVEL.trade);
    return (prior * EVIDENCE[this.reached()]) / (EVIDENCE[against] * EVIDENCE[superseded] * fading);
  }
}
