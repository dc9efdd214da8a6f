// Packs tiles one by one. Junctions on one straight wire must stay in line, and nothing else need: each such line
// slides towards one side until a tile or a wire of it meets what is there already, along each axis in turn.
import type { Drawing } from './drawing.js';
import { PORTS, type Tile, WIRE_REACH } from './tiles/tile.js';

/** Where the centres are, in diagonals towards the south-east and towards the south-west. All are even. */
export type Places = readonly [Int32Array, Int32Array];

/** Something that slides: how far it reaches back and on, and the diagonals that it covers across. */
interface Body {
  readonly back: number;
  readonly on: number;
  readonly first: number;
  readonly last: number;
}

/** Sliding along one axis frees room along the other, but further passes gain next to nothing. */
const PASSES = [0, 1, 0, 1, 0];

/** The junctions of each straight wire that runs across `axis`, in the order in which they stand. */
function linesAcross(drawing: Drawing, places: Places, axis: number): number[][] {
  const next = new Int32Array(drawing.length).fill(-1);
  const follows = new Uint8Array(drawing.length);
  for (const [from, { outs }] of drawing.entries()) {
    for (const { side, to } of outs) {
      if (side % 2 === axis) continue;
      const [earlier, later] = side < 2 ? [from, to] : [to, from];
      next[earlier] = later;
      follows[later] = 1;
    }
  }
  const lines: number[][] = [];
  for (const first of drawing.keys()) {
    if (follows[first]) continue;
    lines.push([]);
    for (let junction = first; junction >= 0; junction = next[junction]) lines[lines.length - 1].push(junction);
  }
  return lines.sort((a, b) => places[axis][a[0]] - places[axis][b[0]]);
}

function slide(drawing: Drawing, tiles: readonly Tile[], places: Places, axis: number, pitch: number): void {
  const across = places[1 - axis];
  /** For each diagonal across, the first free one along. */
  const skyline = new Int32Array(across.reduce((most, place) => Math.max(most, place), 0) + pitch);
  for (const line of linesAcross(drawing, places, axis)) {
    const bodies = line.map((junction): Body => {
      const reach = (side: number): number => tiles[junction].reach[PORTS[side]];
      const centre = across[junction];
      return {
        back: reach(axis + 2),
        on: reach(axis),
        first: centre - reach(3 - axis),
        last: centre + reach(1 - axis),
      };
    });
    const wire = { first: across[line[0]], last: across[line[line.length - 1]] };
    bodies.push({ ...wire, back: WIRE_REACH.above, on: WIRE_REACH.below });
    let place = 0;
    for (const { back, first, last } of bodies) {
      for (let at = first; at <= last; at++) place = Math.max(place, skyline[at] + back);
    }
    place += place % 2;
    for (const { on, first, last } of bodies) {
      for (let at = first; at <= last; at++) skyline[at] = Math.max(skyline[at], place + on + 1);
    }
    for (const junction of line) places[axis][junction] = place;
  }
}

/** Places for the tiles of a drawing's junctions, such that no two tiles or wires share a square. */
export function pack(drawing: Drawing, tiles: readonly Tile[]): Places {
  const pitch = 2 + 2 * Math.max(...[...new Set(tiles)].flatMap(({ reach }) => Object.values(reach)));
  const spread = (axis: number): Int32Array => Int32Array.from(drawing, ({ at }) => (at[axis] + 1) * pitch);
  const places = [spread(0), spread(1)] as const;
  for (const axis of PASSES) slide(drawing, tiles, places, axis, pitch);
  return places;
}
