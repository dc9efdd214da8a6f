// Looking a position up in the tables, as one more thing that the solver's scheduler can choose to do.
import type { Color, Position } from '../../chess/types.js';
import type { Task } from './question.js';
import type { TableShelf } from './table-shelf.js';

/** Even asking what a table costs takes time, and most positions are solved before this much work is done. */
const HEAD_START = 4000;
export const TABLE_WEIGHT = 4;

export class TableTask implements Task {
  visits = HEAD_START;
  waiting: Task['waiting'];
  isOpen = true;

  constructor(
    private readonly shelf: TableShelf,
    private readonly position: Position,
    private readonly attacker: Color,
  ) {}

  pursue(): void {
    this.shelf.reaches(this.position, this.attacker, 'win', true);
    this.isOpen = false;
  }
}
