import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { casePath } from '../../../testing/cases.js';
import { scratchFolder, zugzwang } from '../../../testing/cli.js';
import { readGameCases } from '../../../testing/logic-games.js';

const rows = ['atm', 'g3', 'ncl', '2cl'].flatMap(readGameCases);
const small = JSON.stringify(readGameCases('g3')[1]);
const lines = (games) => games.map((game) => JSON.stringify(game)).join('\n');

test('`game solve` answers every case without its labels being true, and `verify` accepts the proofs', () => {
  const proof = join(scratchFolder(), 'proof.jsonl');
  const input = lines(rows.map((row) => ({ ...row, winner: 'nobody', result: 7, length: 0 })));
  const { status, json } = zugzwang(['game', 'solve', '--input', '-', '--json', '--certificate', proof], { input });
  expect(status).toBe(0);
  json().forEach((answer, index) => {
    const { winner, result, length, configurations } = rows[index];
    expect(answer).toMatchObject(
      JSON.parse(JSON.stringify({ status: 'proved', winner, result, length, configurations })),
    );
    if (answer.plies !== null) expect(answer.moves).toHaveLength(answer.plies);
  });
  expect(zugzwang(['verify', proof, '--json']).json()[0].claim.split('\n')).toHaveLength(rows.length);
});

test('each kind has words and a picture, and bad games among them name their place', () => {
  const folder = scratchFolder();
  const games = [
    ...['atm', 'g3', 'ncl', '2cl'].map((kind) => readGameCases(kind)[0]),
    { ...JSON.parse(small), true: ['z'] },
  ];
  const { status, stdout, stderr } = zugzwang(['game', 'solve', '--input', '-', '--svg', join(folder, 'g.svg')], {
    input: lines(games),
  });
  expect([status, stderr]).toEqual([2, 'Line 5: At $.true[0], there is no variable "z".\n']);
  expect(stdout).toMatch(/The machine rejects in.*Player I wins in.*Solvable in 1 move.*Black wins in/s);
  for (const line of [1, 2, 3, 4]) expect(readFileSync(join(folder, `g-${line}.svg`), 'utf8')).toContain('<svg');
});

test('a game too large for the budget is unknown, with its size', () => {
  const rings = zugzwang(['construct', 'rings', '--bits', '40']).stdout;
  const { status, json } = zugzwang(['game', 'solve', '-', '--json', '--time', '0.1'], { input: rings });
  expect([status, json()[0].reason]).toEqual([3, expect.stringContaining('80 variables')]);
});

test('`game board` proves the result, or says what it assumes', () => {
  const [proof, pgn] = ['proof.jsonl', 'game.pgn'].map((name) => join(scratchFolder(), name));
  const [answer] = zugzwang(['game', 'board', '-', '--json', '--certificate', proof, '--pgn', pgn], {
    input: small,
  }).json();
  expect(answer).toMatchObject({ status: 'proved', result: 'black', assumptions: [] });
  expect(readFileSync(pgn, 'utf8')).toMatch(/#\s0-1\n$/);
  expect(zugzwang(['verify', proof]).stdout).toMatch(/^Valid\. Black wins the 178x178/);
  expect(zugzwang(['game', 'board', '-', '--time', '0'], { input: small }).stdout).toMatch(
    /on one assumption\.\nAssumed: A player/,
  );
});

test('a stored certificate of a board is still read', () => {
  expect(zugzwang(['verify', casePath('g3-board.certificate.jsonl')]).status).toBe(0);
});

test('a person plays the game, and its board', () => {
  const file = join(scratchFolder(), 'game.json');
  writeFileSync(
    file,
    JSON.stringify({
      game: 'g3',
      x: ['a'],
      y: ['b'],
      iLose: [],
      iiLose: [
        ['a', 'b'],
        ['a', '-b'],
      ],
    }),
  );
  expect(zugzwang(['game', 'solve', file, '--as', 'I'], { input: 'b\na\n' }).stdout).toMatch(
    /"b" is not a move.*Player II has no flip/s,
  );
  const { stdout } = zugzwang(['game', 'board', file, '--as', 'black'], { input: 'quit\n' });
  expect(stdout).toMatch(/White plays \w+\.\nThe board is at rest\.\n {2}\w+ {2}flip b\n/);
});
