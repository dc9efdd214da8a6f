import type { Command } from 'commander';
import { Meter } from '../../base/budget.js';
import { quote, ZugzwangError } from '../../base/errors.js';
import type { GadgetCheck } from '../../constructions/gadgets/check.js';
import type { Gadget, GadgetSet } from '../../constructions/gadgets/gadget.js';
import type { Answer, Context } from '../answer.js';
import { EXIT } from '../failure.js';
import { type CommonOptions, wholeNumber } from '../options.js';
import { loadPlugin, pluginNames } from '../plugins.js';
import { defineJob } from '../run.js';

export const summary = 'list, draw and check the gadgets that boards are compiled from';

interface Options extends CommonOptions {
  readonly check?: boolean;
  readonly neighbours?: boolean;
  readonly stride?: number;
}

export function register(command: Command): void {
  command.option('--check', 'check each contract against every legal move');
  command.option('--neighbours', 'check each gadget next to every neighbour that fits, too');
  command.option(
    '--stride <squares>',
    "check with kings and pawns that move this far (Storer's Theorem 3)",
    wholeNumber(2, 64),
  );
  defineJob(command, {
    module: import.meta.url,
    argument: { name: 'name', description: 'a set, or one gadget to draw; all of them by default', optional: true },
    solver: true,
    picture: true,
    defaults: { time: 3600 },
  });
}

export async function answer(name: string, options: Options, context: Context): Promise<Answer> {
  const [{ checkGadget }, print] = await Promise.all([
    import('../../constructions/gadgets/check.js'),
    import('../print/gadgets.js'),
  ]);
  const meter = new Meter(context.budget);
  const checkOne = (gadget: Gadget): GadgetCheck => checkGadget({ ...gadget, stride: options.stride }, meter.share());
  const listings: import('../print/gadgets.js').Listing[] = [];
  for (const setName of pluginNames('gadget-sets')) {
    const { set } = await loadPlugin<{ set: GadgetSet }>('gadget-sets', setName);
    const whole = name === '' || name === setName;
    const chosen = set.gadgets().filter((gadget) => whole || [gadget.name, `${setName}/${gadget.name}`].includes(name));
    if (chosen.length === 0) continue;
    const entries = chosen.map((gadget, done) => {
      meter.report({ stage: setName, done, total: chosen.length });
      return { gadget, check: options.check || options.neighbours ? checkOne(gadget) : undefined };
    });
    const pairs = options.neighbours && set.neighbours ? { checked: 0, failed: [] as typeof entries } : undefined;
    for (const gadget of pairs ? (set.neighbours?.(whole ? undefined : chosen[0].name) ?? []) : []) {
      if (!pairs || meter.spent()) break;
      meter.report({ stage: `${setName} neighbours`, done: pairs.checked++ });
      const check = checkOne(gadget);
      if (!check.holds) pairs.failed.push({ gadget, check });
    }
    listings.push({ name: setName, summary: set.summary, entries, pairs });
  }
  const entries = listings.flatMap(({ entries, pairs }) => [...entries, ...(pairs?.failed ?? [])]);
  if (entries.length === 0) {
    const message = `There is no gadget or set ${quote(name)}: \`zugzwang gadgets\` lists them.`;
    throw new ZugzwangError('unknown-gadget', message, { path: 'name' });
  }
  await context.picture(() => print.drawGadgets(entries.map(({ gadget }) => gadget)));
  const unknown = meter.stopped !== undefined || entries.some(({ check }) => check?.status === 'unknown');
  const failed = entries.some(print.isSurprise);
  return {
    json: {
      status: unknown ? 'unknown' : 'proved',
      valid: options.check || options.neighbours ? !failed && !unknown : null,
      ...print.gadgetsJson(listings),
    },
    text: () => print.gadgetsText(listings, context.colors),
    exit: unknown ? EXIT.unknown : failed ? EXIT.checkFailed : EXIT.answered,
  };
}
