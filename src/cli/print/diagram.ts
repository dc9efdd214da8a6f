// A board for the terminal: letters and dots, or figurines on coloured squares where colour is allowed.
// A board too large for a terminal is described instead.
import { fileName, squareName } from '../../chess/squares.js';
import {
  type Board,
  COLORS,
  type Color,
  colorName,
  colorOf,
  EMPTY,
  KING,
  makePiece,
  PAWN,
  PIECE_LETTERS,
  ROLE_NAMES,
  type Role,
  roleOf,
  type Square,
} from '../../chess/types.js';
import type { Colors } from '../answer.js';

/** Backgrounds in the 256-colour palette, for a light and for a dark square. */
const BACKGROUNDS = {
  plain: [180, 137],
  green: [114, 71],
  red: [174, 167],
  blue: [110, 68],
  yellow: [179, 136],
  purple: [140, 97],
  grey: [248, 244],
} as const;
export type Tint = Exclude<keyof typeof BACKGROUNDS, 'plain'>;

interface DiagramOptions {
  /** The context's colours; plain text without them. */
  readonly colors?: Colors;
  /** A few characters to show on a square, after its man if it has one. */
  readonly labels?: ReadonlyMap<Square, string>;
  /** Shown only in colour, so say in a label or in words whatever matters. */
  readonly tints?: ReadonlyMap<Square, Tint>;
  /** Black at the bottom. */
  readonly flip?: boolean;
}

const MOST_FILES = 52;
const MOST_RANKS = 64;
const MOST_SQUARES_NAMED = 8;
/** The solid figurines serve both sides. The selector after the pawn keeps it from turning into an emoji. */
const FIGURINES = ['', '♟\ufe0e', '♞', '♝', '♜', '♛', '♚'];
const INK = { white: 231, black: 16 } as const;

function describeMen(board: Board, color: Color): string {
  const parts: string[] = [];
  for (let role = KING; role >= PAWN; role--) {
    const piece = makePiece(color, role as Role);
    const names: string[] = [];
    let count = 0;
    for (let square = board.board.indexOf(piece); square >= 0; square = board.board.indexOf(piece, square + 1)) {
      if (++count <= MOST_SQUARES_NAMED) names.push(squareName(board, square));
    }
    if (count > MOST_SQUARES_NAMED) parts.push(`${count.toLocaleString('en')} ${ROLE_NAMES[role]}s`);
    else if (count > 0) parts.push(`${ROLE_NAMES[role]}${count > 1 ? 's' : ''} on ${names.join(' ')}`);
  }
  return `${colorName(color)}: ${parts.join(', ') || 'no men'}.`;
}

function describeBoard(board: Board): string {
  const size = `A board of ${board.width}x${board.height} squares, too large for a terminal; --svg or --png draws it.`;
  return [size, ...COLORS.map((color) => describeMen(board, color))].join('\n');
}

function centre(text: string, length: number, width: number): string {
  const left = Math.floor((width - length) / 2);
  return ' '.repeat(left) + text + ' '.repeat(width - length - left);
}

/** The diagram, with ranks at the left and files below, and no newline at its end. */
export function makeDiagram(board: Board, { colors, labels, tints, flip }: DiagramOptions = {}): string {
  const { width, height } = board;
  if (width > MOST_FILES || height > MOST_RANKS) return describeBoard(board);
  const colored = colors?.isColorSupported ?? false;
  const lengthOf = (square: Square): number =>
    Math.max(1, Number(board.board[square] !== EMPTY) + (labels?.get(square)?.length ?? 0));
  const longest = Math.max(fileName(width - 1).length, ...[...(labels?.keys() ?? [])].map(lengthOf));
  const cellWidth = colored ? Math.max(3, longest + 1) : longest + 1;

  const cell = (file: number, rank: number): string => {
    const square = rank * width + file;
    const piece = board.board[square];
    const label = labels?.get(square) ?? '';
    if (!colored) return (piece === EMPTY ? label || '.' : PIECE_LETTERS[piece] + label).padStart(cellWidth);
    const background = BACKGROUNDS[tints?.get(square) ?? 'plain'][(file + rank + 1) % 2];
    const ink = piece === EMPTY ? INK.black : INK[colorOf(piece)];
    const text = FIGURINES[roleOf(piece)] + label || ' ';
    return `\x1b[48;5;${background};38;5;${ink}m${centre(text, lengthOf(square), cellWidth)}`;
  };
  const files = Array.from({ length: width }, (_, index) => (flip ? width - 1 - index : index));
  const ranks = Array.from({ length: height }, (_, index) => (flip ? index : height - 1 - index));
  const margin = String(height).length;
  const rows = ranks.map((rank) => {
    const cells = files.map((file) => cell(file, rank)).join('');
    return `${String(rank + 1).padStart(margin)} ${cells}${colored ? '\x1b[0m' : ''}`;
  });
  const names = files
    .map(fileName)
    .map((name) => (colored ? centre(name, name.length, cellWidth) : name.padStart(cellWidth)));
  return [...rows, `${' '.repeat(margin)} ${names.join('')}`.trimEnd()].join('\n');
}
