// The men of a board: artwork while it can be seen, and otherwise light and dark cells, so that the size of the
// picture is bounded whatever the board's.
import { type Board, COLORS, type Color, colorOf, EMPTY, KING, PAWN, type Piece, roleOf } from '../chess/types.js';
import { definePiece, pieceId } from './artwork.js';
import type { Frame } from './frame.js';
import { type Content, element, round, WASHES } from './svg.js';

/** Under this many pixels a square, men are drawn as cells. */
export const SMALLEST_ARTWORK = 12;
const MOST_DRAWINGS = 20_000;
const MOST_RUNS = 150_000;
/** Among cells, the kings and a few other pieces are drawn this large, so that they can be found. */
const LANDMARK_PIXELS = 24;
const MOST_LANDMARKS = 24;
const CELL_COLORS = { white: '#ffffff', black: '#141210' } as const;

interface Man {
  readonly piece: Piece;
  readonly column: number;
  readonly row: number;
}

/** The men in view that `wanted` accepts, or undefined if there are more than `limit`. */
function findMen({ board }: Board, frame: Frame, limit: number, wanted: (piece: Piece) => boolean): Man[] | undefined {
  const men: Man[] = [];
  const step = frame.flip ? -1 : 1;
  for (let row = 0; row < frame.view.height; row++) {
    for (let column = 0, square = frame.squareAt(0, row); column < frame.view.width; column++, square += step) {
      const piece = board[square];
      if (piece !== EMPTY && wanted(piece) && men.push({ piece, column, row }) > limit) return undefined;
    }
  }
  return men;
}

function drawArtwork(men: readonly Man[], unit: number, pixels: number): Content {
  const place = (index: number): number => ((index + 0.5) * unit) / pixels - 0.5;
  return [
    element('defs', {}, [...new Set(men.map(({ piece }) => piece))].map(definePiece)),
    element(
      'g',
      { transform: `scale(${pixels})` },
      men.map(({ piece, column, row }) =>
        element('use', { href: `#${pieceId(piece)}`, x: place(column), y: place(row) }),
      ),
    ),
  ];
}

/** Each side's cells as horizontal strokes, a cell standing for `block` by `block` squares; undefined if too many. */
function traceCells({ board }: Board, frame: Frame, block: number): Record<Color, string> | undefined {
  const { width, height } = frame.view;
  const step = frame.flip ? -1 : 1;
  const paths = { white: '', black: '' };
  let runs = 0;
  for (let top = 0; top < height; top += block) {
    const cells: (Color | undefined)[] = new Array(Math.ceil(width / block) + 1).fill(undefined);
    for (let row = top; row < Math.min(top + block, height); row++) {
      for (let column = 0, square = frame.squareAt(0, row); column < width; column++, square += step) {
        if (board[square] !== EMPTY) cells[Math.floor(column / block)] = colorOf(board[square]);
      }
    }
    for (let start = 0, end = 1; end < cells.length; end++) {
      const color = cells[start];
      if (cells[end] === color) continue;
      if (color) paths[color] += `M${start} ${top / block}h${end - start}`;
      if (color && ++runs > MOST_RUNS) return undefined;
      start = end;
    }
  }
  return paths;
}

function drawCells(board: Board, frame: Frame, block: number): Content {
  const paths = traceCells(board, frame, block);
  if (!paths) return drawCells(board, frame, block * 2);
  return element(
    'g',
    { transform: `scale(${round(frame.unit * block)}) translate(0 .5)`, fill: 'none' },
    COLORS.map((color) => element('path', { d: paths[color], stroke: CELL_COLORS[color] })),
  );
}

export function drawMen(board: Board, frame: Frame): Content {
  const { unit } = frame;
  const all = unit >= SMALLEST_ARTWORK && findMen(board, frame, MOST_DRAWINGS, () => true);
  if (all) return drawArtwork(all, unit, unit);
  const landmarks =
    findMen(board, frame, MOST_LANDMARKS, (piece) => roleOf(piece) !== PAWN) ??
    findMen(board, frame, MOST_LANDMARKS, (piece) => roleOf(piece) === KING);
  const discs = landmarks?.map(({ column, row }) =>
    element('circle', {
      cx: (column + 0.5) * unit,
      cy: (row + 0.5) * unit,
      r: 0.6 * LANDMARK_PIXELS,
      fill: WASHES.yellow,
    }),
  );
  return [drawCells(board, frame, Math.ceil(1 / unit)), discs, drawArtwork(landmarks ?? [], unit, LANDMARK_PIXELS)];
}
