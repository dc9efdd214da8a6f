// What moves and un-moves share. A piece's move to an empty cell looks the same in both directions of time.
// A position's word holds its castling rights in bits 0-3, and above them the cell of a pawn that has just stepped
// twice and stands beside an enemy pawn (0 if there is none).
import { BISHOP, EMPTY, KING, KNIGHT, QUEEN, ROOK } from '../../chess/types.js';
import { type Cell, type Mailbox, manOf, type Side } from './mailbox.js';
import type { Workbench } from './workbench.js';

export const RIGHTS_MASK = 15;
export const PASSER_SHIFT = 4;

/** Hears of each neighbouring position while the workbench holds its name. */
export interface Listener {
  found(): void;
}

export abstract class Stepper {
  protected readonly mailbox: Mailbox;
  /** Whose men move. */
  protected side: Side = 0;

  constructor(
    protected readonly bench: Workbench,
    protected readonly listener: Listener,
  ) {
    this.mailbox = bench.mailbox;
  }

  /** Offers the listener every position one move of `side` away from the loaded one. */
  expand(side: Side): void {
    this.side = side;
    const { holes, men, journey } = this.bench;
    if (journey.quiet && holes.size < men[side].size) {
      for (let at = 0; at < holes.size; at++) this.fillHole(holes.cells[at]);
    } else this.expandMen();
  }

  protected abstract expandMen(): void;

  /** Tries the piece on `from` on the empty cell `to`. */
  protected abstract shift(from: Cell, to: Cell): void;

  /** On a crowded board it is quicker to ask who can enter an empty cell than where each man can go. */
  private fillHole(hole: Cell): void {
    const { cells, steps } = this.mailbox;
    const base = manOf(this.side, 0);
    const around = steps[KING];
    const leaps = steps[KNIGHT];
    for (let way = 0; way < 8; way++) {
      if (cells[hole + leaps[way]] === base + KNIGHT) this.shift(hole + leaps[way], hole);
      let from = hole + around[way];
      if (cells[from] === base + KING) this.shift(from, hole);
      while (cells[from] === EMPTY) from += around[way];
      if (cells[from] === base + QUEEN || cells[from] === base + (way < 4 ? ROOK : BISHOP)) this.shift(from, hole);
    }
  }
}
