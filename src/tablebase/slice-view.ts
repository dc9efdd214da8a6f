// Reads the distances of many positions of one slice quickly.
import type { Square } from '../chess/types.js';
import { firstCode } from './kernel.js';
import { Numbering } from './numbering.js';
import type { Cells } from './reader.js';
import { hasBareKing, type Slice, type Word } from './slice.js';
import type { Mover } from './store.js';

/** The cells of a row of a slice, or undefined if that is not prepared. */
export type RowReader = (slice: Slice, row: number, mover: Mover) => Cells | undefined;

/** A slice as it is seen from a board with given pawns and colours. */
export class SliceView {
  private readonly slice: Slice;
  private readonly isBare: boolean;
  private readonly numbering: Numbering;
  private readonly rows = new Map<number, Cells>();

  /** `word` is that of any of its positions. */
  constructor(
    word: Word,
    private readonly readRow: RowReader,
  ) {
    [this.slice, this.isBare, this.numbering] = [word.slice, hasBareKing(word.slice), new Numbering(word)];
  }

  /**
   * The attacker's moves to mate from a legal position; Infinity if it does not win, and NaN if that is not prepared.
   * `pieces` are the squares of the slice's movers after the first, in their order.
   */
  distance(attackingKing: Square, pieces: readonly Square[], defendingKing: Square, mover: Mover): number {
    if (this.isBare) return Number.POSITIVE_INFINITY;
    this.numbering.locate(attackingKing, pieces, defendingKing);
    const { row, cell } = this.numbering;
    const key = 2 * row + Number(mover === 'defender');
    let cells = this.rows.get(key);
    if (!cells) {
      cells = this.readRow(this.slice, row, mover);
      if (!cells) return Number.NaN;
      this.rows.set(key, cells);
    }
    return cells[cell] < firstCode(cells.BYTES_PER_ELEMENT) ? cells[cell] : Number.POSITIVE_INFINITY;
  }
}
