// Sets in plain TypeScript, for any board: the twin of the kernel. A row of a set is a bit array over the squares.
import { ALL_DIRECTIONS, DIAGONAL, type Direction, KNIGHT_JUMPS, STRAIGHT } from '../../chess/attacks.js';
import { fileOf, rankOf, squareAt } from '../../chess/squares.js';
import { BISHOP, KING, KNIGHT, QUEEN, ROOK, type Role, type Size, type Square } from '../../chess/types.js';
import { type Cells, type PawnMask, ROVING, type SetOperations, type SetStore } from './sets.js';

interface Pawns {
  readonly squares: readonly Square[];
  readonly attacked: readonly Square[];
}

class PlainSets implements SetOperations, SetStore {
  readonly operations: SetOperations = this;
  readonly stride: number;
  readonly setBytes: number;
  private readonly area: number;
  /** 32-bit words in a row. */
  private readonly words: number;
  private readonly sets: Int32Array[] = [];
  private readonly masks: Pawns[] = [];
  private readonly rings: Square[][];
  private readonly fullRow: Int32Array;
  private readonly spare: Cells[];

  constructor(readonly size: Size) {
    this.stride = size.width;
    this.area = size.width * size.height;
    this.words = Math.ceil(this.area / 32);
    this.setBytes = this.area * this.words * 4 + 200;
    this.fullRow = Int32Array.from({ length: this.words }, (_, word) => 2 ** Math.min(32, this.area - 32 * word) - 1);
    this.rings = Array.from({ length: this.area }, (_, square) => this.walk(square, ALL_DIRECTIONS, () => false));
    this.spare = [this.createSet(), this.createSet()];
  }

  createSet(): Cells {
    return this.sets.push(new Int32Array(this.area * this.words)) - 1;
  }

  createPawnMask(squares: readonly Square[], attacked: readonly Square[]): PawnMask {
    return this.masks.push({ squares, attacked }) - 1;
  }

  private row(set: Cells, row: Square): Int32Array {
    return this.sets[set].subarray(row * this.words, (row + 1) * this.words);
  }

  private drop(set: Cells, row: Square, columns: readonly Square[]): void {
    for (const column of columns) this.sets[set][row * this.words + (column >> 5)] &= ~(1 << column);
  }

  private walk(from: Square, directions: readonly Direction[], passes: (square: Square) => boolean): Square[] {
    const { size } = this;
    const squares: Square[] = [];
    for (const { files, ranks } of directions) {
      let to: Square | undefined = from;
      do {
        to = squareAt(size, fileOf(size, to) + files, rankOf(size, to) + ranks);
        if (to !== undefined) squares.push(to);
      } while (to !== undefined && passes(to));
    }
    return squares;
  }

  private reach(from: Square, free: Cells, rover: Role): Square[] {
    if (rover === KING) return this.rings[from];
    if (rover === KNIGHT) return this.walk(from, KNIGHT_JUMPS, () => false);
    const lines = rover === BISHOP ? DIAGONAL : rover === ROOK ? STRAIGHT : ALL_DIRECTIONS;
    return this.walk(from, lines, (square) => this.has(free, square, 0));
  }

  clear(set: Cells): void {
    this.sets[set].fill(0);
  }

  assign(out: Cells, a: Cells, b: Cells, c: Cells): boolean {
    const [o, x, y, z] = [this.sets[out], this.sets[a], this.sets[b], this.sets[c]];
    let any = 0;
    for (let at = 0; at < o.length; at++) {
      o[at] = x[at] & y[at] & ~z[at];
      any |= o[at];
    }
    return any !== 0;
  }

  merge(out: Cells, a: Cells, b: Cells, c: Cells): boolean {
    const [o, x, y, z] = [this.sets[out], this.sets[a], this.sets[b], this.sets[c]];
    let added = 0;
    for (let at = 0; at < o.length; at++) {
      const term = x[at] & y[at] & ~z[at];
      added |= term & ~o[at];
      o[at] |= term;
    }
    return added !== 0;
  }

  meets(a: Cells, b: Cells, c: Cells): boolean {
    const [y, z] = [this.sets[b], this.sets[c]];
    return this.sets[a].some((word, at) => (word & y[at] & ~z[at]) !== 0);
  }

  has(set: Cells, row: Square, column: Square): boolean {
    return ((this.sets[set][row * this.words + (column >> 5)] >> column) & 1) === 1;
  }

  add(set: Cells, row: Square, column: Square): void {
    this.sets[set][row * this.words + (column >> 5)] |= 1 << column;
  }

  nextRow(set: Cells, from: Square): Square {
    const at = this.sets[set].findIndex((word, index) => word !== 0 && index >= from * this.words);
    return at < 0 ? -1 : Math.floor(at / this.words);
  }

  copyRow(out: Cells, outRow: Square, set: Cells, row: Square): void {
    this.row(out, outRow).set(this.row(set, row));
  }

  rowToDiagonal(out: Cells, set: Cells, row: Square): void {
    const squares = this.rings.map((_, square) => square).filter((square) => this.has(set, row, square));
    this.clear(out);
    for (const square of squares) this.add(out, square, square);
  }

  diagonalToRow(out: Cells, row: Square, set: Cells): void {
    this.row(out, row).fill(0);
    for (let square = 0; square < this.area; square++) if (this.has(set, square, square)) this.add(out, row, square);
  }

  private standing(white: PawnMask, black: PawnMask, king: Square): Square[] {
    return [...this.masks[white].squares, ...this.masks[black].squares, ...(king === ROVING ? [] : [king])];
  }

  freeRows(out: Cells, white: PawnMask, black: PawnMask, king: Square): void {
    for (let row = 0; row < this.area; row++) this.sets[out].set(this.fullRow, row * this.words);
    for (const square of this.standing(white, black, king)) this.row(out, square).fill(0);
  }

  legal(out: Cells, white: PawnMask, black: PawnMask, king: Square, rover: Role, whiteToMove: boolean): void {
    const [free] = this.spare;
    this.freeRows(free, white, black, king);
    this.sets[out].set(this.sets[free]);
    const barred = [...this.standing(white, black, king), ...(whiteToMove ? this.masks[white].attacked : [])];
    for (let row = 0; row < this.area; row++) {
      const whiteKing = king === ROVING ? row : king;
      if (!whiteToMove && this.masks[black].attacked.includes(whiteKing)) this.row(out, row).fill(0);
      for (const columns of [barred, [row], this.rings[whiteKing]]) this.drop(out, row, columns);
      if (whiteToMove) this.drop(out, row, this.reach(row, free, rover));
    }
  }

  safeQueen(out: Cells, white: PawnMask, black: PawnMask, square: Square): void {
    const [free] = this.spare;
    this.freeRows(free, white, black, ROVING);
    const attacked = [...this.reach(square, free, QUEEN), ...this.masks[white].attacked];
    this.freeRows(out, white, black, ROVING);
    for (let king = 0; king < this.area; king++) {
      this.drop(out, king, [...attacked, ...this.masks[black].squares, square, king, ...this.rings[king]]);
    }
    this.blackSteps(out, out);
    for (let king = 0; king < this.area; king++) {
      for (const checked of attacked) this.add(out, king, checked);
      if (!this.rings[king].includes(square)) this.drop(out, king, this.rings[square]);
    }
  }

  blackSteps(out: Cells, set: Cells): void {
    const source = this.sets[set].slice();
    this.clear(out);
    for (let at = 0; at < source.length; at++) {
      const row = Math.floor(at / this.words);
      for (let bits = source[at]; bits !== 0; bits &= bits - 1) {
        const column = (at % this.words) * 32 + 31 - Math.clz32(bits & -bits);
        for (const next of this.rings[column]) this.add(out, row, next);
      }
    }
  }

  roverSteps(out: Cells, targets: Cells, free: Cells, rover: Role): void {
    const [o, t, { words }] = [this.sets[out], this.sets[targets], this];
    o.fill(0);
    for (let from = 0; from < this.area; from++) {
      for (const to of this.reach(from, free, rover)) {
        for (let word = 0; word < words; word++) o[from * words + word] |= t[to * words + word];
      }
    }
  }

  whiteRound(out: Cells, targets: Cells, seeds: Cells, legal: Cells, free: Cells, rover: Role): void {
    this.roverSteps(out, targets, free, rover);
    const [o, s, l] = [this.sets[out], this.sets[seeds], this.sets[legal]];
    for (let at = 0; at < o.length; at++) o[at] = (o[at] | s[at]) & l[at];
  }

  blackRound(out: Cells, white: Cells, inner: Cells, escapes: Cells, tame: Cells, known: Cells): boolean {
    const [, lost] = this.spare;
    this.sets[lost].set(this.sets[escapes]);
    this.merge(lost, inner, inner, white);
    this.blackSteps(lost, lost);
    const [o, l, t, k] = [this.sets[out], this.sets[lost], this.sets[tame], this.sets[known]];
    let changed = 0;
    for (let at = 0; at < o.length; at++) {
      const word = k[at] | (t[at] & ~l[at]);
      changed |= word ^ o[at];
      o[at] = word;
    }
    return changed !== 0;
  }

  chooseSteps(chosen: Cells, from: Cells, targets: Cells, free: Cells, rover: Role): void {
    const [c, f, t, { words }] = [this.sets[chosen], this.sets[from], this.sets[targets], this];
    for (let row = this.nextRow(from, 0); row >= 0; row = this.nextRow(from, row + 1)) {
      const moves = this.reach(row, free, rover).toSorted((a, b) => a - b);
      // Captures and positions that are already chosen come first: they keep the proof small.
      for (const choosy of [true, false]) {
        for (const to of moves) {
          for (let word = 0; word < words; word++) {
            const at = to * words + word;
            const taken = f[row * words + word] & t[at] & (choosy && this.has(free, to, 0) ? c[at] : -1);
            c[at] |= taken;
            f[row * words + word] &= ~taken;
          }
        }
      }
    }
  }
}

export function createPlainSets(size: Size): SetStore {
  return new PlainSets(size);
}
