// Answers one line of a batch on a worker. Its flags are read by the command itself, with all the command's checks.
import { Command } from 'commander';
import { ZugzwangError } from '../../base/errors.js';
import { type Event, respond } from '../answer.js';
import { describeFailure } from '../failure.js';
import type { CommonOptions } from '../options.js';
import type { Allowance, LineOutcome, LineTask } from './task.js';

async function readFlags(module: string, flags: readonly string[]): Promise<CommonOptions> {
  const command = new Command().exitOverride().configureOutput({ outputError() {} });
  (await import(module)).register(command);
  try {
    return (await command.action(() => {}).parseAsync(flags, { from: 'user' })).opts();
  } catch (error) {
    throw new ZugzwangError('usage', `A worker refused the flags: ${(error as Error).message.replace(/^error: /, '')}`);
  }
}

export async function answerLine(
  { command, flags, input, color }: LineTask,
  allowance: Allowance,
): Promise<LineOutcome> {
  const events: Event[] = [];
  try {
    const module = new URL(`../commands/${command}.js`, import.meta.url).href;
    const asked = await readFlags(module, flags);
    const memory = Math.min(asked.memory ?? allowance.megabytes, allowance.megabytes);
    const options = { ...asked, memory, threads: allowance.threads };
    await respond({ module, input, options, color }, undefined, (event) => {
      if (event.type !== 'progress') events.push(event);
    });
  } catch (error) {
    events.push({ type: 'failed', failure: describeFailure(error) });
  }
  return events;
}
