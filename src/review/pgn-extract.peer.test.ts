import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parsePgn } from '../chess/index.js';
import { scratchFolder, zugzwang } from '../testing/cli.js';

const ODD_GAMES = `
[Event "As ChessBase writes"]
[Result "1/2-1/2"]

1.e4{[%clk 0:09:58.1]}e5 2.Nf3 Nf6 3.Bc4 Bc5 (3...d6 4.Z0 Nxe4 -+) 4.0-0 0-0 ½-½

[Event "Broken"]
[Result "*"]

1. e4 { never closed
`;

test('pgn-extract reads every game and puzzle that review writes, without a complaint', () => {
  const folder = scratchFolder();
  const files = [join(folder, 'games.pgn'), join(folder, 'puzzles.pgn')];
  const input = readFileSync('examples/club.pgn', 'utf8') + ODD_GAMES;
  zugzwang(['review', '-', '--output', files[0], '--puzzles', files[1]], { input });
  expect(parsePgn(readFileSync(files[0], 'utf8'))).toHaveLength(6);
  for (const file of files) {
    const { error, stdout, stderr } = spawnSync('pgn-extract', ['-s', '--quiet', file], { encoding: 'utf8' });
    expect([error, stderr]).toEqual([undefined, '']);
    const lengths = (text) => parsePgn(text).map(({ moves }) => moves.length);
    expect(lengths(stdout)).toEqual(lengths(readFileSync(file, 'utf8')));
  }
});
