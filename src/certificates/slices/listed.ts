// The positions that a strategy leaves to the listed slices. They are looked up together at its end, as each slice is solved.
import { positionKey } from '../../chess/fen.js';
import { BISHOP, type Color, makePiece, opposite, PAWN, QUEEN, ROOK, roleOf, type Square } from '../../chess/types.js';
import { Refusal } from '../checker.js';
import type { Row } from '../sets/frames.js';
import type { Goal, Shortcut } from '../sets/replay.js';
import { listOf, type Squares, setOf } from '../sets/squares.js';
import { byPlace, type Man, MOVERS, sliceName, type Terms } from './slice.js';
import { SliceSolver } from './solver.js';
import { fitsWord, hasSquare, NOWHERE, Words } from './words.js';

/** Positions that no slice has shown yet. */
interface Left {
  readonly row: Row;
  squares: Squares;
}

/** The ways to read a row as a slice, each with the squares of its two pieces. One piece may be read as standing. */
function readingsOf({ frame }: Row, attacker: Color): [Terms, Square[]][] {
  const { prover, opponent } = frame.frames;
  const order = byPlace(attacker);
  return [false, true].flatMap((coversLesser) => {
    const lesser = coversLesser ? [makePiece(opponent, ROOK), makePiece(opponent, BISHOP)] : [];
    const men = frame.men.map((square): Man => {
      return { piece: lesser.includes(frame.board[square]) ? makePiece(opponent, QUEEN) : frame.board[square], square };
    });
    const pieces = men.filter(({ piece }) => roleOf(piece) !== PAWN).sort((a, b) => order(a.piece, b.piece));
    return [pieces, ...pieces.map((_, index) => pieces.toSpliced(index, 1))]
      .filter(({ length }) => length < MOVERS)
      .map((movers): [Terms, Square[]] => {
        const standing = men.filter((man) => !movers.includes(man));
        const terms = { prover, attacker, pieces: movers.map(({ piece }) => piece), standing, coversLesser };
        return [terms, [NOWHERE, NOWHERE, ...movers.map(({ square }) => square)].slice(-2)];
      });
  });
}

export class ListedSlices implements Shortcut {
  private readonly listed = new Set<string>();
  private readonly left: Left[] = [];
  /** By the name of a slice: the positions that it may show, with the squares of its two pieces. */
  private readonly asked = new Map<string, { readonly terms: Terms; readonly rows: [Left, Square[]][] }>();
  private solver: SliceSolver | undefined;

  /** Takes a name as `sliceName` gives it. Any other text matches no slice. */
  list(name: string): void {
    // With a longer list, a slice may show more.
    if (!this.listed.has(name)) this.solver = undefined;
    this.listed.add(name);
  }

  take(row: Row, squares: Squares, goal: Goal): boolean {
    const { frames, castling, enPassant } = row.frame;
    const { geometry, prover } = frames;
    if (this.listed.size === 0 || castling !== 0 || enPassant !== undefined || !fitsWord(geometry.size)) return false;
    this.solver ??= new SliceSolver(new Words(geometry), this.listed);
    const left = { row, squares };
    this.left.push(left);
    // A win is also a hold.
    for (const attacker of goal === 'win' ? [prover] : [prover, opposite(prover)]) {
      for (const [terms, pieces] of readingsOf(row, attacker)) {
        const name = sliceName(geometry.size, terms);
        if (this.listed.has(name) && !this.asked.has(name)) this.asked.set(name, { terms, rows: [] });
        this.asked.get(name)?.rows.push([left, pieces]);
      }
    }
    return true;
  }

  finish(): void {
    const wanted = Array.from(this.asked.values(), ({ terms }) => terms);
    for (const [slice, { unwon, lost }] of this.solver?.solveAll(wanted) ?? []) {
      for (const [left, [first, second]] of this.asked.get(slice.name)?.rows ?? []) {
        const { king } = left.row;
        left.squares = setOf(listOf(left.squares), (other) =>
          slice.terms.attacker === slice.terms.prover
            ? hasSquare(unwon, slice.at(king, first, second), other)
            : hasSquare(lost, slice.at(other, first, second), king),
        );
      }
    }
    this.asked.clear();
    const { row, squares = 0n } = this.left.splice(0).find((left) => left.squares !== 0n) ?? {};
    const position = row?.position(listOf(squares)[0], row.frame.frames.prover);
    if (position)
      throw new Refusal(`No move is given in ${positionKey(position)}, and the listed slices do not show it.`);
  }
}
