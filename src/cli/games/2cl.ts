import { readTwoCl, type TwoCl } from '../../games/constraint-logic/format.js';
import { solveTwoCl } from '../../games/constraint-logic/solve.js';
import { twoClToG3 } from '../../games/constraint-logic/to-g3.js';
import type { GameKind } from '../game-kind.js';
import { answerArena, matchOn } from '../print/arena.js';
import { twoClWording } from '../print/logic-games.js';

export const kind: GameKind<TwoCl> = {
  read: readTwoCl,
  write: (game) => ({ json: game, summary: `This is ${twoClWording(game).size}. White stands for player I.` }),
  solve: (game, context, request) => answerArena(game, solveTwoCl, twoClWording(game), context, request),
  draw: async (game) => (await import('../../render/logic-games.js')).renderConstraintGraph(game),
  play: (game, { budget }) => matchOn(solveTwoCl(game, budget), twoClWording(game)),
  reductions: { g3: twoClToG3 },
};
