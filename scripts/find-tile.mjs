// Finds a king-hunt tile with the SAT solver CaDiCaL, and prints it for src/constructions/storer/tiles/. After a build:
//   node scripts/find-tile.mjs KIND OWNER INS OUTS REACH WIDTH [CONFLICTS]      as in:  join black SE,SW NW 11 3
// `-` stands for no owner or no ports. REACH is odd: the diagonals from the centre to each port. The king strays at
// most WIDTH diagonals from the lines of the ports, and never loses ground.
import { findModel } from './sat.mjs';
import { designOf } from './tile-design.mjs';
import { encodeTile } from './tile-formula.mjs';

/** The king looks this many diagonals to the side. */
const SIGHT = 4;

const [kind, owner, ...rest] = process.argv.slice(2).map((word) => (word === '-' ? undefined : word));
const [ins, outs] = rest.slice(0, 2).map((ports) => ports?.split(',') ?? []);
const [toPort, width, conflicts = 100_000] = rest.slice(2).map(Number);
const reach = Object.fromEntries(
  ['SE', 'SW', 'NW', 'NE'].map((port) => [port, [...ins, ...outs].includes(port) ? toPort : width + SIGHT]),
);
const shape = { kind, owner, ins, outs, reach };
const { variables, clauses, read } = encodeTile(shape, width);
const model = findModel(variables, clauses, ['--sat', '-c', `${conflicts}`]);
if (model) {
  console.log(designOf(shape, read(model)));
} else {
  console.error(model === null ? 'There is no such tile.' : 'The solver gave up.');
  process.exitCode = 1;
}
