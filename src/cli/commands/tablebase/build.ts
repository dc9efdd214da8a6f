import type { Command } from 'commander';
import type { Answer, Context } from '../../answer.js';
import { printBuilt } from '../../print/tables.js';
import {
  answerFromTables,
  defineEndingJob,
  type EndingOptions,
  readEnding,
  tableJson,
  userFolder,
} from '../../tables.js';

export const summary = 'build the table of an ending, and those that it rests on';

export function register(command: Command): void {
  defineEndingJob(command, { module: import.meta.url });
}

export async function answer(material: string, options: EndingOptions, { budget, colors }: Context): Promise<Answer> {
  return answerFromTables(userFolder().build(readEnding(material, options), budget), (table, built) => ({
    json: tableJson(table),
    text: () => printBuilt(table, built, colors),
  }));
}
