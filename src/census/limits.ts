import { ZugzwangError } from '../base/errors.js';

/** The largest questions. Each but `men` and `ranks` is where a size has some billions of positions. */
export const MOST = { cells: 20, vertices: 20, ranks: 32, arrangements: 2 ** 32, men: 6 } as const;

export function checkRange(name: string, value: number, least: number, most: number, where = ''): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  const message = `This census takes from ${least} to ${most} ${name}${where}, not ${value}.`;
  throw new ZugzwangError('census-size', message, { path: name });
}
