import type { Command } from 'commander';
import { Meter } from '../../../base/budget.js';
import { ZugzwangError } from '../../../base/errors.js';
import { g3ToChess } from '../../../constructions/exptime/compile.js';
import { solveG3Board } from '../../../constructions/exptime/solve.js';
import type { G3 } from '../../../games/g3/format.js';
import type { Answer, Context } from '../../answer.js';
import { EXIT } from '../../failure.js';
import { findChain, loadKind, readGame } from '../../game-kind.js';
import type { CommonOptions } from '../../options.js';
import { unknownAnswer } from '../../print/arena.js';
import { answerBoard, drawBoard, matchOnBoard } from '../../print/g3-board.js';
import { defineJob, runJob } from '../../run.js';

export const summary = 'compile a machine, G3 or 2CL game to chess, prove who wins there, and play it to mate';

interface Options extends CommonOptions {
  readonly as?: string;
  readonly pgn?: string;
}

const job = {
  module: import.meta.url,
  argument: { name: 'file', description: 'JSON whose `game` is atm, g3 or 2cl; - is standard input', file: true },
  defaults: { time: 300, memory: 2048 },
  certificate: true,
  picture: true,
};

export function register(command: Command): void {
  command.option('--as <side>', 'play white or black against the program, one move a line');
  command.option('--pgn <file>', 'write the game to mate');
  defineJob(command, job).action(() => {
    const options = command.opts<Options>();
    if (options.as !== undefined && (options.input !== undefined || command.args[0] === '-')) {
      throw new ZugzwangError('usage', 'With --as your moves come from standard input, so give the game as a file.');
    }
    // Only the main thread can read the person's moves.
    return runJob({ ...job, solver: options.as === undefined }, command.args, options);
  });
}

async function readAsG3(text: string, context: Context): Promise<G3> {
  let { name, kind, game } = await readGame(text);
  for (const next of name === 'g3' ? [] : await findChain(name, 'g3')) {
    game = await kind.reductions?.[next](game, context);
    kind = await loadKind(next);
  }
  return game as G3;
}

export async function answer(text: string, options: Options, context: Context): Promise<Answer> {
  const meter = new Meter(context.budget);
  const board = g3ToChess(await readAsG3(text, context), context.budget);
  await context.picture(() => drawBoard(board));
  const solution = await solveG3Board(board, meter.share());
  if (solution.status === 'unknown') {
    const size = `a G3 game of ${board.game.x.length + board.game.y.length} variables`;
    return { ...unknownAnswer(size, solution.stopped, 'which the board plays', { result: null }), exit: EXIT.unknown };
  }
  if (options.as === undefined) return answerBoard(board, solution, options, context, meter);
  const { playMatch } = await import('../../match.js');
  const played = await playMatch(matchOnBoard(solution.start()), options.as, context.print);
  return { json: played, text: () => played.ending ?? 'The game is left unfinished.' };
}
