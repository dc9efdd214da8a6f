import { expect, test } from 'vitest';
import { INITIAL_FEN } from '../../chess/fen.js';
import { zugzwang } from '../../testing/cli.js';

test('perft counts, and divides by the first move', () => {
  const [answer] = zugzwang(['perft', INITIAL_FEN, '--depth', '3', '--divide', '--json']).json();
  expect(answer).toMatchObject({ status: 'proved', nodes: 8902, divide: { e2e4: 600, a2a3: 380 } });
  expect(zugzwang(['perft', INITIAL_FEN, '--depth', '2']).stdout).toContain('400 nodes at depth 2.');
});

test('a spent budget gives no count', () => {
  const { status, json } = zugzwang(['perft', INITIAL_FEN, '--depth', '14', '--time', '0.05', '--json']);
  expect([status, json()]).toEqual([3, [{ status: 'unknown', nodes: null, atLeast: 0, stopped: 'time' }]]);
});

test('a missing or bad depth is a usage error', () => {
  expect(zugzwang(['perft', INITIAL_FEN]).status).toBe(2);
  expect(zugzwang(['perft', INITIAL_FEN, '--depth', '2.5']).status).toBe(2);
});
