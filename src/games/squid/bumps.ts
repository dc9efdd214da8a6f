// The translation between Domineering's bump shapes and SQUID. A bump is a cell with one free neighbour. With its
// bump, a cell is a vertex: blue if the two make a vertical domino, red if a horizontal one. A cell without is green.
import { ZugzwangError } from '../../base/errors.js';
import { checkGridSize, type Grid, neighboursOf } from '../domineering/grid.js';
import { adjacency, asChain, type Chain, chainEdges, components, type SquidGraph } from './graph.js';

/** Whether two colours may touch vertically, and horizontally: SQUID must give the pair to the same player. */
const FITS = { vertical: /RR|RG|GR/, horizontal: /BB|BG|GB/ };

/** The SQUID position with the same moves as a grid, if the grid is a bump shape. */
export function bumpsToSquid(grid: Grid): SquidGraph | undefined {
  const free = new Set(grid.free);
  const near = (cell: number): number[] => neighboursOf(grid, cell).filter((other) => free.has(other));
  const isVertical = (a: number, b: number): boolean => Math.abs(a - b) === grid.width;
  const colorOf = new Map<number, string>();
  const bumps = new Set<number>();
  for (const cell of grid.free) {
    const [stem, second] = near(cell);
    if (stem === undefined || second !== undefined || colorOf.has(cell)) continue;
    // A second bump on one cell stays a green vertex, and is judged with the edges below.
    if (colorOf.has(stem)) continue;
    const across = near(stem).some((other) => other !== cell && isVertical(other, stem) === isVertical(cell, stem));
    if (across) continue;
    colorOf.set(stem, isVertical(cell, stem) ? 'B' : 'R');
    bumps.add(cell);
  }
  const cells = grid.free.filter((cell) => !bumps.has(cell));
  const vertexOf = new Map(cells.map((cell, vertex) => [cell, vertex]));
  const colors = cells.map((cell) => colorOf.get(cell) ?? 'G').join('');
  const edges: [number, number][] = [];
  for (const [a, cell] of cells.entries()) {
    for (const other of near(cell)) {
      const b = vertexOf.get(other);
      if (b === undefined || b < a) continue;
      if (!FITS[isVertical(cell, other) ? 'vertical' : 'horizontal'].test(colors[a] + colors[b])) return undefined;
      edges.push([a, b]);
    }
  }
  return { colors, edges };
}

function checkRing(height: number, width: number): void {
  if ([height, width].every((side) => Number.isInteger(side) && side >= 5 && side % 2 === 1)) return;
  const message = `A ring's sides are odd and at least 5, or its bumps collide; ${height} by ${width} is not.`;
  throw new ZugzwangError('bad-ring', message);
}

/** The paper's ring, as a cycle with green corners, blue horizontal sides and red vertical ones. */
export function ringGraph(height: number, width: number): SquidGraph {
  checkRing(height, width);
  const word = `G${'B'.repeat(width - 2)}G${'R'.repeat(height - 2)}`.repeat(2);
  return { colors: word, edges: chainEdges({ word, closed: true }) };
}

type Point = readonly [row: number, column: number];

function gridOf(points: readonly Point[]): Grid {
  const [top, left] = [0, 1].map((axis) => points.reduce((least, point) => Math.min(least, point[axis]), 0));
  const [bottom, right] = [0, 1].map((axis) => points.reduce((most, point) => Math.max(most, point[axis]), 0));
  const [height, width] = [bottom - top + 1, right - left + 1];
  checkGridSize(height, width);
  const cells = new Set(points.map(([row, column]) => (row - top) * width + column - left));
  return { height, width, free: [...cells].sort((a, b) => a - b) };
}

/**
 * Lays a chain out from the origin: blue runs horizontally and red vertically, with bumps on alternate sides. The bumps
 * next to a corner must be on its outside, which fixes the way that it turns. `flank` is 1 for the left hand.
 */
function layOut(word: string): Point[] {
  const points: Point[] = [];
  let [row, column] = [0, 0];
  let [down, right] = /^G*R/.test(word) ? [1, 0] : [0, 1];
  let flank = 1;
  for (const [index, color] of [...word].entries()) {
    points.push([row, column]);
    if (color !== 'G') {
      points.push([row - flank * right, column + flank * down]);
      flank = -flank;
    } else if (index > 0 && word[index + 1] !== word[index - 1]) {
      const turn = -flank;
      [down, right, flank] = [turn * right, -turn * down, turn];
    }
    [row, column] = [row + down, column + right];
  }
  return points;
}

/** A bump shape with the same moves as a graph, if it is one path or cycle that this layout fits. */
export function squidToBumps(graph: SquidGraph): Grid | undefined {
  const near = adjacency(graph);
  const [part, another] = components(near, near.keys());
  const chain = part && !another ? asChain(graph.colors, near, part) : undefined;
  if (!chain) return undefined;
  const corner = chain.closed ? Math.max(0, chain.word.indexOf('G')) : 0;
  const word = chain.word.slice(corner) + chain.word.slice(0, corner);
  const points = layOut(word);
  const grid = gridOf(points);
  return grid.free.length === points.length && isSameChain(bumpsToSquid(grid), chain) ? grid : undefined;
}

function isSameChain(graph: SquidGraph | undefined, { word, closed }: Chain): boolean {
  if (graph?.colors.length !== word.length) return false;
  const near = adjacency(graph);
  const found = asChain(graph.colors, near, [...near.keys()]);
  if (found?.closed !== closed || found.word.length !== word.length) return false;
  const readings = closed ? word + word : word;
  return readings.includes(found.word) || readings.includes([...found.word].reverse().join(''));
}
