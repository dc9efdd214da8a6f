// Replays one side's strategy by sets. A position with the prover to move is open until it is given a move. A rank
// gives moves to some open positions, and then opens the position after every legal reply.
//
// In a win a position is opened anew whenever play comes back to it. So if none is open after the last rank, every
// line has ended in mate, in at most as many moves as there were ranks. In a hold each is opened once: if none is
// open, the prover has a move wherever play can go, or is stalemated, or faces men that cannot mate.
import { positionKey } from '../../chess/fen.js';
import { isLegal, isStalemate, legalMoves, play } from '../../chess/rules.js';
import { type Color, colorName, type Position } from '../../chess/types.js';
import { Refusal } from '../checker.js';
import { Frames, type Row } from './frames.js';
import { listOf, ONLY, type PathMove, type Squares, setOf, without } from './squares.js';

/** To win is to mate. To hold is never to be mated. */
export type Goal = 'win' | 'hold';

/** Another way to show that the prover, to move, reaches a goal. */
export interface Shortcut {
  /** Returns whether it undertakes to, for these positions. */
  take(row: Row, squares: Squares, goal: Goal): boolean;
  /** Refuses unless it has shown all that it took. */
  finish(): void;
}

export class Replay {
  readonly frames: Frames;
  /** The rows that have come to have open positions. The reader of the steps takes them from here. */
  readonly opened: Row[] = [];
  private openRows = 0;
  private moved: Row[] = [];

  constructor(
    root: Position,
    readonly prover: Color,
    readonly goal: Goal,
    private readonly shortcut?: Shortcut,
  ) {
    this.frames = new Frames(root, prover);
  }

  /** Adds a position in which the prover must reach its goal. */
  enter(position: Position): void {
    const [row, other] = this.frames.locate(position);
    if (position.turn === this.prover) this.open(row, ONLY[other]);
    else this.meet(row, ONLY[other]);
  }

  private open(row: Row, squares: Squares): void {
    const fresh = row.settled === 0n ? squares : without(squares, row.settled);
    if (fresh === 0n || (this.goal === 'hold' && row.frame.opponentCannotMate)) return;
    if (row.open === 0n) {
      this.openRows++;
      this.opened.push(row);
    }
    row.open |= fresh;
    if (this.goal === 'hold') row.settled |= fresh;
  }

  private meet(row: Row, squares: Squares): void {
    const fresh = this.goal === 'hold' ? without(squares, row.met) : squares;
    if (fresh === 0n || (this.goal === 'hold' && row.frame.opponentCannotMate)) return;
    if (row.moved === 0n) this.moved.push(row);
    row.moved |= fresh;
    row.met |= fresh;
  }

  private refuse(row: Row, squares: Squares, turn: Color, say: (key: string) => string): void {
    if (squares !== 0n) throw new Refusal(say(positionKey(row.position(listOf(squares)[0], turn))));
  }

  /**
   * Gives one move to some open positions of a row. To give none is to claim that the shortcut shows them, or that
   * they are stalemates in a hold. Without pawns and rights, play may go on in the image of the board under a symmetry.
   */
  give(row: Row, squares: Squares, move: PathMove | undefined, symmetry = 0): void {
    const { prover } = this;
    if (squares === 0n || (squares & row.open) !== squares) throw new Refusal('A step is about no open position.');
    row.open ^= squares;
    row.reached |= squares;
    if (row.open === 0n) this.openRows--;
    if (!move) {
      const isOver = (other: number): boolean => this.goal === 'hold' && isStalemate(row.position(other, prover));
      const left = squares ^ setOf(listOf(squares), isOver);
      if (left !== 0n && !this.shortcut?.take(row, left, this.goal))
        this.refuse(row, left, prover, (key) => `No move is given in ${key}.`);
      return;
    }
    const hasRights = row.frame.castling !== 0;
    let legal = 0n;
    if (hasRights) legal = setOf(listOf(squares), (other) => isLegal(row.position(other, prover), move));
    else if (row.has(move)) legal = row.allowing(move, squares);
    this.refuse(row, squares ^ legal, prover, (key) => `The move given in ${key} is not legal.`);
    if (hasRights) for (const other of listOf(squares)) this.enter(play(row.position(other, prover), move));
    else this.meet(row.after(move, symmetry), this.frames.geometry.image(squares, symmetry));
  }

  /** Ends a rank. */
  reply(): void {
    for (const row of this.moved) {
      const squares = row.moved;
      row.moved = 0n;
      const stalemates = row.frame.castling === 0 ? this.replyBySets(row, squares) : this.replyOneByOne(row, squares);
      const say = (key: string): string => `The game ends in ${key}, and ${colorName(this.prover)} has not won.`;
      if (this.goal === 'win') this.refuse(row, stalemates, this.frames.opponent, say);
    }
    this.moved = [];
  }

  /** Returns the stalemates. */
  private replyOneByOne(row: Row, squares: Squares): Squares {
    return setOf(listOf(squares), (other) => {
      const position = row.position(other, this.frames.opponent);
      for (const move of legalMoves(position)) this.enter(play(position, move));
      return isStalemate(position);
    });
  }

  /** Returns the stalemates. */
  protected replyBySets(row: Row, squares: Squares): Squares {
    const { frame, king, safeSquares } = row;
    const { geometry } = this.frames;
    let stalemates = this.goal === 'win' ? squares & safeSquares : 0n;
    for (const { move, child } of frame.replies) {
      if (move.path.includes(king)) continue;
      const next = child.row(king);
      const legal = squares & move.offPath & next.safeSquares;
      this.open(next, legal);
      if (stalemates !== 0n) stalemates = without(stalemates, legal);
    }
    const steps = geometry.kingSteps(squares) & safeSquares;
    const captures = steps & frame.occupied;
    this.open(frame.afterKing().row(king), steps ^ captures);
    if (captures !== 0n) for (const to of listOf(captures)) this.open(frame.afterKing(to).row(king), ONLY[to]);
    return stalemates === 0n ? 0n : without(stalemates, geometry.kingSteps(steps));
  }

  /** Refuses unless the proof is whole. A later claim may then build on all that it has reached. */
  finish(): void {
    if (this.openRows > 0 || this.moved.length > 0) throw new Refusal('Some positions are left without a move.');
    this.shortcut?.finish();
    for (const { rows } of this.frames.known.values()) for (const row of rows.values()) row.settled = row.reached;
  }
}
