import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseFen } from '../chess/fen.js';
import { Tablebase } from '../tablebase/index.js';
import { randomBelow } from '../testing/playouts.js';
import { Haven } from './haven.js';
import { makeCertificateLines, verifyCertificate } from './index.js';

async function havenOf(fen) {
  const position = parseFen(fen);
  const tables = new Tablebase();
  await tables.prepare(position);
  return { position, tables, step: tables.withHavens(() => []).haven(position, 'black') };
}

function withBit(step, number) {
  const words = step.split(' ');
  const bytes = Buffer.from(words.pop(), 'base64');
  const changed = !(bytes[number >> 3] & (1 << (number & 7)));
  bytes[number >> 3] |= 1 << (number & 7);
  return changed && [...words, bytes.toString('base64')].join(' ');
}

const verdictOn = (claim, steps) => verifyCertificate(makeCertificateLines([{ claim, steps }]));

describe.each([
  ['queen against queen', 'k1q1/4/4/1Q1K b'],
  ['knight against rook', 'k1r1/4/4/4/1N1K b'],
  ['a king against two knights', 'knn2/5/5/4K b'],
  ['a king against two bishops', 'kbb1/4/4/2K1 b'],
])('%s', (_, fen) => {
  test('the checker accepts the haven that the table gives, and no larger one', async () => {
    const { position, step } = await havenOf(fen);
    new Haven(position, step).check();
    const below = randomBelow(7);
    const squares = position.board.length;
    let refused = 0;
    while (refused < 25) {
      const men = Array.from({ length: 4 }, () => below(squares));
      const number = men.reduce((sum, square) => sum * (squares + 1) + square, 0);
      const larger = new Set(men).size === 4 && withBit(step, number);
      if (!larger) continue;
      expect(() => new Haven(position, larger).check()).toThrow(/driven out/);
      refused++;
    }
  });
});

test('a haven shelters either colour, in its own ending and those after a capture', async () => {
  const { position, step } = await havenOf('k1r1/4/4/4/1N1K b');
  const haven = new Haven(position, step);
  const sheltered = (fen) => haven.shelters(parseFen(fen));
  expect(sheltered('k3/4/4/4/1N1K b')).toBe(true);
  expect(sheltered('K3/4/4/4/1n1k w')).toBe(true);
  expect(sheltered('k1r1/4/4/4/3K b')).toBe(false);
  expect(sheltered('k3/4/4/4/1B1K b')).toBe(false);
  expect(sheltered('k3/4/1p2/4/1N1K b')).toBe(false);
});

test('a long draw is certified with a haven, and is refused without it or with a full one', async () => {
  const { position, tables } = await havenOf('k1q3/6/6/6/6/1Q3K w');
  const { claim, steps } = tables.certify(position);
  const isHaven = (step) => step.startsWith('haven');
  expect(steps.filter(isHaven)).toHaveLength(1);
  expect((await verdictOn(claim, steps)).valid).toBe(true);
  const changed = async (change) =>
    (
      await verdictOn(
        claim,
        steps.flatMap((step) => (isHaven(step) ? change(step) : step)),
      )
    ).reason;
  const full = Buffer.alloc(Math.ceil(37 ** 4 / 8), 255).toString('base64');
  expect(await changed(() => [])).toMatch(/No move is given/);
  expect(await changed(() => `haven KQ KQ ${full}`)).toMatch(/driven out/);
  expect(await changed((step) => step.slice(0, -4))).toMatch(/lacks a bit/);
  expect(await changed((step) => `${step}!`)).toMatch(/base 64/);
  expect(await changed(() => 'haven KP KQ AAAA')).toMatch(/without pawns/);
  expect(await changed(() => 'haven KQQQ KQQQ AAAA')).toMatch(/more than/);
});

test('a stored certificate with a haven opens', async () => {
  const lines = readFileSync(new URL('../../cases/fixtures/haven.certificate.jsonl', import.meta.url), 'utf8').split('\n');
  expect((await verifyCertificate(lines)).valid).toBe(true);
});
