// The parts of the page that need no browser.
import { expect, test } from 'vitest';
import { legalMoves, parseFen, parseMove, play } from 'zugzwang/chess';
import { readWords } from '../board/line.js';
import { formulaToQdimacs } from '../jobs/formula.js';
import { dragged, under } from '../panorama/camera.js';
import { packMoves, Reel } from '../panorama/film.js';

test.each([
  'forall x exists y: (x or y) and (not x or not y)',
  '∀x ∃y (x ∨ y) ∧ (¬x ∨ ¬y)',
  'FORALL p. EXISTS q.\r\n(p || q) && (!p | -q)',
])('reads %s', (text) => {
  expect(formulaToQdimacs(text)).toBe('p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0');
});

test.each([
  ['', '"exists" or "forall" in place of its end'],
  ['exists x x: x', 'quantified twice'],
  ['exists x y: x or y and x', 'in place of "or" at character 15'],
  ['exists x y: (x and y)', '"or" or ")"'],
])('refuses %j', (text, message) => {
  expect(() => formulaToQdimacs(text)).toThrow(message);
});

test('a reel shows the same board as plain play, in any order', () => {
  const positions = [parseFen('4k3/3p3P/8/4P3/8/8/8/4K3 b')];
  const moves = ['d5', 'exd6', 'Kd7', 'h8=N', 'Kxd6'].map((san) => {
    const move = parseMove(positions.at(-1), san);
    positions.push(play(positions.at(-1), move));
    return move;
  });
  const reel = new Reel({ start: positions[0], moves: packMoves(moves), regions: [] });
  for (const ply of [5, 1, 2, 4, 0, 3]) {
    reel.seek(ply);
    expect([reel.position.board, legalMoves(reel.position)]).toEqual([
      positions[ply].board,
      legalMoves(positions[ply]),
    ]);
  }
});

test('zooming keeps the point under the pointer', () => {
  const [camera, pointer] = [
    { x: 900, y: 700, scale: 2 },
    { x: 120, y: -80 },
  ];
  const zoomed = dragged(camera, pointer, pointer, 4, { width: 2000, height: 2000 }, { width: 800, height: 600 });
  expect([zoomed.scale, under(zoomed, pointer)]).toEqual([8, under(camera, pointer)]);
});

test('a link keeps its moves up to the first that is not legal', () => {
  const { plies, error } = readWords(parseFen('4k3/8/8/8/8/8/4P3/4K3 w'), 'e2e4 -- e4e5 e8e6 e1e2');
  expect(plies.map(({ san }) => san)).toEqual(['e4', '--', 'e5']);
  expect(error).toContain('e8e6');
});
