import { writeSync } from 'node:fs';
import type { Command } from 'commander';
import type { Answer, Context } from '../answer.js';
import { drawGame, findChain, kindNames, loadKind, readGame } from '../game-kind.js';
import type { CommonOptions } from '../options.js';
import { defineJob } from '../run.js';

export const summary = 'turn a game into another with the same winner, as far as a chessboard';

interface Options extends CommonOptions {
  readonly to: string;
}

const STANDARD_ERROR = 2;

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
  let stage = await readGame(text);
  for (const name of await findChain(stage.name, to)) {
    const game = await stage.kind.reductions?.[name](stage.game, context);
    stage = { name, kind: await loadKind(name), game };
  }
  await context.picture(() => drawGame(stage));
  const { json, file, summary } = await stage.kind.write(stage.game);
  return {
    json,
    text() {
      // Standard output holds the game alone, so that it can be saved or piped to the next command.
      writeSync(STANDARD_ERROR, `${summary}\n`);
      return file ? file() : JSON.stringify(json);
    },
  };
}
