import { type Ncl, readNcl } from '../../games/constraint-logic/format.js';
import { solveNcl } from '../../games/constraint-logic/solve.js';
import type { GameKind } from '../game-kind.js';
import { answerArena, matchOn } from '../print/arena.js';
import { nclWording } from '../print/logic-games.js';

export const kind: GameKind<Ncl> = {
  read: readNcl,
  write: (puzzle) => ({ json: puzzle, summary: `This is ${nclWording(puzzle).size}.` }),
  solve: (puzzle, context, request) => answerArena(puzzle, solveNcl, nclWording(puzzle), context, request),
  draw: async (puzzle) => (await import('../../render/logic-games.js')).renderConstraintGraph(puzzle),
  // A puzzle has one player: were the program to take his side, it could turn edges for ever.
  play: (puzzle, { budget }) => ({
    ...matchOn(solveNcl(puzzle, budget), nclWording(puzzle)),
    sides: ['solver'],
    turn: () => 'solver',
  }),
};
