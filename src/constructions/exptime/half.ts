// One player's half of the board, and the small gadgets that are cut into it.
//
// A half is solid with its owner's pawns, which face away from the frontier, so nothing in it can move. Coordinates
// are the owner's: row 1 touches the frontier and rows grow the way that his pawns go. Black's files are shifted by
// one, so that both shafts of a switch have the same x.
import {
  BISHOP,
  type Board,
  COLORS,
  EMPTY,
  KING,
  KNIGHT,
  makePiece,
  PAWN,
  ROOK,
  type Role,
  type Square,
} from '../../chess/types.js';
import type { Run } from '../../games/g3/plan-format.js';

export type Point = readonly [x: number, y: number];

export function plus([x, y]: Point, right: number, up: number): Point {
  return [x + right, y + up];
}

/** Fills a board with the two halves. Pawns cannot stand on the edge ranks, so bishops do. */
export function solidBoard(width: number, height: number): Board {
  const board = new Uint8Array(width * height).fill(makePiece('black', PAWN));
  board.fill(makePiece('white', PAWN), (width * height) / 2);
  board.fill(makePiece('black', BISHOP), 0, width).fill(makePiece('white', BISHOP), width * (height - 1));
  return { width, height, board };
}

export class Half {
  /** `side` is 0 for White and 1 for Black. */
  constructor(
    readonly board: Board,
    readonly side: number,
  ) {}

  square([x, y]: Point): Square {
    const { width, height } = this.board;
    return (this.side ? height / 2 - y : height / 2 - 1 + y) * width + x - this.side;
  }

  /** `count` equal moves of one man, the first of them from `from` to `to`. */
  run(from: Point, to: Point, count = 1): Run {
    return [this.square(from), this.square(to) - this.square(from), count];
  }

  put(point: Point, role: Role, side = this.side): void {
    this.board.board[this.square(point)] = makePiece(COLORS[side], role);
  }

  clear(point: Point): void {
    this.board.board[this.square(point)] = EMPTY;
  }

  /** Makes a hole that no pawn can enter: a piece that has no move takes the place of the pawn under it. */
  dig(point: Point, cap: Role = BISHOP): void {
    this.clear(point);
    const under = plus(point, 0, -1);
    if (this.board.board[this.square(under)] === makePiece(COLORS[this.side], PAWN)) this.put(under, cap);
  }

  /** Where the pawn of this side's switch stands: beside the shaft, in the opponent's first row. */
  switchPawn(shaft: number): Point {
    return [shaft + (this.side ? 1 : -1), 0];
  }

  /** Pushing the pawn accuses. Whichever pawn then takes the other, each player is left with a runner for his shaft. */
  drawSwitch(shaft: number): void {
    this.put(this.switchPawn(shaft), PAWN);
    this.clear([shaft - 1, 1]);
    this.clear([shaft + 1, 1]);
    this.put([shaft, 2], PAWN, 1 - this.side);
  }

  /** An empty file from row `first`, and above it the fuse, where the runner frees a knight. */
  drawClock(fuse: Point, first: number): void {
    for (let row = first; row <= fuse[1] + 1; row++) this.clear([fuse[0], row]);
    this.put(plus(fuse, 1, 2), PAWN, 1 - this.side);
    this.put(plus(fuse, 2, 3), KNIGHT);
    this.clear(plus(fuse, 1, 3));
    this.dig(plus(fuse, 2, 1));
    this.dig(plus(fuse, 3, 2));
  }

  /** The runner's climb from row `first`, and the four moves at the fuse. */
  clockRuns(fuse: Point, first: number): Run[] {
    const at = (right: number, up: number): Point => plus(fuse, right, up);
    return [
      this.run([fuse[0], first], [fuse[0], first + 1], fuse[1] + 1 - first),
      this.run(at(0, 1), at(1, 2)),
      this.run(at(1, 2), at(1, 3)),
      this.run(at(1, 1), at(1, 2)),
      this.run(at(2, 3), at(1, 1)),
    ];
  }

  /** Walls in the enemy king a knight's move from `hole`. Pawns under him would give check, so rooks stand there. */
  drawMate(hole: Point): void {
    const king = plus(hole, 2, -1);
    this.put(king, KING, 1 - this.side);
    this.put(plus(king, -1, -1), ROOK);
    this.put(plus(king, 1, -1), ROOK);
  }
}
