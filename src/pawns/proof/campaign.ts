// One goal of one side, pursued through passes that assume less and less. Each pass guides the next, so the costly
// last one does little searching: it mostly fills in the lines that the cheap ones have chosen.
import type { Move, Position } from '../../chess/types.js';
import type { Pass } from './assumptions.js';
import type { Cell, Frame } from './frame.js';
import { Oracle } from './oracle.js';
import { type Effort, Prover } from './prover.js';
import type { Goal, Setting } from './room.js';
import type { Cells } from './sets.js';
import type { Shape, Turn } from './slices.js';
import { SliceStrategy } from './strategy.js';
import type { TableShelf } from './table-shelf.js';

/** How far a cell has come: the number of passes that have won it. */
export const GRADE = { none: 0, sketched: 3, conditional: 4, proved: 5 } as const;

/** `lead` is White's lead in pawns at the start. */
export function strictPasses(lead: number): Pass[] {
  const sketch = { queen: 'safe', races: true } as const;
  return [{ ...sketch, lead: lead + 1 }, { ...sketch, lead: lead + 2 }, sketch, { queen: 'safe' }, {}];
}

/** For races too close to call otherwise. They end at the grade `conditional`. */
export function lenientPasses(lead: number, goal: Goal): Pass[] {
  return strictPasses(lead).flatMap((pass) =>
    pass.queen ? { ...pass, queen: goal === 'win' ? 'ahead' : 'always' } : [],
  );
}

interface Stage {
  readonly prover: Prover;
  readonly oracle: Oracle;
  readonly strategy: SliceStrategy;
}

export class Campaign {
  private readonly stages: Stage[] = [];

  constructor(
    readonly setting: Setting,
    readonly frame: Frame,
    effort: Effort,
    shelf: TableShelf,
    passes: readonly Pass[],
  ) {
    for (const pass of passes) {
      const prover = new Prover(setting, effort, pass, this.stages.at(-1)?.prover.table);
      const oracle = new Oracle(prover, frame, shelf);
      prover.consultant = oracle;
      this.stages.push({ prover, oracle, strategy: new SliceStrategy(prover, frame) });
    }
  }

  get topGrade(): number {
    return this.stages.length;
  }

  gradeOf({ shape, turn, row, column }: Cell): number {
    const { sets } = this.setting.space;
    return this.stages.findLastIndex(({ prover }) => sets.has(prover.wonIn(shape, turn), row, column)) + 1;
  }

  /** Takes as many of the cells as it can up to `grade`, at one level. Returns false if the effort is spent first. */
  pursue(shape: Shape, turn: Turn, cells: Cells, level: number, grade: number): boolean {
    const { space } = this.setting;
    const [hopeful, wanted] = [space.scratch(), space.scratch()];
    space.copy(hopeful, cells);
    for (const [index, { prover, strategy }] of this.stages.slice(0, grade).entries()) {
      strategy.forget();
      space.copy(wanted, hopeful);
      for (const later of this.stages.slice(index + 1)) space.remove(wanted, later.prover.wonIn(shape, turn));
      for (;;) {
        const won = prover.settle(shape, turn, wanted, level);
        if (won === undefined) return false;
        if (won) break;
        const failed = space.scratch();
        space.sets.assign(failed, wanted, prover.failedIn(shape, turn, level), prover.wonIn(shape, turn));
        space.remove(hopeful, failed);
        space.remove(wanted, failed);
      }
    }
    return true;
  }

  /** The moves of the pass of this grade, in a position that it has won. None where it only assumes the result. */
  moves(position: Position, grade: number): readonly Move[] {
    const { strategy, oracle } = this.stages[grade - 1];
    const cell = this.frame.locate(position);
    const moves = cell ? strategy.moves(cell) : [];
    return moves.length > 0 ? moves : oracle.moves(position);
  }

  forgetFailures(): void {
    for (const { prover } of this.stages) prover.table.forgetFailures();
  }

  /** Frees the memory of every pass below `grade`. They would have to be searched again. */
  forgetBelow(grade: number): void {
    for (const { prover, strategy } of this.stages.slice(0, grade - 1)) {
      strategy.forget();
      prover.table.clear();
    }
  }
}
