// Reads results and moves back from the kernel: for one position, and by sets for certificates.
import { kingOf } from '../../chess/attacks.js';
import { countMen } from '../../chess/count-men.js';
import { legalMoves } from '../../chess/rules.js';
import { type Color, KING, type Move, makePiece, opposite, type Position } from '../../chess/types.js';
import type { Choice, Goal, Layer, Row, SetStrategy, Squares } from '../../king-sets/strategy.js';
import { cellsOf, moveOf } from './cells.js';
import type { Cell, SweepKernel } from './kernel.js';

export class SweepStrategy implements SetStrategy {
  constructor(
    private readonly kernel: SweepKernel,
    private readonly side: Color,
    private readonly goal: Goal,
  ) {}

  reaches(position: Position): boolean {
    return cellsOf(position, this.side, this.goal).some((cell) => this.kernel.isProved(cell));
  }

  /** With its side to move: the moves that keep the goal, and in a win make progress. */
  moves(position: Position): readonly Move[] {
    const other = opposite(this.side);
    if (this.goal === 'hold' && countMen(position, other) === 1) return legalMoves(position);
    const king = 1n << BigInt(kingOf(position, other));
    const [layer] = this.layersIn(position, king);
    const choices = layer ? this.choicesIn(position, layer) : [];
    return choices.map(({ move }) => move);
  }

  layers(row: Row, squares: Squares): Layer[] {
    return this.layersIn(this.withoutOtherKing(row), squares);
  }

  choices(row: Row, layer: Layer): Choice[] {
    return this.choicesIn(this.withoutOtherKing(row), layer);
  }

  private withoutOtherKing({ frame, king }: Row): Position {
    return frame.with(this.side, frame.board.with(king, makePiece(this.side, KING)));
  }

  private ranksOf([white, black, tag, , row]: Cell): [rank: number, squares: Squares][] {
    return this.kernel.replies(this.kernel.exports.findLayers(white, black, tag, row));
  }

  private layersIn(position: Position, squares: Squares): Layer[] {
    const layers: Layer[] = [];
    let open = squares;
    for (const cell of cellsOf(position, this.side, this.goal)) {
      for (const [rank, proved] of open ? this.ranksOf(cell) : []) {
        if (proved & open) layers.push({ rank, squares: proved & open });
        open &= ~proved;
      }
    }
    return layers;
  }

  private choicesIn(position: Position, { rank, squares }: Layer): Choice[] {
    const cells = cellsOf(position, this.side, this.goal);
    const hasRank = (cell: Cell): boolean => cells.length === 1 || this.ranksOf(cell).some(([own]) => own === rank);
    const [white, black, tag, , row] = cells.find(hasRank) as Cell;
    return this.kernel
      .replies(this.kernel.exports.listChoices(white, black, tag, row, rank))
      .filter(([, served]) => served & squares)
      .map(([code, served]) => ({ move: moveOf(position, code), squares: served & squares }));
  }
}
