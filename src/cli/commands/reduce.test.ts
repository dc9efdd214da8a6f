import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { casePath } from '../../testing/cases.js';
import { scratchFolder, zugzwang } from '../../testing/cli.js';

const FALSE_FORMULA = 'p cnf 2 2\ne 1 0\na 2 0\n1 2 0\n-1 -2 0\n';

test('a formula becomes a board that is solved from its FEN, drawn and verified', () => {
  const [svg, proof] = ['board.svg', 'proof'].map((name) => join(scratchFolder(), name));
  const [board] = zugzwang(['reduce', '-', '--to', 'chess', '--json', '--svg', svg], { input: FALSE_FORMULA }).json();
  expect(board).toMatchObject({ width: board.height, note: expect.stringMatching(/is ours/) });
  expect(board.regions.map(({ label }) => label)).toContain('∀x2');
  expect(readFileSync(svg, 'utf8')).toMatch(/^<svg/);
  const solved = zugzwang(['solve', '-', '--json', '--certificate', proof], { input: board.fen });
  expect(solved.json()).toMatchObject([{ status: 'proved', result: 'black' }]);
  expect(zugzwang(['verify', proof]).stdout).toMatch(/^Valid\. Black wins/);
});

test('reductions chain, and game solve reads each line of a file, stored games included', () => {
  const [svg, proof] = ['grid.svg', 'proof'].map((name) => join(scratchFolder(), name));
  const reduced = zugzwang(['reduce', '-', '--to', 'nonstandard', '--svg', svg], { input: FALSE_FORMULA });
  const lines = [
    reduced.stdout,
    readFileSync(casePath('geography.json'), 'utf8'),
    'p cnf 1 1;1 0\n',
    'p cnf 1 1;2 0\n',
  ];
  const solved = zugzwang(['game', 'solve', '--input', '-', '--json', '--certificate', proof], {
    input: lines.join(''),
  });
  expect(solved.json().map(({ winner, error }) => winner ?? error.code)).toEqual([
    'black',
    'black',
    'exists',
    'qdimacs-range',
  ]);
  expect([solved.status, zugzwang(['verify', proof]).status]).toEqual([2, 0]);
});

test('a person can play a formula', () => {
  const file = join(scratchFolder(), 'formula');
  writeFileSync(file, FALSE_FORMULA);
  const { stdout } = zugzwang(['game', 'solve', file, '--as', 'exists'], { input: '7\n1\n' });
  expect(stdout).toMatch(/"7" is not a move here.*forall plays 2\..*forall wins/s);
});

test('a gadget is drawn and checked', () => {
  const { stdout, status } = zugzwang(['gadgets', 'start-sw', '--check']);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/ k .*holds over.*Contract:/s)]);
});

test('from-start streams a game', () => {
  const { stdout } = zugzwang(['construct', 'from-start', 'k1K', 'b']);
  expect(stdout).toMatch(/^The game needs a 66x66 board.*\n487 plies\.\n$/s);
});
