import type { Command } from 'commander';
import type { Answer, Context } from '../answer.js';
import { drawGame, kindNames, readGame, reduceGame } from '../game-kind.js';
import type { CommonOptions } from '../options.js';
import { writeAside } from '../output.js';
import { defineJob } from '../run.js';

export const summary = 'turn a game into another with the same winner, as far as a chessboard';

interface Options extends CommonOptions {
  readonly to: string;
}

export function register(command: Command): void {
  command.requiredOption('--to <stage>', `the kind of game to make: ${kindNames().join(', ')}`);
  defineJob(command, {
    module: import.meta.url,
    argument: { name: 'file', description: 'QDIMACS, or JSON with a `game` field; - is standard input', file: true },
    solver: true,
    picture: true,
  });
}

export async function answer(text: string, { to }: Options, context: Context): Promise<Answer> {
  const stage = await reduceGame(await readGame(text), to, context);
  await context.picture(() => drawGame(stage));
  const { json, file, summary } = await stage.kind.write(stage.game);
  return {
    json,
    text() {
      writeAside(summary);
      return file ? file() : JSON.stringify(json);
    },
  };
}
