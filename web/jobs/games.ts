// Reads any game that has a reduction to chess: a typed formula, QDIMACS, or the JSON that the command line reads.
import { ZugzwangError } from 'zugzwang';
import { readTwoCl, type TwoCl } from 'zugzwang/constraint-logic';
import { type G3, readG3 } from 'zugzwang/g3';
import { type Geography, readGeography } from 'zugzwang/geography';
import { type Machine, readMachine } from 'zugzwang/machines';
import { type Formula, parseQdimacs } from 'zugzwang/qbf';
import { readFormula } from './formula.js';

interface NamedFormula extends Formula {
  readonly game: 'qbf';
  /** What the variables were called, if they had names. */
  readonly names?: readonly string[];
}

export type AnyGame = NamedFormula | Geography | Machine | TwoCl | G3;

function fromQdimacs({ qdimacs, names }: { qdimacs: string; names?: string[] }): AnyGame {
  return { ...parseQdimacs(qdimacs), game: 'qbf', names };
}

const READERS = new Map<unknown, (json: { qdimacs?: unknown }) => AnyGame>([
  ['qbf', ({ qdimacs }) => fromQdimacs({ qdimacs: String(qdimacs ?? '') })],
  ...['geography', 'restricted', 'array', 'nonstandard'].map((name) => [name, readGeography] as const),
  ['atm', readMachine],
  ['2cl', readTwoCl],
  ['g3', readG3],
]);

function parseJson(text: string): { game?: unknown; qdimacs?: unknown } {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new ZugzwangError('json-syntax', `The game is not JSON: ${(error as Error).message}.`);
  }
}

export function readGame(typed: string): AnyGame {
  const text = typed.trim();
  if (!text.startsWith('{')) return fromQdimacs(/^\s*p\s+cnf/im.test(text) ? { qdimacs: text } : readFormula(text));
  const json = parseJson(text);
  const reader = READERS.get(json.game);
  if (reader) return reader(json);
  const kinds = [...READERS.keys()].join(', ');
  throw new ZugzwangError('unknown-game', `The field "game" must name a game that reduces to chess: ${kinds}.`);
}
