// Values of regions that fit in 64 bits, worked out in the kernel and brought over. kernels/domineering/forms.ts has the layout.
import { Dyadic } from '../../values/dyadic.js';
import type { Value } from '../../values/value.js';
import type { Values } from '../../values/values.js';
import { type Grid, transposed } from './grid.js';
import type { Kernel, KernelMaker } from './kernel.js';

const FRACTION_BITS = 24;
const COUNTS_WORD = 1;
const OPTIONS_WORD = 6;

export class KernelValues {
  private kernel: Kernel | undefined;
  private bytes = 0;
  /** By shape, then by the number added to it. */
  private readonly brought = new Map<number, Map<number, Value>>();

  constructor(
    private readonly values: Values,
    private readonly makeKernel: KernelMaker,
  ) {}

  /** The value of a cropped grid, or undefined if it does not fit. */
  value(grid: Grid): Value | undefined {
    const { height, width, free } = grid;
    if (height * width + Math.min(height, width) - 1 > 64 || Math.max(height, width) > 62) return undefined;
    if (height > width) return this.values.negate(this.value(transposed(grid)) as Value);
    this.kernel ??= this.makeKernel((bytes) => this.poll(bytes));
    const cells = free.reduce((bits, cell) => bits | (1n << BigInt(cell + Math.floor(cell / width))), 0n);
    const packed = this.kernel.value(cells, width + 1);
    return this.bring(new Int32Array(this.kernel.memory.buffer), Number(packed & 0xffffffffn), Number(packed >> 32n));
  }

  private poll(bytes: number): void {
    this.values.poll(Math.max(0, bytes - this.bytes));
    this.values.step(Math.max(0, bytes - this.bytes));
    this.bytes = Math.max(bytes, this.bytes);
  }

  private bring(words: Int32Array, shape: number, units: number): Value {
    const shifts = this.brought.get(shape) ?? new Map<number, Value>();
    let value = shifts.get(units);
    if (value) return value;
    if (shape === 0) value = this.values.number(Dyadic.of(units, FRACTION_BITS));
    else {
      const at = shape >>> 2;
      const [lefts, rights] = [words[at + COUNTS_WORD] & 0xffff, words[at + COUNTS_WORD] >>> 16];
      const options: Value[] = [];
      for (let word = at + OPTIONS_WORD; options.length < lefts + rights; word += 2) {
        options.push(this.bring(words, words[word] >>> 0, words[word + 1] + units));
      }
      value = this.values.canonical(options.slice(0, lefts), options.slice(lefts));
    }
    this.brought.set(shape, shifts.set(units, value));
    return value;
  }
}
