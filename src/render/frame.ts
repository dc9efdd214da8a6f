// Where the squares of a board fall in a picture. Coordinates are pixels from the top left corner of the board.
import { ZugzwangError } from '../base/errors.js';
import { fileOf, rankOf } from '../chess/squares.js';
import type { Size, Square } from '../chess/types.js';

/** `file` and `rank` are those of the lower left square, counting from 0. */
export interface Rectangle extends Size {
  readonly file: number;
  readonly rank: number;
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point, Size {}

const LARGEST_SQUARE = 64;
const USUAL_SIDE = 1024;
/** A board grows past the usual size, up to twice, rather than have squares smaller than this. */
const SMALL_SQUARE = 14;
const LONGEST_SIDE = 8000;

function pixelsASquare({ width, height }: Size): number {
  const usual = USUAL_SIDE / Math.sqrt(width * height);
  const wanted = Math.max(usual, Math.min(SMALL_SQUARE, 2 * usual));
  const pixels = Math.min(LARGEST_SQUARE, wanted, LONGEST_SIDE / Math.max(width, height));
  return pixels > 1 ? Math.floor(pixels) : pixels;
}

export class Frame {
  /** The side of a square. */
  readonly unit: number;
  readonly width: number;
  readonly height: number;

  constructor(
    readonly size: Size,
    /** The part of the board that is shown. */
    readonly view: Rectangle,
    readonly flip: boolean,
  ) {
    const { file, rank, width, height } = view;
    if (
      !(file >= 0 && rank >= 0 && width > 0 && height > 0) ||
      file + width > size.width ||
      rank + height > size.height
    ) {
      throw new ZugzwangError('bad-crop', `The part to draw is not within this ${size.width}x${size.height} board.`);
    }
    this.unit = pixelsASquare(view);
    this.width = width * this.unit;
    this.height = height * this.unit;
  }

  /** The square in a column and a row of the picture, counting from its top left. */
  squareAt(column: number, row: number): Square {
    const { file, rank, width, height } = this.view;
    return this.flip
      ? (rank + row) * this.size.width + file + width - 1 - column
      : (rank + height - 1 - row) * this.size.width + file + column;
  }

  boxOf({ file, rank, width, height }: Rectangle): Box {
    const { view, unit } = this;
    const column = this.flip ? view.file + view.width - file - width : file - view.file;
    const row = this.flip ? rank - view.rank : view.rank + view.height - rank - height;
    return { x: column * unit, y: row * unit, width: width * unit, height: height * unit };
  }

  boxOfSquare(square: Square): Box {
    return this.boxOf({ file: fileOf(this.size, square), rank: rankOf(this.size, square), width: 1, height: 1 });
  }

  centreOf(square: Square): Point {
    const { x, y } = this.boxOfSquare(square);
    return { x: x + this.unit / 2, y: y + this.unit / 2 };
  }
}

export function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
