// Whatever release 0.1 wrote must still open. cases/stored-0.1/ holds its output as it was; so do cases/tables/
// (src/tablebase/folder.test.ts) and the certificate of a G3 board, which is too large to keep twice.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { verifyCertificate } from './certificates/index.js';
import { parseFen } from './chess/index.js';
import { recognizeG3Board } from './constructions/exptime/index.js';
import { proveKingHunt } from './constructions/storer/index.js';
import { casePath } from './testing/cases.js';
import { zugzwang } from './testing/cli.js';
import { readStored } from './testing/mutations.js';

const readCase = (name) => readFileSync(casePath(name), 'utf8');
const claimsIn = (text) =>
  text
    .split('\n')
    .filter((line) => line.includes('"kind"'))
    .map((line) => JSON.parse(line));
const G3_BOARD = readCase('g3-board.certificate.jsonl');

test('its certificates, of all eleven kinds, are accepted', async () => {
  const texts = [...readStored('certificates').map(([, text]) => text), G3_BOARD];
  for (const text of texts) {
    const { reason, claim } = await verifyCertificate(text.split('\n'));
    expect(reason).toBeNull();
    expect(claim.split('\n')).toHaveLength(claimsIn(text).length);
  }
  expect(new Set(texts.flatMap(claimsIn).map(({ kind }) => kind)).size).toBe(11);
});

test('its game files have the winners that it found', () => {
  const games = readStored('games');
  const input = games.map(([, text]) => text.trim().replaceAll('\n', ';')).join('\n');
  const answers = zugzwang(['game', 'solve', '--input', '-', '--json'], { input }).json();
  expect(Object.fromEntries(games.map(([name], index) => [name.split('.')[0], answers[index].winner]))).toEqual({
    ...{ '2cl': 'white', atm: 'accept', chips: 'chip', g3: 'I', ncl: 'solvable', qbf: 'exists' },
    ...{ geography: 'white', restricted: 'white', array: 'white', nonstandard: 'white' },
  });
});

test('its compiled boards are known by their FEN alone', () => {
  const hunt = parseFen(readCase('stored-0.1/king-hunt.fen'));
  expect(proveKingHunt(hunt)).toMatchObject({ status: 'proved', result: 'white' });
  const [{ fen, game }] = claimsIn(G3_BOARD);
  expect(recognizeG3Board(parseFen(fen)).game.iLose).toHaveLength(game.iLose.length);
});
