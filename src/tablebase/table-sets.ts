// The tables' strategy by sets, for certificates. Its ranks are the moves to mate.
import { MEGABYTE } from '../base/bytes.js';
import { type Color, opposite, type Position, type Square } from '../chess/types.js';
import { layersBy, leavesSlice, listOf, movesIn, setOf } from '../king-sets/rows.js';
import {
  attackerOf,
  type Choice,
  type Frame,
  type Goal,
  type Layer,
  type Row,
  type SetStrategy,
  type Squares,
} from '../king-sets/strategy.js';
import { hasFewMen } from './few-men.js';
import { moversOf, withAttackingKing } from './numbering.js';
import { wordOf } from './slice.js';
import { type RowReader, SliceView } from './slice-view.js';

/** What `TableSets` asks of the tables. */
export interface TableSource {
  readonly row: RowReader;
  mateIn(position: Position, side: Color): number | undefined;
}

/** Where a frame is in the tables: its slice, and the squares of its pieces in the slice's order. */
interface Place {
  readonly view: SliceView;
  readonly pieces: Square[];
}

const MOST_KEPT_BYTES = 96 * MEGABYTE;
const [BYTES_A_PLACE, BYTES_A_VIEW] = [150, 3000];

export class TableSets implements SetStrategy {
  readonly isSymmetric = true;
  bytes = 0;
  private readonly attacker: Color;
  private readonly views = new Map<string, SliceView>();
  private readonly places = new Map<Frame, Place>();

  constructor(
    private readonly tables: TableSource,
    private readonly side: Color,
    private readonly goal: Goal,
  ) {
    this.attacker = attackerOf(side, goal);
  }

  private readonly readRow: RowReader = (slice, row, mover) => {
    const cells = this.tables.row(slice, row, mover);
    this.bytes += cells?.byteLength ?? 0;
    return cells;
  };

  private placeOf(frame: Frame): Place {
    let place = this.places.get(frame);
    if (place) return place;
    const { pieces, key } = moversOf(frame, this.attacker);
    let view = this.views.get(key);
    if (!view) {
      view = new SliceView(wordOf(withAttackingKing(frame, this.attacker), this.attacker), this.readRow);
      this.views.set(key, view);
      this.bytes += BYTES_A_VIEW;
    }
    place = { view, pieces };
    this.places.set(frame, place);
    this.bytes += BYTES_A_PLACE;
    return place;
  }

  /** The attacker's moves to mate from a legal position without rights, or NaN if that is not prepared. */
  private distance({ view, pieces }: Place, own: Square, other: Square, isOwnTurn: boolean): number {
    return this.goal === 'win'
      ? view.distance(own, pieces, other, isOwnTurn ? 'attacker' : 'defender')
      : view.distance(other, pieces, own, isOwnTurn ? 'defender' : 'attacker');
  }

  /** The same where a capture en passant may be open, which no slice holds. */
  private distanceByRules(row: Row, other: Square, turn: Color): number {
    return Math.ceil((this.tables.mateIn(row.position(other, turn), this.attacker) ?? Number.NaN) / 2);
  }

  layers(row: Row, squares: Squares): Layer[] {
    const { frame, king } = row;
    if (frame.castling !== 0 || !hasFewMen(frame.with(this.side), frame.men.length + 2)) return [];
    if (this.bytes > MOST_KEPT_BYTES) {
      this.views.clear();
      this.places.clear();
      this.bytes = 0;
    }
    const place = this.placeOf(frame);
    return layersBy(listOf(squares), (other) => {
      const moves =
        frame.enPassant === undefined
          ? this.distance(place, king, other, true)
          : this.distanceByRules(row, other, this.side);
      if (this.goal === 'hold') return moves === Number.POSITIVE_INFINITY ? 0 : undefined;
      return Number.isFinite(moves) ? moves : undefined;
    });
  }

  choices(row: Row, { rank, squares }: Layer): Choice[] {
    const { frame, king } = row;
    const others = listOf(squares);
    const here = this.placeOf(frame);
    const keeps = (moves: number): boolean => (this.goal === 'win' ? moves < rank : moves === Number.POSITIVE_INFINITY);
    const choices: Choice[] = [];
    for (const move of movesIn(row)) {
      const { from, to } = move;
      const after = leavesSlice(frame, move) ? frame.after(move) : undefined;
      if (after?.enPassant !== undefined) {
        const isGood = (other: Square): boolean =>
          keeps(this.distanceByRules(after.row(king), other, opposite(this.side)));
        choices.push({ move, squares: setOf(listOf(row.allowing(move, squares)), isGood) });
        continue;
      }
      // Within the slice only one digit changes, so the frame after the move is not needed.
      const place = after ? this.placeOf(after) : here;
      const moved = after ? -1 : here.pieces.indexOf(from);
      if (moved >= 0) here.pieces[moved] = to;
      const served: Square[] = [];
      for (const other of others)
        if (keeps(this.distance(place, from === king ? to : king, other, false))) served.push(other);
      if (moved >= 0) here.pieces[moved] = from;
      if (served.length > 0) choices.push({ move, squares: served.length === others.length ? squares : setOf(served) });
    }
    return choices;
  }
}
