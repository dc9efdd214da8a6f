// Reads the flags that draw on a board: `--arrow e2e4:red`, `--mark d5`, `--region a2-c7=text`, `--crop a1-z40`.
import { quote, ZugzwangError } from '../base/errors.js';
import { parseMove } from '../chess/san.js';
import { fromSetup, type Setup } from '../chess/setup.js';
import { fileOf, parseSquare, rankOf } from '../chess/squares.js';
import type { Size, Square } from '../chess/types.js';
import { parseUci } from '../chess/uci.js';
import type { Arrow, BoardOptions, Rectangle, Region } from '../render/index.js';
import { HUES, type Hue } from '../render/svg.js';

export interface AnnotationFlags {
  readonly arrow?: readonly string[];
  readonly mark?: readonly string[];
  readonly region?: readonly string[];
  readonly crop?: string;
}

interface Annotation {
  readonly place: string;
  readonly color?: Hue;
  readonly label?: string;
}

function refuse(flag: string, cause: string): never {
  throw new ZugzwangError('usage', `In ${flag}, ${cause}.`, { path: flag });
}

/** `PLACE[,PLACE...][:COLOUR][=LABEL]`, with an annotation for each place. */
function splitAnnotations(flag: string, texts: readonly string[] = []): Annotation[] {
  return texts.flatMap((text) => {
    const [, places, name, label] = /^([^:=]*)(?::([^=]*))?(?:=(.*))?$/s.exec(text) as RegExpExecArray;
    const color = HUES.find((hue) => hue === name?.trim().toLowerCase().replace('gray', 'grey'));
    if (name !== undefined && !color) refuse(flag, `${quote(name)} is none of the colours ${HUES.join(', ')}`);
    return places.split(',').map((place) => ({ place: place.trim(), color, label }));
  });
}

function readSquare(size: Size, flag: string, name: string): Square {
  const board = `${size.width}x${size.height} board`;
  return parseSquare(size, name.toLowerCase()) ?? refuse(flag, `${quote(name)} is not a square of this ${board}`);
}

function readRectangle(size: Size, flag: string, text: string): Rectangle {
  const names = text.split(/[-:]/);
  if (names.length > 2) refuse(flag, `${quote(text)} is not two corners such as a2-c7`);
  const corners = names.map((name) => readSquare(size, flag, name));
  const [files, ranks] = [fileOf, rankOf].map((lineOf) => corners.map((corner) => lineOf(size, corner)));
  const [file, rank] = [Math.min(...files), Math.min(...ranks)];
  return { file, rank, width: Math.max(...files) - file + 1, height: Math.max(...ranks) - rank + 1 };
}

/** Any two squares make an arrow; a move in SAN has to be legal. */
function readArrow(setup: Setup, { place, color }: Annotation): Arrow {
  const squares = parseUci(setup, place.replace('-', ''));
  if (squares) return { ...squares, color };
  try {
    return { ...parseMove(fromSetup(setup), place), color };
  } catch (error) {
    if (!(error instanceof ZugzwangError)) throw error;
    return refuse('--arrow', `${quote(place)} is neither two squares of the board nor one legal move`);
  }
}

export function readAnnotations(setup: Setup, flags: AnnotationFlags): BoardOptions {
  const [marks, tints, labels] = [new Map<Square, Hue>(), new Map<Square, Hue>(), new Map<Square, string>()];
  for (const { place, color, label } of splitAnnotations('--mark', flags.mark)) {
    const square = readSquare(setup, '--mark', place);
    if (!label) marks.set(square, color ?? 'green');
    else labels.set(square, label);
    if (label && color) tints.set(square, color);
  }
  const regions = splitAnnotations('--region', flags.region).map(
    ({ place, color, label }): Region => ({ ...readRectangle(setup, '--region', place), color, label }),
  );
  const arrows = splitAnnotations('--arrow', flags.arrow).map((annotation) => readArrow(setup, annotation));
  const crop = flags.crop === undefined ? undefined : readRectangle(setup, '--crop', flags.crop);
  return { marks, tints, labels, regions, arrows, crop };
}
