// Every tile, found by the shape of a junction, and as a set of gadgets.
import type { GadgetSet } from '../../gadgets/gadget.js';
import type { Kind, Role, Side } from '../drawing.js';
import { BLACK_FORKS } from './black-forks.js';
import { BLACK_JOINS } from './black-joins.js';
import { pairGadget, tileGadget } from './contracts.js';
import { PASSAGES } from './passages.js';
import { facing, PORTS, type Tile, tileName, tilesOf } from './tile.js';
import { WHITE_FORKS } from './white-forks.js';
import { WHITE_JOINS } from './white-joins.js';

const BY_NAME: ReadonlyMap<string, Tile> = new Map(
  [...PASSAGES, ...BLACK_FORKS, ...WHITE_FORKS, ...BLACK_JOINS, ...WHITE_JOINS]
    .flatMap((design) => tilesOf(design).toReversed())
    .map((tile) => [tile.name, tile]),
);

export const TILES: readonly Tile[] = [...BY_NAME.values()];

/** The tile for a junction with wires on these sides, if there is one. */
export function findTile(kind: Kind, { owner }: Role, ins: readonly Side[], outs: readonly Side[]): Tile | undefined {
  return BY_NAME.get(
    tileName({ kind, owner, ins: ins.map((side) => PORTS[side]), outs: outs.map((side) => PORTS[side]) }),
  );
}

/** The tiles that formulas and geography games are compiled to, with their contracts. */
export const KING_HUNT_GADGETS: GadgetSet = {
  summary:
    "the tiles of `reduce --to chess` for formulas and geography. They are ours, not Storer's. White's king is shut " +
    'in, so White must check at every move, and drives the black king along wires of pawns.',
  gadgets: () => TILES.map(tileGadget),
  *neighbours(name) {
    for (const first of TILES) {
      for (const port of first.outs) {
        for (const second of TILES.filter(({ ins }) => ins.includes(facing(port)))) {
          if (name === undefined || name === first.name || name === second.name) yield pairGadget(first, port, second);
        }
      }
    }
  },
};
