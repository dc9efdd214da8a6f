import { type Machine, machineToG3, readMachine, solveMachine } from '../../games/machines/index.js';
import type { GameKind } from '../game-kind.js';
import { answerArena, matchOn } from '../print/arena.js';
import { machineWording } from '../print/logic-games.js';

export const kind: GameKind<Machine> = {
  read: readMachine,
  write: (machine) => ({ json: machine, summary: `This is ${machineWording(machine).size}.` }),
  solve: (machine, context, request) => answerArena(machine, solveMachine, machineWording(machine), context, request),
  draw: async (machine) => (await import('../../render/logic-games.js')).renderMachine(machine),
  play: (machine, { budget }) => matchOn(solveMachine(machine, budget), machineWording(machine)),
  reductions: { g3: machineToG3 },
};
