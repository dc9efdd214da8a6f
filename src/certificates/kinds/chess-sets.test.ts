import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeFen, parseFen } from '../../chess/fen.js';
import { legalMoves } from '../../chess/rules.js';
import { COLORS } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import { Tablebase } from '../../tablebase/index.js';
import { casePath } from '../../testing/cases.js';
import { randomBelow, randomPosition } from '../../testing/playouts.js';
import { makeCertificateLines, verifyCertificate } from '../index.js';

const tables = new Tablebase();
const reasonFor = async (...certificates) => (await verifyCertificate(makeCertificateLines(certificates))).reason;
const changed = ({ claim, steps }, fields) => ({ claim: { ...claim, ...fields }, steps });
const withBytes = ({ claim }, bytes) => ({ claim, steps: [Buffer.from(bytes).toString('base64')] });

async function certified(position) {
  await tables.prepare(position);
  const parts = Object.entries(tables.certificates(position)).filter(([, certificate]) => certificate);
  return Object.fromEntries(parts.map(([part, { claim, steps }]) => [part, { claim, steps: [...steps] }]));
}

describe.each([
  ['a win', '2k1/4/4/2K1/1P2/4 w'],
  ['a draw', '2k1/4/4/2K1/1P2/4 b'],
])('%s', (_, fen) => {
  const position = parseFen(fen);
  const legal = legalMoves(position).map((move) => makeUci(position, move));

  test('is accepted with both lists, whichever is written first', async () => {
    const { result, moves, otherMoves } = await certified(position);
    expect(result.claim.kind).toBe('chess-sets');
    expect(await reasonFor(result, moves, otherMoves)).toBeNull();
    expect([...tables.certificates(position).moves.steps]).toEqual(moves.steps);
  });

  test('is refused with any byte changed, cut off or added', async () => {
    const { result } = await certified(position);
    const bytes = Buffer.from(result.steps.join(''), 'base64');
    expect(bytes.length).toBeGreaterThan(10);
    for (const [index, byte] of bytes.entries()) {
      expect(await reasonFor(withBytes(result, bytes.with(index, byte ^ (1 << (index % 8))))), `byte ${index}`).toMatch(
        /\.$/,
      );
      if (index % 8 === 0) expect(await reasonFor(withBytes(result, bytes.subarray(0, index)))).toMatch(/end before/);
    }
    expect(await reasonFor(withBytes(result, [...bytes, 0]))).toMatch(/do not end/);
  });

  test('is refused with another result, or any move added to a list or left out', async () => {
    const { result, moves, otherMoves } = await certified(position);
    const { keep } = moves.claim;
    for (const other of [...COLORS, 'draw', 'none'].filter((each) => each !== result.claim.result))
      expect(await reasonFor(changed(result, { result: other, plies: undefined }))).not.toBeNull();
    for (const move of legal) {
      const forged = keep.includes(move)
        ? [
            changed(otherMoves, {
              only: [...keep.filter((each) => each !== move), legal.find((each) => !keep.includes(each))],
            }),
          ]
        : [result, changed(moves, { keep: [...keep, move] })];
      expect(await reasonFor(...forged), move).not.toBeNull();
    }
  });

  test('has a list of moves only straight after its result', async () => {
    const { result, moves, otherMoves } = await certified(position);
    const other = (await certified(parseFen('k2/3/1K1/2R w'))).result;
    for (const forged of [[moves], [other, moves], [result, otherMoves, moves], [result, moves, moves]])
      expect(await reasonFor(...forged)).toMatch(/does not follow/);
  });
});

test.each([
  [{ plies: 1 }, /more than the claim allows/],
  [{ plies: '99' }, /not a number/],
  [{ fen: 7 }, /names no position/],
  [{ fen: `k32/${'33/'.repeat(31)}K31R w` }, /over 1024 squares/],
  [{ only: ['c1c2'] }, /claims no distance/],
])('the claim %j is refused', async (fields, reason) => {
  expect(await reasonFor(changed((await certified(parseFen('1k1/3/3/K1R w'))).result, fields))).toMatch(reason);
});

test.each([[7], ['AAA'], ['A!AA'], ['====']])('the step %j is refused', async (step) => {
  expect(
    await reasonFor({ claim: { kind: 'chess-sets', fen: 'k2/3/1K1/2R w', result: 'white' }, steps: [step] }),
  ).toMatch(/not base64/);
});

describe('a stored win through a queen ending', () => {
  const stored = readFileSync(casePath('fixtures/chess-sets-v2-slices.jsonl'), 'utf8').trim().split('\n');
  const [claim, ...steps] = stored.slice(1, -1).map((line) => JSON.parse(line));
  const names = steps.filter(Array.isArray).flat();
  const withNames = (list) => ({ claim, steps: [...steps.filter((step) => !Array.isArray(step)), list] });

  test('opens, with its slices in any order', async () => {
    expect((await verifyCertificate(stored)).claim).toMatch(/^White wins/);
    expect(await reasonFor(withNames(names.toReversed()))).toBeNull();
  });

  test.each([
    ['no slices', [], /No move is given/],
    ['no slice with a second queen', names.filter((name) => !/ Q[a-z]\d| QQ/.test(name)), /do not show it/],
    ['no slice after a capture', names.filter((name) => name.includes('?')), /do not show it/],
    ['the slices of a hold', names.map((name) => name.replace('wins', 'holds')), /do not show it/],
    ['a name that is no text', [...names, 7], /not text/],
  ])('is refused with %s', async (_, list, reason) => {
    expect(await reasonFor(withNames(list))).toMatch(reason);
  });

  test('bounds no mate, and shows no other result', async () => {
    expect(await reasonFor(changed({ claim, steps }, { plies: 999 }))).toMatch(/do not bound/);
    for (const result of ['black', 'draw'])
      expect(await reasonFor(changed({ claim, steps }, { result }))).not.toBeNull();
  });
});

test('the steps of one position prove nothing false of another', async () => {
  const below = randomBelow(3);
  const positions = Array.from({ length: 24 }, (_, index) => randomPosition(below, 3, 4, ['P', 'R'][index % 2]));
  const proofs = [];
  for (const position of positions) proofs.push((await certified(position)).result);
  let accepted = 0;
  for (const proof of proofs) {
    for (const position of positions) {
      if (await reasonFor(changed(proof, { fen: makeFen(position) }))) continue;
      expect(tables.probe(position).result).toBe(proof.claim.result);
      accepted++;
    }
  }
  expect(accepted).toBeGreaterThanOrEqual(proofs.length);
});

test('a stored file of version 2 opens', async () => {
  const lines = readFileSync(casePath('fixtures/chess-sets-v2.jsonl'), 'utf8').split('\n');
  const { reason, claim } = await verifyCertificate(lines);
  expect(reason).toBeNull();
  expect(claim).toMatch(
    /White wins.*within.*\n.*these moves keep the win.*\n.*no move keeps the win.*(\n.*)* is a draw/,
  );
});
