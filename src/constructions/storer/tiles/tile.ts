// A king-hunt tile: a rectangle of squares, tilted by 45 degrees, with wires leaving from the middle of some sides.
// Coordinates are from the tile's centre, where the lines of its wires meet; y grows towards Black's side.
import type { Color } from '../../../chess/types.js';
import { type Man, type Point, parseDiagram } from '../../gadgets/gadget.js';
import type { Kind } from '../drawing.js';

/** In the order of a drawing's sides: its right is south-east on the board, and its down south-west. */
export const PORTS = ['SE', 'SW', 'NW', 'NE'] as const;
export type Port = (typeof PORTS)[number];

export const HEADINGS: Record<Port, Point> = { SE: [1, -1], SW: [-1, -1], NW: [-1, 1], NE: [1, 1] };
const MIRRORED: Record<Port, Port> = { SE: 'SW', SW: 'SE', NW: 'NE', NE: 'NW' };

export interface Design {
  readonly kind: Kind;
  readonly owner?: Color;
  readonly ins: readonly Port[];
  readonly outs: readonly Port[];
  /** The lower left square of the diagram. */
  readonly corner: Point;
  /** A space is a square that the tile does not own. */
  readonly diagram: string;
}

export interface Tile extends Pick<Design, 'kind' | 'owner' | 'ins' | 'outs'> {
  readonly name: string;
  readonly men: readonly Man[];
  /** The last diagonal that the tile owns on each side; a step along a wire passes two. */
  readonly reach: Record<Port, number>;
}

export function facing(port: Port): Port {
  return PORTS[PORTS.indexOf(port) ^ 2];
}

/** How many diagonals from the centre a square lies, towards a port. */
export function along(port: Port, [x, y]: Point | Man): number {
  return HEADINGS[port][0] * x + HEADINGS[port][1] * y;
}

export function tileName({ kind, owner, ins, outs }: Pick<Design, 'kind' | 'owner' | 'ins' | 'outs'>): string {
  const ports = [ins, outs].map((list) => list.toSorted().join('+').toLowerCase());
  return [owner, kind, ports[0], ports[0] && ports[1] && 'to', ports[1]].filter(Boolean).join('-');
}

/** The tile of a design, and its mirror image. Pawns forbid any other symmetry. */
export function tilesOf({ kind, owner, ins, outs, corner, diagram }: Design): Tile[] {
  const rows = diagram.split('\n').slice(1);
  const owned = parseDiagram(
    rows.map((row) => row.replace(/\S/g, '#')),
    corner,
  );
  return [false, true].map((mirrored) => {
    const turn = (port: Port): Port => (mirrored ? MIRRORED[port] : port);
    const shape = { kind, owner, ins: ins.map(turn), outs: outs.map(turn) };
    const reach = PORTS.map((port) => [turn(port), Math.max(...owned.map((square) => along(port, square)))]);
    const men = parseDiagram(rows, corner).map(([x, y, letter]): Man => [mirrored ? 0 - x : x, y, letter]);
    return { ...shape, name: tileName(shape), men, reach: Object.fromEntries(reach) };
  });
}

/**
 * A wire is an empty diagonal with these pawns above and below each of its squares. The upper white pawn steps up
 * with check, the king must move on, and the checker then covers the square behind it.
 */
const WIRE: readonly (readonly [above: number, letter: string])[] = [
  [2, 'p'],
  [1, 'p'],
  [-1, 'p'],
  [-3, 'P'],
  [-4, 'P'],
];
/** The diagonals that play on a wire looks at, above and below it. */
export const WIRE_REACH = { above: 3, below: 4 };

/** Calls `place` for the men of the wire from the origin towards a port, between two diagonals inclusive. */
export function layWire(
  port: Port,
  first: number,
  last: number,
  place: (x: number, y: number, letter: string) => void,
): void {
  const [dx, dy] = HEADINGS[port];
  for (const [above, letter] of WIRE) {
    for (let step = Math.ceil((first - dy * above) / 2); 2 * step + dy * above <= last; step++) {
      place(dx * step, dy * step + above, letter);
    }
  }
}
