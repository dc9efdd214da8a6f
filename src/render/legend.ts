// What goes under a picture: the names of its colours, and a caption.
import { type Content, element, type Hue, PALETTE, textAt, textWidth, wrapText } from './svg.js';

interface Footer {
  readonly content: Content;
  readonly height: number;
}

const LEGEND_SIZE = 12;
const CAPTION_SIZE = 15;
const LINE_HEIGHT = 21;

/** Lays both out in a column `width` wide whose top left corner is at `x`, `y`. */
export function drawFooter(
  { x, y, width }: { readonly x: number; readonly y: number; readonly width: number },
  legend: Iterable<readonly [string, Hue]>,
  caption = '',
): Footer {
  const content: Content[] = [];
  let lines = 0;
  let used = Number.POSITIVE_INFINITY;
  const middle = (): number => y + (lines - 0.5) * LINE_HEIGHT;
  for (const [name, hue] of legend) {
    const needed = textWidth(name, LEGEND_SIZE) + 2.6 * LEGEND_SIZE;
    if (used + needed > width) [used, lines] = [0, lines + 1];
    const swatch = { x: x + used, y: middle() - LEGEND_SIZE / 2, width: LEGEND_SIZE, height: LEGEND_SIZE, rx: 2 };
    content.push(
      element('rect', { ...swatch, fill: PALETTE[hue] }),
      textAt(swatch.x + 1.4 * LEGEND_SIZE, middle(), LEGEND_SIZE, name, { 'text-anchor': 'start' }),
    );
    used += needed;
  }
  for (const line of wrapText(caption, CAPTION_SIZE, width)) {
    lines++;
    content.push(textAt(x + width / 2, middle(), CAPTION_SIZE, line));
  }
  return { content, height: lines === 0 ? 0 : (lines + 0.5) * LINE_HEIGHT };
}
