// The rules for many positions at once. A frame is a placement of all men but the kings. A row is a frame with the
// king of one side, the prover, on a given square. A set of squares for the other king then stands for its positions.
import { DIRECTIONS_BY_ROLE, isAttacked } from '../../chess/attacks.js';
import { cannotMate, offerEnPassant, pseudoLegalMovesFrom, victimSquare } from '../../chess/rules.js';
import { fileOf, kingDistance, rankOf } from '../../chess/squares.js';
import {
  type Color,
  colorOf,
  EMPTY,
  KING,
  KNIGHT,
  makePiece,
  opposite,
  PAWN,
  type Position,
  roleOf,
  type Square,
} from '../../chess/types.js';
import { Refusal } from '../checker.js';
import { Geometry, listOf, ONLY, type PathMove, type Squares, setOf, without } from './squares.js';

/** The directions in which each side's pawns take. */
export const PAWN_CAPTURES = {
  white: [-1, 1].map((files) => ({ files, ranks: 1 })),
  black: [-1, 1].map((files) => ({ files, ranks: -1 })),
};

/** The frames that have come up, each made once. */
export class Frames {
  readonly geometry: Geometry;
  readonly opponent: Color;
  readonly known = new Map<string, Frame>();
  framesMade = 0;
  rowsMade = 0;

  constructor(
    { width, height }: Position,
    readonly prover: Color,
  ) {
    this.geometry = new Geometry({ width, height });
    this.opponent = opposite(prover);
  }

  /** `men` are `16 * square + piece`, ascending. */
  frame(men: readonly number[], enPassant?: Square, castling = 0): Frame {
    const key = String.fromCharCode(enPassant ?? 0, castling, ...men);
    let frame = this.known.get(key);
    if (!frame) {
      frame = new Frame(this, men, enPassant, castling);
      this.known.set(key, frame);
      this.framesMade++;
    }
    return frame;
  }

  /** Drops the frames that play cannot reach again. */
  forget(isBehind: (frame: Frame) => boolean): void {
    for (const [key, frame] of this.known) {
      if (!isBehind(frame)) continue;
      this.known.delete(key);
      frame.unlink();
    }
  }

  /** The row of a position, and the square of the opponent's king. */
  locate({ board, enPassant, castling }: Position): [Row, Square] {
    const [own, other] = [this.prover, this.opponent].map((color) => board.indexOf(makePiece(color, KING)));
    const men = [...board].flatMap((man, square) => (man === EMPTY || roleOf(man) === KING ? [] : 16 * square + man));
    return [this.frame(men, enPassant, castling).row(own), other];
  }
}

/** A placement of all men but the kings, for either side to move. */
export class Frame {
  readonly width: number;
  readonly height: number;
  readonly board: Uint8Array;
  /** The squares on which its men stand, ascending. */
  readonly men: Square[] = [];
  readonly occupied: Squares;
  /** Whether the rules are the same in every image of the board: there is no pawn, and no right to castle. */
  readonly isSymmetric: boolean;
  /** By the square of the prover's king. */
  readonly rows = new Map<Square, Row>();
  // The rest is worked out when it is first needed.
  private children: Map<number, Frame> | undefined;
  private ownMoves: PathMove[] | undefined;
  private otherMoves: { readonly move: PathMove; readonly child: Frame }[] | undefined;
  private ownAttacks: Squares | undefined;
  private otherAttacks: Squares | undefined;
  private harmless: boolean | undefined;

  constructor(
    readonly frames: Frames,
    private readonly codes: readonly number[],
    /** Set after a double step that ends beside an enemy pawn, even where the capture would be illegal. */
    readonly enPassant: Square | undefined,
    readonly castling: number,
  ) {
    this.width = frames.geometry.size.width;
    this.height = frames.geometry.size.height;
    this.board = new Uint8Array(this.width * this.height);
    this.isSymmetric = castling === 0;
    for (const code of codes) {
      this.board[code >> 4] = code & 15;
      this.men.push(code >> 4);
      if (roleOf(code) === PAWN) this.isSymmetric = false;
    }
    this.occupied = setOf(this.men);
  }

  row(king: Square): Row {
    let row = this.rows.get(king);
    if (!row) {
      row = new Row(this, king);
      this.rows.set(king, row);
      this.frames.rowsMade++;
    }
    return row;
  }

  /** One frame that is still held somewhere would otherwise keep all that came after it in memory. */
  unlink(): void {
    this.children = undefined;
    this.otherMoves = undefined;
  }

  /** The frame as a position without kings. */
  with(turn: Color, board = this.board): Position {
    const { width, height, enPassant, castling } = this;
    return { width, height, board, turn, castling, enPassant, halfmoves: 0, fullmoves: 1 };
  }

  position(own: Square, other: Square, turn: Color): Position {
    const position = this.with(turn, this.board.slice());
    position.board[own] = makePiece(this.frames.prover, KING);
    position.board[other] = makePiece(this.frames.opponent, KING);
    if (this.enPassant !== undefined) offerEnPassant(position, this.enPassant);
    return position;
  }

  get opponentCannotMate(): boolean {
    this.harmless ??= cannotMate(this.with('white'), this.frames.opponent);
    return this.harmless;
  }

  /** The squares that the prover's men attack or defend, where its own king stops their lines. */
  guarded(king: Square): Squares {
    this.ownAttacks ??= this.findAttacks(this.frames.prover);
    return (this.ownAttacks & ONLY[king]) === 0n ? this.ownAttacks : this.findAttacks(this.frames.prover, king);
  }

  /** The squares that the opponent's men attack or defend. */
  get threats(): Squares {
    this.otherAttacks ??= this.findAttacks(this.frames.opponent);
    return this.otherAttacks;
  }

  private findAttacks(color: Color, king?: Square): Squares {
    const { board, width, height } = this;
    const squares: Square[] = [];
    for (const from of this.men) {
      const role = roleOf(board[from]);
      if (colorOf(board[from]) !== color) continue;
      for (const { files, ranks } of role === PAWN ? PAWN_CAPTURES[color] : DIRECTIONS_BY_ROLE[role]) {
        let [x, y] = [fileOf(this, from) + files, rankOf(this, from) + ranks];
        for (; x >= 0 && x < width && y >= 0 && y < height; x += files, y += ranks) {
          const to = y * width + x;
          squares.push(to);
          if (role === PAWN || role === KNIGHT || board[to] !== EMPTY || to === king) break;
        }
      }
    }
    return setOf(squares);
  }

  private findMoves(color: Color): PathMove[] {
    const [position, moves] = [this.with(color), [] as PathMove[]];
    for (const from of this.men) {
      if (colorOf(this.board[from]) !== color) continue;
      for (const move of pseudoLegalMovesFrom(position, from)) moves.push(this.frames.geometry.move(move));
    }
    return moves;
  }

  /** The moves of the prover's men, as if there were no kings. */
  get moves(): readonly PathMove[] {
    this.ownMoves ??= this.findMoves(this.frames.prover);
    return this.ownMoves;
  }

  /** The same for the opponent, each with the frame after it. */
  get replies(): readonly { readonly move: PathMove; readonly child: Frame }[] {
    this.otherMoves ??= this.findMoves(this.frames.opponent).map((move) => ({ move, child: this.play(move) }));
    return this.otherMoves;
  }

  private play(move: PathMove): Frame {
    const { from, to, promotion } = move;
    const { board } = this;
    const color = colorOf(board[from]);
    const victim = victimSquare(this.with(color), move);
    const men = this.codes.filter((code) => code >> 4 !== from && code >> 4 !== victim);
    let index = men.length;
    for (; index > 0 && men[index - 1] > 16 * to; index--) men[index] = men[index - 1];
    men[index] = 16 * to + (promotion ? makePiece(color, promotion) : board[from]);
    const isTaker = (square: Square): boolean =>
      board[square] === makePiece(opposite(color), PAWN) && rankOf(this, square) === rankOf(this, to);
    const isExposed = roleOf(board[from]) === PAWN && move.path.length === 2 && (isTaker(to - 1) || isTaker(to + 1));
    return this.frames.frame(men, isExposed ? move.path[0] : undefined);
  }

  private remember(key: number, child: Frame): Frame {
    this.children ??= new Map();
    this.children.set(key, child);
    return child;
  }

  /** The frame after a king's step onto `to`, which takes any man there; without `to`, onto an empty square. */
  afterKing(to?: Square): Frame {
    if (to === undefined || this.board[to] === EMPTY)
      return this.enPassant === undefined ? this : this.frames.frame(this.codes);
    return (
      this.children?.get(-8 - to) ??
      this.remember(-8 - to, this.frames.frame(this.codes.filter((code) => code >> 4 !== to)))
    );
  }

  /** The frame after one of `moves`, or after a king's step. */
  after(move: PathMove): Frame {
    if (this.board[move.from] === EMPTY) return this.afterKing(move.to);
    return this.children?.get(move.id) ?? this.remember(move.id, this.play(move));
  }

  image(symmetry: number): Frame {
    if (!this.isSymmetric) throw new Refusal('A board with pawns or rights is reflected.');
    const images = this.frames.geometry.symmetries[symmetry];
    const men = (): number[] => this.codes.map((code) => 16 * images[code >> 4] + (code & 15)).sort((a, b) => a - b);
    return this.children?.get(-symmetry) ?? this.remember(-symmetry, this.frames.frame(men()));
  }
}

/** A frame with the prover's king. Its sets are squares of the opponent's king; replay.ts keeps them. */
export class Row {
  /** With the prover to move: the positions that still need a move, those reached, and those that need none. */
  open = 0n;
  reached = 0n;
  settled = 0n;
  /** With the opponent to move: the positions that still need the replies, and those reached. */
  moved = 0n;
  met = 0n;
  /** For the writer's own use. */
  note: unknown;
  private unguarded: Squares | undefined;

  constructor(
    readonly frame: Frame,
    readonly king: Square,
  ) {}

  /** Where the opponent's king may stand or step to: out of check, and not on one of its own men. */
  get safeSquares(): Squares {
    if (this.unguarded !== undefined) return this.unguarded;
    const { frame, king } = this;
    const { geometry, opponent } = frame.frames;
    const own = setOf(frame.men, (square) => colorOf(frame.board[square]) === opponent);
    this.unguarded = without(geometry.far[king], frame.guarded(king) | own);
    return this.unguarded;
  }

  position(other: Square, turn: Color): Position {
    return this.frame.position(this.king, other, turn);
  }

  /** Whether the prover has this move in a frame without castling rights, checks and the other king aside. */
  has(move: PathMove): boolean {
    const { frame, king } = this;
    const { prover } = frame.frames;
    if (move.from !== king) return frame.moves.includes(move) && !move.path.includes(king);
    const isFree = frame.board[move.to] === EMPTY || colorOf(frame.board[move.to]) !== prover;
    return isFree && kingDistance(frame, king, move.to) === 1 && !move.promotion;
  }

  /** The row after a move that it `has`, or its image under a symmetry. */
  after(move: PathMove, symmetry = 0): Row {
    const [frame, king] = [this.frame.after(move), move.from === this.king ? move.to : this.king];
    return symmetry === 0
      ? frame.row(king)
      : frame.image(symmetry).row(frame.frames.geometry.symmetries[symmetry][king]);
  }

  /** Those of the positions in which a move that it `has` is legal. */
  allowing(move: PathMove, squares: Squares): Squares {
    const { geometry, opponent } = this.frame.frames;
    const [frame, king] = [this.frame.after(move), move.from === this.king ? move.to : this.king];
    const clear = squares & move.offPath & geometry.far[king];
    const attacks = frame.threats;
    if ((attacks & ONLY[king]) === 0n) return clear;
    // The opponent's own king may stand in the line of the check.
    const isShield = (other: Square): boolean => !isAttacked(frame.position(king, other, opponent), king, opponent);
    return setOf(listOf(clear & attacks), isShield);
  }
}
