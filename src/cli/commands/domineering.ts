import { type Command, Option } from 'commander';
import { parseGrid } from '../../games/domineering/grid.js';
import type { Answer, Context } from '../answer.js';
import type { CommonOptions } from '../options.js';
import { answerGridOutcome, answerGridValue } from '../print/domineering.js';
import { VALUE_PICTURES } from '../print/value.js';
import { defineJob } from '../run.js';

export const summary = 'give the value and best moves of a Domineering grid';

export function register(command: Command): void {
  command.option('--outcome', 'find only who wins, which reaches far larger grids');
  command.addOption(
    new Option('--draw <picture>', 'what --svg and --png show').choices(['grid', ...VALUE_PICTURES]).default('grid'),
  );
  const argument = { name: 'grid', description: "ROWSxCOLUMNS, or rows such as '.#|..'; - reads one row a line" };
  defineJob(command, { module: import.meta.url, argument, solver: true, picture: true, comment: '# ' });
}

export function answer(
  text: string,
  options: CommonOptions & { outcome?: boolean; draw: string },
  context: Context,
): Promise<Answer> {
  const grid = parseGrid(text);
  return options.outcome ? answerGridOutcome(grid, context) : answerGridValue(grid, options.draw, context);
}
