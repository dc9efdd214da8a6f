import picocolors from 'picocolors';
import { expect, test } from 'vitest';
import { parseFen } from '../../chess/fen.js';
import { makeDiagram } from './diagram.js';

const position = parseFen('2k/3/P2/K2');

test('a plain diagram has letters, dots and coordinates', () => {
  expect(makeDiagram(position).split('\n')).toEqual(['4  . . k', '3  . . .', '2  P . .', '1  K . .', '   a b c']);
});

test('labels widen the cells, and the board can be flipped', () => {
  const labels = new Map([
    [0, '*'],
    [1, '12'],
  ]);
  const lines = makeDiagram(position, { labels, flip: true }).split('\n');
  expect([lines[0], lines[4]]).toEqual(['1   . 12 K*', '    c  b  a']);
});

test('escape codes appear only where colour is allowed', () => {
  const tints = new Map([[1, 'green']]);
  expect(makeDiagram(position, { tints, colors: picocolors.createColors(false) })).toBe(makeDiagram(position));
  expect(makeDiagram(position, { tints, colors: picocolors.createColors(true) })).toContain('\x1b[48;5;114');
});

test('a huge board is described', () => {
  const text = makeDiagram(parseFen(`999k/${'P'.repeat(20)}980/K999`));
  expect(text).toMatch(/1000x3.*\nWhite: king on a1, 20 pawns.\nBlack: king on all3.$/);
});
