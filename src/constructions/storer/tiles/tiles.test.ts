import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { checkGadget } from '../../gadgets/check.js';
import { openingPosition, placeMen, squareIn } from '../../gadgets/gadget.js';
import { Hunt } from '../hunt.js';
import { KING_HUNT_GADGETS, TILES } from './catalogue.js';
import { tileGadget } from './contracts.js';
import { along, HEADINGS, layWire, PORTS, WIRE_REACH } from './tile.js';

/** A clause under checks and answers alone, which the corner makes equal to the real rules, and much quicker. */
function holdsInHunt(frame, position, clause, mayStand = () => true) {
  const hunt = new Hunt(position);
  const isAt = ({ men }) => hunt.whiteToMove && hunt.king === squareIn(frame, men[0]);
  const follows = (next) => {
    const board = position.board.slice();
    placeMen(board, frame, next.place);
    return holdsInHunt(frame, { ...position, board }, next, mayStand);
  };
  const holds = () => {
    const goal = clause.reach.find(isAt);
    if (goal) return goal.next.every(follows);
    if (clause.avoid.some(isAt) || !hunt.inBounds() || !mayStand(hunt.king)) return false;
    const ours = hunt.whiteToMove === (clause.side === 'white');
    for (let code = 0, options = hunt.options(); options >> code; code++) {
      if (!((options >> code) & 1)) continue;
      hunt.make(code);
      const kept = holds();
      hunt.unwind(hunt.depth - 1);
      if (kept === ours) return ours;
    }
    return !ours;
  };
  return holds();
}

const playsRight = (gadget) =>
  gadget.contract.every((clause) => holdsInHunt(gadget.frame, openingPosition(gadget, clause), clause));

test('every tile keeps its contract against every legal move', () => {
  const gadgets = KING_HUNT_GADGETS.gadgets();
  expect(gadgets.every(playsRight)).toBe(true);
  // Tiles come next to their mirror images.
  const broken = gadgets
    .filter((_, index) => index % 2 === 1)
    .map((gadget) => ({ name: gadget.name, ...checkGadget(gadget) }));
  expect(broken.filter(({ holds }) => !holds)).toEqual([]);
});

test('no contract rests on a square that another tile may own', () => {
  const keepsWithin = (tile) => {
    const gadget = tileGadget(tile);
    const { left, bottom, width } = gadget.frame;
    const ports = [...tile.ins, ...tile.outs];
    const isOnWire = (port, [x, y]) => {
      const above = y - HEADINGS[port][0] * HEADINGS[port][1] * x;
      return along(port, [x, y]) > 0 && above <= WIRE_REACH.above && -above <= WIRE_REACH.below;
    };
    const owns = (square) =>
      PORTS.every((port) => along(port, square) <= tile.reach[port]) || ports.some((port) => isOnWire(port, square));
    const mayStand = (king) =>
      [-2, 2].every((x) =>
        [-2, 1].every((y) => owns([left + (king % width) + x, bottom + Math.floor(king / width) + y])),
      );
    return gadget.contract.every((clause) =>
      holdsInHunt(gadget.frame, openingPosition(gadget, clause), clause, mayStand),
    );
  };
  expect(TILES.filter((tile) => !keepsWithin(tile)).map(({ name }) => name)).toEqual([]);
});

test('every tile plays right next to every neighbour that fits', () => {
  const pairs = [...KING_HUNT_GADGETS.neighbours()];
  expect(pairs.length).toBeGreaterThan(300);
  expect(pairs.filter((pair) => !playsRight(pair)).map(({ name }) => name)).toEqual([]);
  for (const pair of pairs.filter((_, index) => index % 499 === 9)) expect(checkGadget(pair).breach).toBeNull();
});

test('without any one of its own pawns a fork breaks its contract', () => {
  const tile = TILES.find(({ name }) => name === 'white-fork-nw-to-ne+sw');
  // The last steps before a port must be plain wire, whether or not this tile's play needs every pawn of them.
  const wire = new Set();
  for (const port of [...tile.ins, ...tile.outs])
    layWire(port, tile.reach[port] - 3, tile.reach[port], (x, y) => wire.add(`${x},${y}`));
  const without = (man) => tileGadget({ ...tile, men: tile.men.filter((other) => other !== man) });
  const own = tile.men.filter(([x, y]) => !wire.has(`${x},${y}`));
  expect(own.filter((man) => playsRight(without(man)))).toEqual([]);
  expect(checkGadget(without(own.find((man) => along('NW', man) === 0))).breach.line.length).toBeGreaterThan(0);
});

test('no man of any tile has changed', () => {
  // A pawn that no play looks at breaks no contract, yet it changes every compiled board.
  const digest = createHash('sha256').update(JSON.stringify(TILES)).digest('hex').slice(0, 16);
  expect(digest).toMatchInlineSnapshot(`"d6b29fda6bb268a4"`);
});
