import type { Command } from 'commander';
import type { Answer, Context } from '../../answer.js';
import { printStats } from '../../print/tables.js';
import {
  answerFromTables,
  defineEndingJob,
  type EndingOptions,
  readEnding,
  tableJson,
  userFolder,
} from '../../tables.js';

export const summary = "count an ending's results, and show its longest mates and all its mutual zugzwangs";

export function register(command: Command): void {
  defineEndingJob(command, { module: import.meta.url });
}

export async function answer(material: string, options: EndingOptions, { budget, colors }: Context): Promise<Answer> {
  const ending = readEnding(material, options);
  const folder = userFolder();
  const work = folder.withTables(ending, budget, () => {
    const [table, zugzwangs] = [folder.info(ending), folder.zugzwangs(ending)];
    return table && zugzwangs && { table, zugzwangs };
  });
  return answerFromTables(work, ({ table, zugzwangs }) => ({
    json: { ...tableJson(table), ...table.stats, zugzwangs },
    text: () => printStats(table, zugzwangs, colors),
  }));
}
