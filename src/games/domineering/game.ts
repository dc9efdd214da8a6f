// Domineering as a ruleset. Regions that fit the kernel go there; wider ones are searched here until they do.
import { Game, type Ruleset } from '../../values/ruleset.js';
import type { Values } from '../../values/values.js';
import { bumpsToSquid } from '../squid/bumps.js';
import { squidValue } from '../squid/game.js';
import { cropped, dominoes, type Grid, place, regions } from './grid.js';
import { loadKernelMaker } from './kernel.js';
import { KernelValues } from './kernel-values.js';

/** The rules alone: the kernel's plain twin. */
export const PLAIN_RULES: Ruleset<Grid> = {
  *left(grid) {
    for (const domino of dominoes(grid, 'left')) yield place(grid, domino);
  },
  *right(grid) {
    for (const domino of dominoes(grid, 'right')) yield place(grid, domino);
  },
  split: (grid) => regions(grid).map(cropped),
  key: ({ width, free }) => `${width}:${free}`,
};

/** The game of Domineering, whose values belong to `values`. */
export async function domineering(values: Values): Promise<Game<Grid>> {
  const kernel = new KernelValues(values, await loadKernelMaker());
  return new Game(values, {
    ...PLAIN_RULES,
    shortcut(region) {
      const { height, width, free } = region;
      if (height === 1 || width === 1) return values.number(Math.floor(height / 2) - Math.floor(width / 2));
      // Each step on a large region takes long, so the meter is read at every one.
      values.poll(64 * free.length);
      const graph = bumpsToSquid(region);
      return graph ? squidValue(values, graph) : kernel.value(region);
    },
  });
}
