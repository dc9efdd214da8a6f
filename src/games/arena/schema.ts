// The parts that the JSON formats of machines, G3 and constraint logic share.
import * as v from 'valibot';
import { quote } from '../../base/errors.js';
import { type JsonPath, jsonError } from '../json-format.js';

/** The most variables that a player may have, and the most edges, rules, symbols or tape cells. */
export const MOST_PARTS = 20_000;

/** No space at either end and no control character, so that a name can be typed as a move. */
export const nameSchema = v.pipe(
  v.string(),
  v.regex(
    /^[^\s\p{Cc}](?:\P{Cc}*[^\s\p{Cc}])?$/u,
    'a name cannot be empty, end in a space or hold a control character',
  ),
);

export function wholeNumberSchema(least: number, most: number): v.GenericSchema<number> {
  const cause = `expected a whole number from ${least} to ${most}`;
  return v.pipe(v.number(), v.integer(cause), v.minValue(least, cause), v.maxValue(most, cause));
}

/** The object schemas take an array for an object, so this goes before one that needs no field. */
export const notListSchema = v.pipe(
  v.unknown(),
  v.check((value) => !Array.isArray(value), 'expected Object but found Array'),
);

/** An object whose keys are names. */
export function tableSchema<Item extends v.GenericSchema>(
  item: Item,
): v.GenericSchema<unknown, Record<string, v.InferOutput<Item>>> {
  return v.pipe(notListSchema, v.record(nameSchema, item));
}

export function listSchema<Item extends v.GenericSchema>(item: Item): v.GenericSchema<v.InferOutput<Item>[]> {
  const cause = ({ received }: { received: string }): string =>
    `there are ${received} entries, and ${MOST_PARTS} is the limit`;
  return v.pipe(v.array(item), v.maxLength(MOST_PARTS, cause)) as v.GenericSchema<v.InferOutput<Item>[]>;
}

/** Fields that a file may carry and that no solver sees. */
export const labelEntries = {
  $schema: v.optional(v.string()),
  version: v.optional(v.literal(1)),
  name: v.optional(v.unknown()),
  comment: v.optional(v.unknown()),
  winner: v.optional(v.unknown()),
  result: v.optional(v.unknown()),
  plies: v.optional(v.unknown()),
  length: v.optional(v.unknown()),
  configurations: v.optional(v.unknown()),
};

export function withoutLabels<Fields extends object>(fields: Fields): Omit<Fields, keyof typeof labelEntries> {
  const kept = Object.entries(fields).filter(([field]) => !Object.hasOwn(labelEntries, field));
  return Object.fromEntries(kept) as Omit<Fields, keyof typeof labelEntries>;
}

/** Adds each name to `known`, and refuses one that is there already. */
export function declare(known: Set<string>, names: readonly string[], pathOf: (index: number) => JsonPath): void {
  names.forEach((name, index) => {
    if (known.has(name)) throw jsonError('duplicate-name', pathOf(index), `${quote(name)} is declared twice`);
    known.add(name);
  });
}

/** `noun` is what the name should stand for: a variable, a vertex. */
export function requireKnown(known: ReadonlySet<string>, name: string, noun: string, path: JsonPath): void {
  if (!known.has(name)) throw jsonError(`unknown-${noun}`, path, `there is no ${noun} ${quote(name)}`);
}
