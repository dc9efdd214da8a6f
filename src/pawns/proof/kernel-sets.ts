// Sets in the SIMD kernel (kernels/slices), for boards within 8x8. A handle is an address in its memory.
import { MEGABYTE } from '../../base/bytes.js';
import { loadKernel, reserve } from '../../base/kernel.js';
import type { Size, Square } from '../../chess/types.js';
import type { SetOperations, SetStore } from './sets.js';

interface Kernel extends SetOperations {
  readonly memory: WebAssembly.Memory;
  start(width: number, height: number): number;
}

const SET_BYTES = 512;
const MASK_BYTES = 16;
const GROWTH = 1.25;

export function fitsKernel({ width, height }: Size): boolean {
  return width <= 8 && height <= 8;
}

export async function createKernelSets(size: Size): Promise<SetStore> {
  const kernel = await loadKernel<Kernel>('slices');
  let top = kernel.start(size.width, size.height);
  let end = 0;
  let nextMask = 0;
  let masksEnd = 0;

  function createSet(): number {
    top += SET_BYTES;
    if (top > end) {
      end = Math.ceil(top * GROWTH) + MEGABYTE;
      reserve(kernel.memory, end);
    }
    return top - SET_BYTES;
  }

  function createPawnMask(squares: readonly Square[], attacked: readonly Square[]): number {
    if (nextMask === masksEnd) {
      nextMask = createSet();
      masksEnd = nextMask + SET_BYTES;
    }
    for (const square of squares) kernel.add(nextMask, 0, square);
    for (const square of attacked) kernel.add(nextMask, 1, square);
    nextMask += MASK_BYTES;
    return nextMask - MASK_BYTES;
  }

  // A plain copy has fast properties, which the exports object lacks.
  return { operations: { ...kernel }, size, stride: 8, setBytes: SET_BYTES, createSet, createPawnMask };
}
