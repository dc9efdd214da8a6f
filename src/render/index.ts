export { type BoardOptions, renderBoard } from './board.js';
export type { Rectangle } from './frame.js';
export type { Arrow } from './overlays.js';
export type { Region } from './regions.js';
export type { Hue } from './svg.js';
