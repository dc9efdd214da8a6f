// Holds the published JSON schemas against the validators, on every one-place change to a game of each kind.
import { readFileSync } from 'node:fs';
import { safeParse } from 'valibot';
import { expect, test } from 'vitest';
import { readGameCases } from '../../testing/logic-games.js';
import { nclSchema, twoClSchema } from '../constraint-logic/format.js';
import { g3Schema } from '../g3/format.js';
import { machineSchema } from '../machines/format.js';

const typeOf = (value) =>
  value === null ? 'null' : Array.isArray(value) ? 'array' : Number.isInteger(value) ? 'integer' : typeof value;

/** The keywords that the published schemas use. `type` comes first in each, so the others may rely on it. */
const KEYWORDS = {
  ...Object.fromEntries(['$schema', 'title', 'description', 'default'].map((word) => [word, () => true])),
  type: (value, type) => typeOf(value) === type,
  const: (value, wanted) => value === wanted,
  enum: (value, options) => options.includes(value),
  pattern: (value, pattern) => new RegExp(pattern, 'u').test(value),
  minimum: (value, least) => value >= least,
  maximum: (value, most) => value <= most,
  maxItems: (value, most) => value.length <= most,
  items: (value, schema) => value.every((item) => conforms(item, schema)),
  required: (value, fields) => fields.every((field) => field in value),
  propertyNames: (value, schema) => Object.keys(value).every((key) => conforms(key, schema)),
  properties: (value, schemas) => Object.keys(value).every((key) => conforms(value[key], schemas[key] ?? {})),
  additionalProperties: (value, schema, { properties = {} }) =>
    Object.keys(value).every((key) => key in properties || (schema !== false && conforms(value[key], schema))),
};

function conforms(value, schema) {
  return Object.entries(schema).every(([word, argument]) => KEYWORDS[word](value, argument, schema));
}

const ODD_VALUES = [
  null,
  true,
  0,
  1,
  -1,
  1.5,
  20_000,
  20_001,
  1e6,
  1e6 + 1,
  '',
  'a',
  'a ',
  'a\nb',
  '-a',
  'é𝔸',
  '𝔸',
  'II',
  'S',
  'black',
  'forall',
  [],
  {},
  ['a'],
  [['a']],
];

function* variants(value) {
  yield* ODD_VALUES;
  if (Array.isArray(value) && value.length > 0) {
    for (const first of variants(value[0])) yield [first];
    if (typeof value[0] === 'string') yield Array(20_001).fill(value[0]);
  } else if (typeOf(value) === 'object') {
    for (const key of ['extra', '', ' a']) yield { ...value, [key]: Object.values(value)[0] };
    for (const [key, field] of Object.entries(value)) {
      yield Object.fromEntries(Object.entries(value).filter(([other]) => other !== key));
      for (const changed of variants(field)) yield { ...value, [key]: changed };
    }
  }
}

test.each([
  ['atm', machineSchema],
  ['g3', g3Schema],
  ['ncl', nclSchema],
  ['2cl', twoClSchema],
])('the %s schema accepts what the validator accepts', (kind, validator) => {
  const schema = JSON.parse(
    readFileSync(new URL(`../../../docs/schemas/${kind}.schema.json`, import.meta.url), 'utf8'),
  );
  const cases = readGameCases(kind);
  expect(Object.keys(schema.properties).sort()).toEqual(Object.keys(validator.entries).sort());
  expect(cases.every((game) => conforms(game, schema))).toBe(true);
  const full = { ...cases[0], $schema: 'schema.json', version: 1, ...(kind === '2cl' && { bounded: true }) };
  expect([...variants(full)].filter((game) => conforms(game, schema) !== safeParse(validator, game).success)).toEqual(
    [],
  );
});
