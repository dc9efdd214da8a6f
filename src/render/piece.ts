// One chessman as a picture of its own, for boards that are drawn elsewhere.
import type { Piece } from '../chess/types.js';
import { definePiece } from './artwork.js';
import { element } from './svg.js';

/** The SVG of a man on a clear ground, `pixels` wide and high. */
export function renderPiece(piece: Piece, pixels = 100): string {
  const attributes = { xmlns: 'http://www.w3.org/2000/svg', width: pixels, height: pixels, viewBox: '0 0 1 1' };
  return element('svg', attributes, definePiece(piece)).markup;
}
