// The strategy of the tables of results by sets, for certificates. A position whose node the checker can solve is left to
// it. Elsewhere it plays as strategy.ts does: a good capture or pawn move has rank 0, and otherwise the rank is one more
// than the lowest level in the earliest node that has any.
import { MEGABYTE } from '../../base/bytes.js';
import { type Color, opposite, type Position, type Square } from '../../chess/types.js';
import { layersBy, leavesSlice, listOf, movesIn, type PathMove, setOf } from '../../king-sets/rows.js';
import {
  attackerOf,
  type Choice,
  type Frame,
  type Goal,
  type Layer,
  type Row,
  type SetStrategy,
  type Squares,
} from '../../king-sets/strategy.js';
import { moversOf, Numbering, withAttackingKing } from '../numbering.js';
import type { BitCache, Solved } from './cache.js';
import { readingsOf, standingSquares } from './look-up.js';
import type { SetReader } from './sets.js';
import { SliceList } from './slice-list.js';

/** A node as it is seen from some frames. */
interface View {
  readonly solved: Solved;
  readonly numbering: Numbering;
  readonly standing: Square | undefined;
  /** The unpacked rows of the good positions, and of each digit of their levels. */
  readonly good: Uint8Array[];
  readonly digits: Uint8Array[][];
  /** The unpacked rows of the positions with the prover to move in which it fails. */
  readonly bad: Uint8Array[];
  /** Lists it for the checker, if that can solve it. */
  readonly list: (() => void) | undefined;
}

/** A view of one frame, with the squares of its movers. */
interface Place {
  readonly view: View;
  readonly pieces: Square[];
}

const NEVER = Number.POSITIVE_INFINITY;
const MOST_KEPT_BYTES = 64 * MEGABYTE;
/** A place keeps its frame alive, which the writer may want to forget. */
const MOST_PLACES = 2 ** 15;
const [BYTES_A_PLACE, BYTES_A_VIEW, BYTES_A_ROW] = [200, 3000, 700];

function bitOf(row: Uint8Array, cell: number): number {
  return (row[cell >> 3] >> (cell & 7)) & 1;
}

export class ResultSets implements SetStrategy {
  bytes = 0;
  private readonly attacker: Color;
  private readonly slices: SliceList;
  private readonly views = new Map<string, View[]>();
  private readonly places = new Map<Frame, Place[]>();

  /** `wins` is asked where a capture en passant may be open, which no slice holds. */
  constructor(
    private readonly cache: BitCache,
    private readonly wins: (position: Position, side: Color) => boolean | undefined,
    private readonly side: Color,
    private readonly goal: Goal,
  ) {
    this.attacker = attackerOf(side, goal);
    this.slices = new SliceList(side, this.attacker);
  }

  takeSlices(): string[] {
    return this.slices.take();
  }

  /** A slice with a standing queen is solved in one image only. */
  get isSymmetric(): boolean {
    return !this.cache.hasRestricted;
  }

  private viewsOf(frame: Frame): View[] {
    const misleading = this.goal === 'win' ? 'upper' : 'lower';
    const views = readingsOf(this.cache, withAttackingKing(frame, this.attacker), this.attacker).flatMap(
      ({ word, standing, nodes }) =>
        nodes
          .filter(({ node }) => node.bound.kind !== misleading)
          .map((solved) => ({
            solved,
            numbering: new Numbering(word),
            standing,
            good: [],
            bad: [],
            digits: [],
            list: this.slices.admits(solved.node) ? () => this.slices.add(solved.node, word.symmetry) : undefined,
          })),
    );
    this.bytes += BYTES_A_VIEW * views.length;
    return views.sort((a, b) => a.solved.order - b.solved.order);
  }

  /** The earliest node first. */
  private placesOf(frame: Frame): Place[] {
    let places = this.places.get(frame);
    if (places) return places;
    const { pieces, key } = moversOf(frame, this.attacker);
    const name = `${key} ${standingSquares(frame, this.attacker)}`;
    const views = this.views.get(name) ?? this.viewsOf(frame);
    this.views.set(name, views);
    places = views.map((view) => ({ view, pieces: pieces.filter((square) => square !== view.standing) }));
    this.places.set(frame, places);
    this.bytes += BYTES_A_PLACE;
    return places;
  }

  private unpack(set: Uint8Array, { solved, numbering }: View): Uint8Array {
    this.bytes += BYTES_A_ROW;
    return (this.cache.reader as SetReader).row(set, solved.node.slice, numbering.row);
  }

  private locate({ view, pieces }: Place, own: Square, other: Square): Numbering {
    if (this.goal === 'win') view.numbering.locate(own, pieces, other);
    else view.numbering.locate(other, pieces, own);
    return view.numbering;
  }

  /** Whether a position with the opponent to move is good. It stays located. */
  private isGood(place: Place, own: Square, other: Square): boolean {
    const { solved, good } = place.view;
    const { row, cell } = this.locate(place, own, other);
    good[row] ??= this.unpack(this.goal === 'win' ? solved.sets.lost : solved.sets.unwon, place.view);
    return bitOf(good[row], cell) === 1;
  }

  list({ frame, king }: Row, squares: Squares): Squares {
    let left = squares;
    for (const place of this.admits(frame) ? this.placesOf(frame) : []) {
      const { solved, bad, list } = place.view;
      if (!list || left === 0n) continue;
      const failures = setOf(listOf(left), (other) => {
        const { row, cell } = this.locate(place, king, other);
        bad[row] ??= this.unpack(this.goal === 'win' ? solved.sets.unwon : solved.sets.lost, place.view);
        return bitOf(bad[row], cell) === 1;
      });
      if (failures !== left) list();
      left = failures;
    }
    return squares ^ left;
  }

  /** Of the position that was located last. */
  private rankOf(view: View): number {
    if (this.goal === 'hold') return 0;
    const { row, cell } = view.numbering;
    view.digits[row] ??= this.cache.digitsOf(view.solved.node).map((set) => this.unpack(set, view));
    let rank = 0;
    for (let digit = 0; digit < view.digits[row].length; digit++) rank |= bitOf(view.digits[row][digit], cell) << digit;
    return rank;
  }

  /** Those of the positions in which a capture or a pawn move is legal and good. */
  private servedByExit(row: Row, move: PathMove, others: readonly Square[]): Squares {
    const [after, king] = [row.frame.after(move), move.from === row.king ? move.to : row.king];
    const places = this.placesOf(after);
    if (places.length === 0 && !(this.goal === 'hold' && after.opponentCannotMate)) return 0n;
    const isGood = (other: Square): boolean => {
      if (places.length === 0) return true;
      if (after.enPassant === undefined) return places.some((place) => this.isGood(place, king, other));
      return this.wins(after.position(king, other, opposite(this.side)), this.attacker) === (this.goal === 'win');
    };
    return setOf(listOf(row.allowing(move, setOf(others))), isGood);
  }

  /** Calls `visit` for each good move within a node, in each position. */
  private visitSteps(
    row: Row,
    moves: readonly PathMove[],
    place: Place,
    others: readonly Square[],
    visit: (move: PathMove, other: Square, rank: number) => void,
  ): void {
    const { view, pieces } = place;
    for (const move of moves) {
      const { from, to, path } = move;
      if (from === view.standing) continue;
      const moved = pieces.indexOf(from);
      if (moved >= 0) pieces[moved] = to;
      for (const other of others)
        if (this.isGood(place, moved < 0 ? to : row.king, other) && !path.includes(other))
          visit(move, other, this.rankOf(view));
      if (moved >= 0) pieces[moved] = from;
    }
  }

  /** The rank of each position that it covers, and the moves that serve them. */
  private rate(row: Row, squares: Squares): { ranks: number[]; choices: Choice[] } {
    const [moves, ranks, choices] = [movesIn(row), [] as number[], [] as Choice[]];
    let others = listOf(squares);
    for (const move of moves.filter((it) => leavesSlice(row.frame, it))) {
      const served = this.servedByExit(row, move, others);
      if (served !== 0n) choices.push({ move, squares: served });
      if (served !== 0n) for (const other of listOf(served)) ranks[other] = 0;
    }
    const steps = moves.filter((move) => !leavesSlice(row.frame, move));
    for (const place of this.placesOf(row.frame)) {
      if (this.goal === 'win') others = others.filter((other) => ranks[other] === undefined);
      const found: [PathMove, Square, number][] = [];
      this.visitSteps(row, steps, place, others, (move, other, rank) => {
        if (rank > (ranks[other] ?? NEVER)) return;
        ranks[other] = rank;
        found.push([move, other, rank]);
      });
      const served = new Map<PathMove, Square[]>();
      for (const [move, other, rank] of found)
        if (rank === ranks[other]) served.set(move, [...(served.get(move) ?? []), other]);
      for (const [move, list] of served) choices.push({ move, squares: setOf(list) });
    }
    return { ranks, choices };
  }

  /** Whether the tables are for a frame. It frees memory, so no place may be in use. */
  private admits(frame: Frame): boolean {
    if (this.places.size > MOST_PLACES) {
      this.bytes -= BYTES_A_PLACE * this.places.size;
      this.places.clear();
    }
    if (this.bytes > MOST_KEPT_BYTES) {
      this.views.clear();
      this.places.clear();
      this.bytes = 0;
    }
    return frame.castling === 0 && this.cache.reader !== undefined && frame.board.length <= 64;
  }

  layers(row: Row, squares: Squares): Layer[] {
    if (!this.admits(row.frame)) return [];
    const { ranks } = this.rate(row, squares);
    return layersBy(listOf(squares), (other) => ranks[other]);
  }

  choices(row: Row, { squares }: Layer): Choice[] {
    return this.rate(row, squares).choices;
  }
}
