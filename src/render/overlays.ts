// What is drawn on single squares and between them: tints, rings, labels and arrows.
import { type Board, EMPTY, type Square } from '../chess/types.js';
import type { Frame } from './frame.js';
import { type Content, element, type Hue, INK, PALETTE, PAPER, round, textAt, textWidth, WASHES } from './svg.js';

/** A `Move` is one. */
export interface Arrow {
  readonly from: Square;
  readonly to: Square;
  /** Green by default. */
  readonly color?: Hue;
}

/** Rings and arrows keep the size that they have on squares of this many pixels, however small the squares get. */
const LEAST_SCALE = 24;

export function drawTint(frame: Frame, square: Square, hue: Hue): Content {
  return element('rect', { ...frame.boxOfSquare(square), fill: WASHES[hue], 'fill-opacity': 0.62 });
}

export function drawRing(frame: Frame, square: Square, hue: Hue): Content {
  const { x, y } = frame.centreOf(square);
  const scale = Math.max(frame.unit, LEAST_SCALE);
  const pen = { fill: 'none', stroke: PALETTE[hue], 'stroke-width': 0.07 * scale, opacity: 0.85 };
  return element('circle', { cx: x, cy: y, r: 0.45 * scale, ...pen });
}

/** In the middle of an empty square, and as a badge in the corner of an occupied one. */
export function drawLabel({ board }: Board, frame: Frame, square: Square, text: string): Content {
  const { x, y } = frame.centreOf(square);
  const scale = Math.max(frame.unit, LEAST_SCALE);
  const empty = board[square] === EMPTY;
  const size = Math.min((empty ? 0.4 : 0.24) * scale, (0.8 * scale) / textWidth(text, 1));
  if (empty) return textAt(x, y, size, text, { 'font-weight': 'bold' });
  const [width, height] = [Math.max(1.3 * size, textWidth(text, size) + 0.5 * size), 1.3 * size];
  const corner = { x: x + scale / 2 - width - 1, y: y - scale / 2 + 1 };
  return [
    element('rect', { ...corner, width, height, rx: height / 2, fill: PAPER, stroke: INK }),
    textAt(corner.x + width / 2, corner.y + height / 2, size, text),
  ];
}

export function drawArrow(frame: Frame, { from, to, color = 'green' }: Arrow): Content {
  if (from === to) return drawRing(frame, from, color);
  const [start, end] = [frame.centreOf(from), frame.centreOf(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const scale = Math.min(Math.max(frame.unit, LEAST_SCALE), Math.max(length, LEAST_SCALE / 2));
  const [tail, neck, shaft, barb] = [0.24 * scale, length - 0.42 * scale, 0.08 * scale, 0.26 * scale].map(round);
  const d = `M${tail} ${-shaft}H${neck}V${-barb}L${round(length)} 0L${neck} ${barb}V${shaft}H${tail}z`;
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const transform = `translate(${round(start.x)} ${round(start.y)}) rotate(${round(angle)})`;
  return element('path', { d, transform, fill: PALETTE[color], 'fill-opacity': 0.78 });
}
