import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Meter } from '../base/budget.js';
import { readCases } from '../testing/cases.js';
import { scatteredPositions, smallSizes } from '../testing/scattered.js';
import { INITIAL_FEN, makeFen, parseFen } from './fen.js';
import { perft, plainPerft } from './perft.js';

const rows = readCases('perft.tsv');

test('every row of cases/perft.tsv holds', async () => {
  for (const [fen, depth, nodes] of rows) {
    expect((await perft(parseFen(fen), Number(depth))).nodes, `${fen} at ${depth}`).toBe(BigInt(nodes));
  }
});

test('the plain rules alone give the smaller rows', () => {
  for (const [fen, depth, nodes] of rows.filter((row) => Number(row[2]) < 30_000)) {
    expect(plainPerft(parseFen(fen), Number(depth), new Meter()), `${fen} at ${depth}`).toBe(BigInt(nodes));
  }
});

test('the kernel counts as the plain rules do on boards of every shape', async () => {
  const agree = fc.asyncProperty(scatteredPositions(smallSizes), async (position) => {
    const depth = plainPerft(position, 2, new Meter()) < 150 ? 4 : 3;
    expect((await perft(position, depth)).nodes, makeFen(position)).toBe(plainPerft(position, depth, new Meter()));
  });
  await fc.assert(agree, { seed: 1983, numRuns: 150 });
});

test.each([INITIAL_FEN, 'rnbqkbnrr/9/9/9/9/9/9/9/RNBQKBNRR w'])('a signal stops the count of %s', async (fen) => {
  let polls = 0;
  const signal = {
    get aborted() {
      return ++polls > 3;
    },
  };
  expect(await perft(parseFen(fen), 12, { signal })).toMatchObject({ status: 'unknown', stopped: 'interrupted' });
  expect((await perft(parseFen(INITIAL_FEN), 3)).nodes).toBe(8902n);
});

test('depth 0 has one node, and a depth past the limit is refused', async () => {
  expect((await perft(parseFen(INITIAL_FEN), 0)).nodes).toBe(1n);
  expect((await perft(parseFen('k/1/1/K w'), 500)).nodes).toBe(0n);
  await expect(perft(parseFen(INITIAL_FEN), 501)).rejects.toMatchObject({ code: 'perft-depth' });
});
