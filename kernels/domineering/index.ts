// Domineering: canonical values of positions that fit in 64 bits, and outcomes of boards of up to 31 by 31.
import { resetForms } from './forms';
import { resizeTable } from './heap';
import { boardValue } from './regions';

export { nodeCount, placeBoard, toggleCell, winsMovingFirst } from './search';

/** Call once, before anything else. */
export function start(): void {
  resetForms();
  resizeTable(1 << 14);
}

/** The value of the cells `row * stride + column`, packed as forms.ts describes. */
export function value(cells: u64, stride: u32): i64 {
  resetForms();
  return boardValue(cells, stride);
}
