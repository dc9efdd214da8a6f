// A slice is all the positions with the same men, of which the kings and up to two pieces are anywhere, and the others
// stand still. One side, the attacker, tries to mate. A set of its positions has a word of squares for the defending
// king, for each placement of the attacking king and the two pieces.
import { squareName } from '../../chess/squares.js';
import {
  type Color,
  colorOf,
  EMPTY,
  KING,
  makePiece,
  opposite,
  PAWN,
  PIECE_LETTERS,
  type Piece,
  QUEEN,
  roleOf,
  type Size,
  type Square,
} from '../../chess/types.js';
import { hasSquare, NOWHERE, pair, type Words, wordOf } from './words.js';

/** A piece or a pawn on its square. */
export interface Man {
  readonly piece: Piece;
  readonly square: Square;
}

/** What makes a slice. The prover is the attacker if it is to win, and the defender if it is to hold. */
export interface Terms {
  readonly prover: Color;
  readonly attacker: Color;
  /** The pieces that move, in the order of `byPlace`. */
  readonly pieces: readonly Piece[];
  readonly standing: readonly Man[];
  /** Whether each queen of the prover's opponent may also be a rook or a bishop. */
  readonly coversLesser: boolean;
}

/** The order of the pieces that move: the attacker's first. */
export function byPlace(attacker: Color): (a: Piece, b: Piece) => number {
  return (a, b) => Number(colorOf(b) === attacker) - Number(colorOf(a) === attacker) || b - a;
}

/** Once the opponent has no queen left, a slice is an ordinary one. */
function coversLesser({ prover, pieces, standing, coversLesser }: Terms): boolean {
  const queen = makePiece(opposite(prover), QUEEN);
  return coversLesser && (pieces.includes(queen) || standing.some(({ piece }) => piece === queen));
}

/** As in `white wins Qq? Pd6 pa6`: the pieces that move, a `?` if it covers lesser pieces, and the men that stand. */
export function sliceName(size: Size, terms: Terms): string {
  const { prover, attacker, pieces, standing } = terms;
  const moving = pieces.map((piece) => PIECE_LETTERS[piece]).join('') + (coversLesser(terms) ? '?' : '');
  const men = standing.map(({ piece, square }) => PIECE_LETTERS[piece] + squareName(size, square));
  return [prover, prover === attacker ? 'wins' : 'holds', moving || '-', ...men.sort()].join(' ');
}

/** The men that move are numbered first: the attacking king, and two pieces, of which the first or both may be EMPTY. */
export const MOVERS = 3;

export class Slice {
  readonly terms: Terms;
  readonly name: string;
  readonly men: Piece[];
  /** Of each man. Those of the movers are set by `place`. */
  readonly squares: Int32Array;
  /** The men that stand. */
  readonly board = new Uint8Array(NOWHERE + 1);
  /** For each mover: its squares, and how far apart their words are in a set. */
  readonly ranges: Square[][];
  readonly strides: number[];
  /** Of a set. */
  readonly length: number;
  /** The symmetries that leave the slice as it is. Only the king's lowest image under them is in its range. */
  readonly symmetries: readonly Square[][];
  /** By man and square: its attacks up to the men that stand. */
  private readonly reach: Int32Array[];
  /** For the defender and then the attacker: the numbers of its pieces, and the squares that its pawns attack. */
  private readonly sides: { readonly pieces: number[]; readonly byPawns: Int32Array }[];
  private readonly free: Int32Array;

  constructor(
    readonly words: Words,
    given: Terms,
  ) {
    const { attacker, pieces, standing } = given;
    const { size, symmetries } = words.geometry;
    const men = [makePiece(attacker, KING), ...[EMPTY, EMPTY, ...pieces].slice(-2), ...standing.map((it) => it.piece)];
    this.men = men;
    this.terms = { ...given, coversLesser: coversLesser(given) };
    this.name = sliceName(size, this.terms);
    this.squares = Int32Array.of(0, NOWHERE, NOWHERE, ...standing.map(({ square }) => square));
    for (const { piece, square } of standing) this.board[square] = piece;
    const free = words.squares.filter((square) => this.board[square] === EMPTY);
    this.free = wordOf(free);
    this.symmetries = standing.length === 0 ? symmetries : symmetries.slice(0, 1);
    const kings = free.filter((square) => this.symmetries.every((images) => images[square] >= square));
    this.ranges = [kings, men[1] ? free : [NOWHERE], men[2] ? free : [NOWHERE]];
    const bits = words.squareBits;
    this.strides = [2 << (bits * pieces.length), men[1] ? 2 << bits : 0, men[2] ? 2 : 0];
    this.length = words.squares.length * this.strides[0];
    this.reach = men.map((piece, man) => {
      const table = words.attacks[piece].slice();
      // Nothing hides a neighbouring square.
      if (roleOf(piece) <= PAWN || roleOf(piece) === KING) return table;
      for (const from of man < MOVERS ? free : [this.squares[man]])
        for (const { square } of standing)
          for (let half = 0; half < 2; half++) table[2 * from + half] &= ~words.behind[pair(from, square) + half];
      return table;
    });
    this.sides = [opposite(attacker), attacker].map((color) => ({
      pieces: [...men.keys()].filter((man) => man > 0 && roleOf(men[man]) > PAWN && colorOf(men[man]) === color),
      byPawns: wordOf(
        standing.flatMap(({ piece, square }) =>
          piece === makePiece(color, PAWN) ? words.rays[piece][square].flat() : [],
        ),
      ),
    }));
  }

  /** Where the word of a placement is in a set. */
  at(king: Square, first: Square, second: Square): number {
    const { strides } = this;
    return king * strides[0] + first * strides[1] + second * strides[2];
  }

  place(king: Square, first: Square, second: Square): void {
    const { squares } = this;
    squares[0] = king;
    squares[1] = first;
    squares[2] = second;
  }

  /** A half of the squares that a man attacks, as the movers are placed. The defending king stops no line. */
  attacks(man: number, half: number): number {
    const { squares } = this;
    const { behind } = this.words;
    const from = pair(squares[man], 0) + half;
    const hidden = behind[from + 2 * squares[0]] | behind[from + 2 * squares[1]] | behind[from + 2 * squares[2]];
    return this.reach[man][2 * squares[man] + half] & ~hidden;
  }

  /** A half of the legal positions with one side to move, as the movers are placed. None if two men share a square. */
  legal(byAttacker: boolean, half: number): number {
    const { squares, board, words } = this;
    const { only } = words;
    const king = squares[0];
    const first = squares[1];
    const second = squares[2];
    if (king === first || king === second || (first === second && first !== NOWHERE)) return 0;
    if (board[king] | board[first] | board[second]) return 0;
    const taken = only[2 * king + half] | only[2 * first + half] | only[2 * second + half];
    let legal = this.free[half] & ~taken & ~this.reach[0][2 * king + half];
    const { pieces, byPawns } = this.sides[byAttacker ? 1 : 0];
    if (byAttacker) legal &= ~byPawns[half];
    else if (hasSquare(byPawns, 0, king)) return 0;
    for (const man of pieces) {
      if (byAttacker) legal &= ~this.attacks(man, half);
      // The defending king may stand in the line of the check.
      else if ((this.attacks(man, king >> 5) >> king) & 1) legal &= words.between[pair(squares[man], king) + half];
    }
    return legal;
  }

  /** Places the movers in every way, and gives `visit` the place of each word. */
  forEach(visit: (at: number) => void, ranges = this.ranges): void {
    for (const king of ranges[0]) {
      for (const first of ranges[1]) {
        for (const second of ranges[2]) {
          this.place(king, first, second);
          visit(this.at(king, first, second));
        }
      }
    }
  }

  legalSet(byAttacker: boolean): Int32Array {
    const set = new Int32Array(this.length);
    this.forEach((at) => {
      set[at] = this.legal(byAttacker, 0);
      set[at + 1] = this.legal(byAttacker, 1);
    });
    return set;
  }

  /** Fills in a set for the squares of the king that are not in its range, where it is empty so far. */
  withImages(set: Int32Array): Int32Array {
    const { squares, words } = this;
    const [own, ...others] = this.symmetries;
    for (const [index, images] of others.entries()) {
      const kings = this.ranges[0].filter((king) => images[king] !== own[king]);
      this.forEach(
        (at) => {
          if ((set[at] | set[at + 1]) === 0) return;
          const image = this.at(images[squares[0]], images[squares[1]] ?? NOWHERE, images[squares[2]] ?? NOWHERE);
          for (let half = 0; half < 2; half++) set[image + half] = words.image(index + 1, set[at], set[at + 1], half);
        },
        this.ranges.with(0, kings),
      );
    }
    return set;
  }
}
