import type { Command } from 'commander';
import { ZugzwangError } from '../../../base/errors.js';
import type { Answer, Context } from '../../answer.js';
import { EXIT } from '../../failure.js';
import { answerMatch, defineGameJob, type GameOptions } from '../../game-job.js';
import { drawGame, type LoadedGame, readGame } from '../../game-kind.js';

export const summary = 'find who wins a formula or another game, and how';

interface Options extends GameOptions {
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
  defineGameJob(command, job);
}

async function play({ name, kind, game }: LoadedGame, side: string, context: Context): Promise<Answer> {
  if (!kind.play) throw new ZugzwangError('usage', `A game of kind ${name} cannot be played with --as.`);
  return answerMatch(await kind.play(game, context), side, context);
}

export async function answer(text: string, options: Options, context: Context): Promise<Answer> {
  const loaded = await readGame(text);
  await context.picture(() => drawGame(loaded));
  if (options.as !== undefined) return play(loaded, options.as, context);
  const solved = await loaded.kind.solve(loaded.game, context, options);
  return { ...solved, exit: solved.json.status === 'unknown' ? EXIT.unknown : EXIT.answered };
}
