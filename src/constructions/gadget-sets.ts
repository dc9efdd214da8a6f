// Every set of gadgets, and the checks of those that a name picks.
import { type Budget, Meter } from '../base/budget.js';
import { quote, ZugzwangError } from '../base/errors.js';
import { g3Gadgets } from './exptime/gadgets.js';
import { localGadgets } from './exptime/local-gadgets.js';
import { writeUpGadgets } from './exptime/write-up-gadgets.js';
import { checkGadget, type GadgetCheck } from './gadgets/check.js';
import type { Gadget, GadgetSet } from './gadgets/gadget.js';
import { QUEEN_BOX_GADGETS } from './storer/boxes/queen-boxes.js';
import { KING_HUNT_GADGETS } from './storer/tiles/catalogue.js';

const SETS: Readonly<Record<string, GadgetSet>> = {
  '2cl': {
    summary:
      "The EXPTIME write-up's gadgets for 2CL. zugzwang's readings of its text are each refuted by a line of play. " +
      'Those found by search punish a deviation by loss of material, not by mate, and are checked only alone.',
    gadgets: () => [...writeUpGadgets(), ...localGadgets()],
  },
  g3: {
    summary:
      "The gadgets of G3 on a chessboard. The plan is Fraenkel and Lichtenstein's; the gadgets are zugzwang's own.",
    gadgets: g3Gadgets,
  },
  'king-hunt': KING_HUNT_GADGETS,
  'queen-boxes': QUEEN_BOX_GADGETS,
};

export interface Entry {
  readonly gadget: Gadget;
  readonly check?: GadgetCheck;
}

export interface Listing {
  readonly name: string;
  readonly summary: string;
  readonly entries: readonly Entry[];
  readonly pairs?: { readonly checked: number; readonly failed: readonly Entry[] };
}

/** A contract that fails, or holds where the design was kept for failing. */
export function isSurprise({ gadget, check }: Entry): boolean {
  return check?.holds === Boolean(gadget.refuted);
}

export interface GadgetOptions {
  readonly check?: boolean;
  readonly neighbours?: boolean;
  readonly stride?: number;
}

/** `name` is a set, a gadget, or empty for all. `entries` are the gadgets listed and the pairs that failed. */
export function listGadgets(
  name: string,
  options: GadgetOptions,
  budget: Budget,
): { status: 'proved' | 'unknown'; listings: Listing[]; entries: Entry[] } {
  const meter = new Meter(budget);
  const checkOne = (gadget: Gadget): GadgetCheck => checkGadget({ ...gadget, stride: options.stride }, meter.share());
  const listings: Listing[] = [];
  for (const [setName, set] of Object.entries(SETS)) {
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
  const unknown = meter.stopped !== undefined || entries.some(({ check }) => check?.status === 'unknown');
  return { status: unknown ? 'unknown' : 'proved', listings, entries };
}
