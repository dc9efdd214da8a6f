// A solver's model is full of pawns that nothing needs. This drops them, and the diagonals that play never looks at.
import { openingPosition, placeMen, squareIn } from '../dist/constructions/gadgets/gadget.js';
import { Hunt } from '../dist/constructions/storer/hunt.js';
import { tileGadget } from '../dist/constructions/storer/tiles/contracts.js';
import { along, layWire, PORTS } from '../dist/constructions/storer/tiles/tile.js';

/** The king's squares in a proof of the contract whose side lines all end at once, or undefined if there is none. */
function visitedBy(tile) {
  const gadget = tileGadget(tile);
  const { frame } = gadget;
  const visited = new Set();
  const keeps = (position, clause) => {
    const hunt = new Hunt(position);
    const isAt = ({ men }) => hunt.whiteToMove && hunt.king === squareIn(frame, men[0]);
    const follows = (next) => {
      const board = position.board.slice();
      placeMen(board, frame, next.place);
      return keeps({ ...position, board }, next);
    };
    const codes = () => [...Array(15).keys()].filter((code) => (hunt.options() >> code) & 1);
    const after = (code, look) => {
      hunt.make(code);
      const seen = look();
      hunt.unwind(hunt.depth - 1);
      return seen;
    };
    /** The squares of the win in one move that the side to move has, if any. */
    const quickWin = () => {
      const kings = codes().map((code) => after(code, () => hunt.options() === 0 && [hunt.king]));
      return kings.find(Boolean)?.concat(hunt.king);
    };
    const holds = () => {
      const goal = clause.reach.find(isAt);
      if (goal) return goal.next.every(follows);
      if (clause.avoid.some(isAt)) return false;
      visited.add(hunt.king);
      const ours = hunt.whiteToMove === (clause.side === 'white');
      const wins = codes().map((code) => [code, after(code, quickWin)]);
      for (const [, kings] of wins) for (const king of kings ?? []) visited.add(king);
      const open = wins.filter(([, kings]) => !kings);
      const chooses = tile.kind === 'fork' && hunt.whiteToMove === (tile.owner === 'white');
      if (open.length > 1) {
        choice ??= hunt.king;
        if (!chooses || open.length > 2 || choice !== hunt.king) return false;
      }
      return open[ours ? 'some' : 'every'](([code]) => after(code, holds));
    };
    return holds();
  };
  let choice;
  if (!gadget.contract.every((clause) => keeps(openingPosition(gadget, clause), clause))) return undefined;
  return [...visited].map((square) => [
    (square % frame.width) + frame.left,
    Math.floor(square / frame.width) + frame.bottom,
  ]);
}

/** The tile of a model's squares, in the form of `src/constructions/storer/tiles/`. */
export function designOf({ kind, owner, ins, outs, reach }, squares) {
  const ports = [...ins, ...outs];
  const plain = new Set();
  for (const port of ports) layWire(port, reach[port] - 3, reach[port], (x, y) => plain.add(`${x},${y}`));
  const tileOf = (men) => ({ kind, owner, ins, outs, reach, name: kind, men });
  const room = (visited) =>
    PORTS.map((port) =>
      ports.includes(port)
        ? reach[port]
        : Math.max(...visited.map((king) => along(port, king) + (port[0] === 'N' ? 3 : 4))),
    );
  let men = squares.filter((square) => square[2] !== '.');
  const first = visitedBy(tileOf(men));
  if (!first) throw new Error('The model breaks its contract.');
  const limits = room(first);
  const atPorts = (kings) =>
    kings.filter((king) => ports.some((port) => along(port, king) + 4 > reach[port])).map(String);
  const strays = (visited) =>
    room(visited).some((side, index) => side > limits[index]) ||
    atPorts(visited).some((king) => !atPorts(first).includes(king));
  for (let before = 0; before !== men.length; ) {
    before = men.length;
    for (const man of men.filter(([x, y, letter]) => letter !== 'k' && !plain.has(`${x},${y}`))) {
      const rest = men.filter((other) => other !== man);
      const visited = visitedBy(tileOf(rest));
      if (visited && !strays(visited)) men = rest;
    }
  }
  const sides = room(visitedBy(tileOf(men)));
  const owned = squares.filter((square) => PORTS.every((port, index) => along(port, square) <= sides[index]));
  const [xs, ys] = [0, 1].map((axis) => owned.map((square) => square[axis]));
  const corner = [Math.min(...xs), Math.min(...ys)];
  const rows = Array.from({ length: Math.max(...ys) - corner[1] + 1 }, () => []);
  for (const square of owned)
    rows[square[1] - corner[1]][square[0] - corner[0]] = men.includes(square) ? square[2] : '.';
  const diagram = rows.toReversed().map((row) => `\n${Array.from(row, (letter) => letter ?? ' ').join('')}`);
  const fields = Object.entries({ kind, owner, ins, outs, corner }).filter(([, value]) => value !== undefined);
  const lines = fields.map(
    ([name, value]) => `    ${name}: ${JSON.stringify(value).replaceAll('"', "'").replaceAll(',', ', ')},`,
  );
  return ['  {', ...lines, `    diagram: \`${diagram.join('')}\`,`, '  },'].join('\n');
}
