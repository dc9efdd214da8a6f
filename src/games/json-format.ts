// Reads game files that are JSON. Every error names the JSON path of its cause.
import * as v from 'valibot';
import { quote, ZugzwangError } from '../base/errors.js';
import { jsonExcess } from '../base/limits.js';

export type JsonPath = readonly (string | number)[];

/** `['edges', 2, 'to']` is `$.edges[2].to`. */
function makeJsonPath(path: JsonPath): string {
  const step = (key: string | number): string =>
    typeof key === 'number' ? `[${key}]` : /^[A-Za-z_]\w{0,39}$/.test(key) ? `.${key}` : `[${quote(key)}]`;
  return `$${path.map(step).join('')}`;
}

/** An error for what a schema cannot say: `jsonError('unknown-node', ['start'], 'there is no node "x"')`. */
export function jsonError(code: string, path: JsonPath, cause: string): ZugzwangError {
  const place = makeJsonPath(path);
  return new ZugzwangError(code, `At ${place}, ${cause}.`, { path: place });
}

export function parseJson(text: string): unknown {
  const bare = text.replace(/^\uFEFF/, '');
  const excess = jsonExcess(bare);
  if (excess) throw new ZugzwangError('json-too-large', `The game's JSON ${excess}.`);
  try {
    return JSON.parse(bare);
  } catch (error) {
    const { message } = error as Error;
    const offset = /at position (\d+)/.exec(message);
    const line = offset ? bare.slice(0, Number(offset[1])).split('\n').length : undefined;
    const cause = message.includes('after JSON')
      ? 'more follows the first value (a file of one game a line goes to --input)'
      : message
          .replace(/ in JSON.*/s, '')
          .replace(/, (?:\.{3})?(".*")(?:\.{3})? is not valid JSON/s, ' near $1')
          .replace(/[\s\p{Cc}]+/gu, ' ');
    throw new ZugzwangError('json-syntax', `The game is not JSON${line ? `, on line ${line}` : ''}: ${cause}.`, {
      line,
    });
  }
}

function describeIssue(issue: v.BaseIssue<unknown>): string {
  if (issue.expected === 'never') return 'there is no such field';
  if (issue.input === undefined) return 'a field is missing';
  const found = typeof issue.input === 'string' ? quote(issue.input) : issue.received;
  if (issue.kind === 'schema') return `expected ${issue.expected} but found ${found}`;
  return issue.message.replace(/^./, (letter) => letter.toLowerCase());
}

/** Checks a parsed JSON value against a schema, and gives it a type. */
export function readJson<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? key : String(key)));
  throw jsonError('json-schema', path, describeIssue(issue));
}
