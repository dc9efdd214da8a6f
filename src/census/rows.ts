// Gathers a shard's positions by value.
import type { Count, Family } from './family.js';

/** A total order, so that the smallest position does not depend on which shard ends first. */
export function isSmaller(extent: Family['extent'], position: string, other: string): boolean {
  return (extent(position) - extent(other) || (position < other ? -1 : 0)) < 0;
}

export class Rows {
  classes = 0;
  private readonly byValue = new Map<string, [string, number, string]>();

  constructor(private readonly extent: Family['extent']) {}

  add(value: string, position: string, count = 1): void {
    const row = this.byValue.get(value);
    if (!row) {
      this.byValue.set(value, [value, count, position]);
      return;
    }
    row[1] += count;
    if (isSmaller(this.extent, position, row[2])) row[2] = position;
  }

  get count(): Count {
    return { classes: this.classes, rows: [...this.byValue.values()] };
  }
}
