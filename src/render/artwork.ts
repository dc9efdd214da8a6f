// The chessmen: a Staunton set drawn for this package, each man in a box of 100 by 100.
import { colorOf, PIECE_LETTERS, type Piece, ROLE_NAMES, roleOf } from '../chess/types.js';
import { element, type Markup } from './svg.js';

interface Drawing {
  /** Filled and outlined, from the back to the front. */
  readonly shapes: readonly string[];
  /** Lines on top, dark on a white man and light on a black one. */
  readonly details?: string;
  /** Lines that only a black man needs, where its outlines do not show against its body. */
  readonly seams: string;
}

function ball(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;
}

/** A centred bar with round ends. */
function collar(top: number, width: number, height: number): string {
  const end = `a${height / 2} ${height / 2} 0 0 1 0`;
  return `M${50 - width / 2} ${top}h${width}${end} ${height}h${-width}${end} ${-height}z`;
}

function foot(width: number): string {
  return `M${50 - width / 2} 88v-3q0-8 9-8h${width - 18}q9 0 9 8v3z`;
}

const DRAWINGS: Readonly<Record<string, Drawing>> = {
  pawn: {
    shapes: ['M43 49c0 12-4 21-12 29h38c-8-8-12-17-12-29z', ball(50, 31, 12), collar(42, 24, 7.5), foot(52)],
    seams: 'M35 77h30',
  },
  knight: {
    shapes: [
      'M31 78c-1-15 14-19 17-33-4 4-9 5-14 7-3 2-4 7-8 8-5 1-13-3-13-9 0-4 6-9 9-16 2-5 5-9 10-13l-1-11 10 7 6-8 4 9c22 2 31 27 24 59z',
      foot(60),
    ],
    details: 'M31.5 33.5l3-2.5M19.5 50.5l.5-.7M55 27c12 5 17 21 14 42',
    seams: 'M33 77h38',
  },
  bishop: {
    shapes: [
      'M42 66q-1 7-8 12h32q-7-5-8-12z',
      'M50 18c-10 8-19 18-19 29 0 7 4 12 9 15h20c5-3 9-8 9-15 0-11-9-21-19-29z',
      ball(50, 14, 4.5),
      collar(61, 26, 7),
      foot(58),
    ],
    details: 'M57.5 32L49 46',
    seams: 'M41 61h18M35 77h30',
  },
  rook: {
    shapes: [
      'M35 38l-3 33h36l-3-33z',
      'M26 15h11v8h7.5v-8h11v8H63v-8h11v17l-9 7H35l-9-7z',
      collar(70, 40, 7),
      foot(60),
    ],
    details: 'M31 32h38',
    seams: 'M38 39.5h24M35 70h30M31 77h38',
  },
  queen: {
    shapes: [
      'M30 69L14 31l19 21-2-32 13 29 6-34 6 34 13-29-2 32 19-21-16 38z',
      [ball(13, 28, 4.5), ball(30.5, 18, 4.5), ball(50, 13, 4.5), ball(69.5, 18, 4.5), ball(87, 28, 4.5)].join(''),
      collar(69, 42, 8),
      foot(64),
    ],
    details: 'M33 62q17-5 34 0',
    seams: 'M32 69.5h36M30 77h40',
  },
  king: {
    shapes: [
      'M46.5 7h7v7h7v7h-7v12h-7V21h-7v-7h7z',
      'M50 29c-7 0-10 6-9 12l9 20 9-20c1-6-2-12-9-12z',
      'M30 69c-3-8-16-13-16-25 0-8 6-12 13-12 11 0 20 10 23 22 3-12 12-22 23-22 7 0 13 4 13 12 0 12-13 17-16 25z',
      collar(69, 42, 8),
      foot(64),
    ],
    details: 'M50 55v8',
    seams: 'M32 69.5h36M30 77h40M50 55c-4-9-12-17-22-17M50 55c4-9 12-17 22-17',
  },
};

const OUTLINE = '#141210';

/** Differs by more than case between the sides, since a page in quirks mode matches ids without it. */
export function pieceId(piece: Piece): string {
  return `man-${colorOf(piece)[0]}${PIECE_LETTERS[roleOf(piece)]}`;
}

/** The drawing of a man in a box of 1 by 1, for `<defs>`. */
export function definePiece(piece: Piece): Markup {
  const { shapes, details = '', seams } = DRAWINGS[ROLE_NAMES[roleOf(piece)]];
  const white = colorOf(piece) === 'white';
  const lines = white ? details : details + seams;
  const pen = { stroke: OUTLINE, 'stroke-width': 3.2, 'stroke-linejoin': 'round', 'stroke-linecap': 'round' };
  return element(
    'g',
    { id: pieceId(piece), transform: 'scale(.01)', fill: white ? '#ffffff' : '#262421', ...pen },
    shapes.map((d) => element('path', { d })),
    lines !== '' &&
      element('path', { d: lines, fill: 'none', ...(!white && { stroke: '#e4e0da', 'stroke-width': 2.4 }) }),
  );
}
