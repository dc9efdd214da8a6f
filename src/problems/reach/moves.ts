// The legal moves of the loaded position that keep its counts at or above the target's.
import { EMPTY, PAWN, PROMOTIONS, ROOK } from '../../chess/types.js';
import { type Cell, manOf, slides } from './mailbox.js';
import { PASSER_SHIFT, RIGHTS_MASK, Stepper } from './stepper.js';

export class Moves extends Stepper {
  protected expandMen(): void {
    const { cells, steps } = this.mailbox;
    const { men, journey } = this.bench;
    const own = men[this.side];
    for (let at = 0; at < own.size; at++) {
      const from = own.cells[at];
      const role = cells[from] & 7;
      if (role === PAWN && !journey.quiet) this.movePawn(from);
      for (const step of steps[role]) {
        let to = from + step;
        for (; cells[to] === EMPTY; to += step) {
          this.shift(from, to);
          if (!slides(role)) break;
        }
        if (!journey.quiet && this.mailbox.holdsPrey(to, 1 - this.side)) this.attempt(from, to, 0, true, 0);
      }
    }
    this.castle();
  }

  private shift(from: Cell, to: Cell): void {
    this.attempt(from, to, 0, false, 0);
  }

  private movePawn(from: Cell): void {
    const { mailbox, side } = this;
    const ahead = mailbox.ahead(side);
    const front = from + ahead;
    if (mailbox.cells[front] === EMPTY) {
      this.advance(from, front);
      const far = front + ahead;
      if (mailbox.mayStepTwice(side, from) && mailbox.cells[far] === EMPTY) {
        this.attempt(from, far, 0, true, mailbox.flankedBy(far, 1 - side) ? far : 0);
      }
    }
    for (let to = front - 1; to <= front + 1; to += 2) {
      if (mailbox.holdsPrey(to, 1 - side)) this.advance(from, to);
      else if (to - ahead === this.bench.tree.word >> PASSER_SHIFT) {
        this.bench.put(to - ahead, EMPTY);
        this.attempt(from, to, 0, true, 0);
      }
    }
  }

  private advance(from: Cell, to: Cell): void {
    if (this.mailbox.rankFor(this.side, to) < this.mailbox.height - 1) this.attempt(from, to, 0, true, 0);
    else for (const role of PROMOTIONS) this.attempt(from, to, role, true, 0);
  }

  private castle(): void {
    const { mailbox, bench } = this;
    for (const { right, side, king, rook, step } of mailbox.castles) {
      if (side !== this.side || (bench.tree.word & right) === 0) continue;
      if (!mailbox.isClear(king, rook, step) || mailbox.castlesThroughCheck(king, step, side)) continue;
      bench.put(rook, EMPTY);
      bench.put(king + step, manOf(side, ROOK));
      this.shift(king, king + 2 * step);
    }
  }

  private attempt(from: Cell, to: Cell, promotion: number, changesCounts: boolean, passer: Cell): void {
    const { mailbox, bench, side } = this;
    bench.put(to, promotion === 0 ? mailbox.cells[from] : manOf(side, promotion));
    bench.put(from, EMPTY);
    if ((!changesCounts || (bench.countsAllow(0) && bench.countsAllow(1))) && !mailbox.inCheck(side)) {
      this.offer(mailbox.keptRights(bench.tree.word & RIGHTS_MASK), passer);
    }
    bench.takeBack();
  }
}
