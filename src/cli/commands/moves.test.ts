import { expect, test } from 'vitest';
import { readCases } from '../../testing/cases.js';
import { zugzwang } from '../../testing/cli.js';

test('the moves rows of cases/pitfalls.tsv hold', () => {
  const rows = readCases('pitfalls.tsv').filter(([, command]) => command === 'moves');
  const { status, json } = zugzwang(['moves', '--json', '--input', '-'], {
    input: rows.map((row) => row[2]).join('\n'),
  });
  expect(status).toBe(2);
  expect(json()).toHaveLength(3);
  for (const [index, answer] of json().entries()) {
    const listed = /^moves = (.*) \(/.exec(rows[index][3]);
    if (listed) expect(answer.moves).toEqual(listed[1].split(' '));
    else expect(answer.error.message).toContain('differ in width');
  }
});

test('check, mate and stalemate are told apart', () => {
  const input = 'k7/8/8/8/8/8/8/R3K3 b\nk6R/8/K7/8/8/8/8/8 b\nk/1/K b';
  expect(zugzwang(['moves', '--json', '--input', '-'], { input }).json()).toEqual([
    { moves: ['a8b7', 'a8b8'], check: true, mate: false, stalemate: false },
    { moves: [], check: true, mate: true, stalemate: false },
    { moves: [], check: false, mate: false, stalemate: true },
  ]);
  expect(zugzwang(['moves', 'k7/8/8/8/8/8/8/R3K3 b']).stdout).toContain(
    'Black is in check and has 2 legal moves.\n  king on a8: Kb7 Kb8',
  );
});
