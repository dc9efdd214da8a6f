// Keeps docs/claims.md true to the tests, and checks those of its claims that no area's own tests do.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseFen, parseMove, parseSetup, play } from './chess/index.js';
import { PawnBlocks } from './pawns/index.js';
import { findMate } from './problems/index.js';
import { formatValue } from './values/index.js';

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), 'utf8');

test('each claim names tests that exist, or says that it is not checked', () => {
  const rows = read('docs/claims.md').match(/^\| (?!claim |--- ).*/gm);
  expect(rows.length).toBeGreaterThan(30);
  for (const row of rows) {
    const [, , finding, , tests] = row.split(/(?<!\\)\|/).map((cell) => cell.trim());
    expect(tests === '', row).toBe(finding.includes('Not checked'));
    for (const named of tests === '' ? [] : tests.split('<br>')) {
      const [, file, title] = /^`(.+\.test\.ts)`: (.+)$/.exec(named);
      const titles = [...read(file).matchAll(/(?:test|describe|\))\(\s*(['"])(.+?)\1,/g)].map((match) => match[2]);
      expect(titles, file).toContain(title);
    }
  }
});

test("Retchkiman's blocks", () => {
  const sums = {
    // Section 3, where the paper is right, and then Figures 3.8 and 3.10, where it has ^ and *.
    '8/8/8/p7/8/8/P7/8': '^',
    '8/2p5/8/8/2P5/8/8/8': 'v',
    '8/8/p7/8/8/8/P7/8': '^^*',
    '8/7p/8/8/8/8/7P/8': '0',
    '8/8/8/pp6/8/PP6/8/8': '0',
    '8/8/8/3pp3/8/4P3/3P4/8': '*',
    '8/8/p7/8/8/P7/8/8': '0',
    // Remark 16: Black wins the count with the star on c3 and c5, but on c4 and c6 whoever starts does.
    '8/2p5/p7/2p1p1p1/8/2P1P1P1/P7/8': '{-1^^*|-2^^*}',
    '8/2p5/p1p5/4p1p1/2P5/4P1P1/P7/8': '{^^*|-1^^*}',
    // Example 3.
    '8/p7/8/2pp1p1p/8/2PP1P1P/P7/8': '0',
  };
  const blocks = new PawnBlocks();
  const found = Object.keys(sums).map((fen) => [fen, formatValue(blocks.split(parseSetup(fen)).sum)]);
  expect(Object.fromEntries(found)).toEqual(sums);
});

// The paper has 3 for each line with Bxg7, and 10 for the last.
test.each([
  ['Bxg7', 3],
  ['gxh7 Bxg7', 4],
  ['gxh7 Nxe8', 4],
])("Drummond-Cole's Figure 11 after %s is mate in %i", async (line, moves) => {
  const sans = line.split(' ');
  const start = parseFen(`rk1KRBRB/p3PpPp/p3PnPb/N3p1p1/4P1P1/8/8/8 ${sans.length === 1 ? 'b' : 'w'}`);
  const position = sans.reduce((before, san) => play(before, parseMove(before, san)), start);
  expect(await findMate(position, { maxMoves: moves })).toMatchObject({ plies: 2 * moves - 1, shortest: true });
});
