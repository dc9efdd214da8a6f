// Storer's own last stage, as far as it could be rebuilt from his words: rooms walled by pawns two thick, whose guard
// queens face each other across an aisle. A queen that stands in the aisle unattacked is free, which his Claim 4 says
// is a win; play stops there.
import type { Color } from '../../../chess/types.js';
import {
  type ForceClause,
  type Gadget,
  type GadgetSet,
  type Goal,
  type Man,
  parseDiagram,
} from '../../gadgets/gadget.js';

/** The colons are the aisle. Walls above the ports are white and those below black, so no pawn can enter a port. */
const START_AND_DEAD_END = `
k......::........
.......::........
.......::........
.......::........
.......::........
PPPPPPP::PPPPPPPP
PPPPPPP::PPPPPPPP
PP...PP::PP....PP
PP...PP::PP....PP
PP.Q...::...q..PP
pp...pp::pp....pp
pp...pp::pp.q..pp
pp...pp::pp....pp
ppppppp::pppppppp
ppppppp::pppppppp
.......::........
.......::........
.......::........
.......::........
K......::........`;
const LOOSE_GUARDS = START_AND_DEAD_END.replace('pp.q..pp', 'pp....pp');
const BLACK_WALLS = LOOSE_GUARDS.replaceAll('P', 'p');

function box(name: string, summary: string, diagram: string, side: Color, plies: number): Gadget {
  const rows = diagram.split('\n').slice(1);
  const squares = parseDiagram(rows);
  const free = (color: Color): Goal => ({
    name: `a free ${color} queen`,
    men: squares.filter((square) => square[2] === ':').map(([x, y]): Man => [x, y, color === 'white' ? 'Q' : 'q']),
    any: true,
    safe: true,
  });
  const clause: ForceClause = {
    says: `White moves, and the first free queen is ${side}, within ${plies} plies.`,
    turn: 'white',
    side,
    plies,
    reach: [free(side)],
    avoid: [free(side === 'white' ? 'black' : 'white')],
    deepen: true,
  };
  const frame = { left: 0, bottom: 0, width: rows[0].length, height: rows.length };
  return { name, summary, men: squares.filter((square) => square[2] !== ':'), stand: [], frame, contract: [clause] };
}

/** What has been rebuilt of the paper's boxes. FORK, NSFORK and CROSS are not among them. */
export const QUEEN_BOX_GADGETS: GadgetSet = {
  summary: "the simplest of Storer's queen boxes, rebuilt from his text without its figures. No board uses them.",
  gadgets: () => [
    box('start-and-dead-end', 'a loose queen that faces a dead end loses', START_AND_DEAD_END, 'black', 6),
    box('loose-guards', 'of two loose guards, the one to move gets out', LOOSE_GUARDS, 'white', 3),
    {
      ...box(
        'loose-guards-black-walls',
        'the same with black walls, whose pawns beside the ports attack the aisle',
        BLACK_WALLS,
        'white',
        3,
      ),
      refuted: true,
    },
  ],
};
