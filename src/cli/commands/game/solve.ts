import type { Command } from 'commander';
import { ZugzwangError } from '../../../base/errors.js';
import type { Answer, Context } from '../../answer.js';
import { EXIT } from '../../failure.js';
import { drawGame, type LoadedGame, readGame } from '../../game-kind.js';
import type { CommonOptions } from '../../options.js';
import { defineJob, runJob } from '../../run.js';

export const summary = 'find who wins a formula or another game, and how';

interface Options extends CommonOptions {
  readonly as?: string;
  readonly strategy?: boolean;
}

const job = {
  module: import.meta.url,
  argument: { name: 'file', description: 'QDIMACS, or JSON with a `game` field; - is standard input', file: true },
  certificate: true,
  picture: true,
};

export function register(command: Command): void {
  command.option('--strategy', "give the winner's whole strategy");
  command.option('--as <side>', 'play this side against the program, one move a line');
  defineJob(command, job).action(() => {
    const options = command.opts<Options>();
    if (options.as !== undefined && (options.input !== undefined || command.args[0] === '-')) {
      throw new ZugzwangError('usage', 'With --as your moves come from standard input, so give the game as a file.');
    }
    // Only the main thread can read the person's moves.
    return runJob({ ...job, solver: options.as === undefined }, command.args, options);
  });
}

async function play({ name, kind, game }: LoadedGame, side: string, context: Context): Promise<Answer> {
  if (!kind.play) throw new ZugzwangError('usage', `A game of kind ${name} cannot be played with --as.`);
  const { playMatch } = await import('../../match.js');
  const played = await playMatch(await kind.play(game, context), side, context.print);
  return { json: played, text: () => played.ending ?? 'The game is left unfinished.' };
}

export async function answer(text: string, options: Options, context: Context): Promise<Answer> {
  const loaded = await readGame(text);
  await context.picture(() => drawGame(loaded));
  if (options.as !== undefined) return play(loaded, options.as, context);
  const solved = await loaded.kind.solve(loaded.game, context, options);
  return { ...solved, exit: solved.json.status === 'unknown' ? EXIT.unknown : EXIT.answered };
}
