import { expect, test } from 'vitest';
import { findMate, parseStipulation, solveProblem } from '../problems/index.js';
import { INITIAL_FEN, parseFen } from './fen.js';
import { perft } from './perft.js';

const problem = (fen, stipulation) => (budget) =>
  solveProblem(parseFen(fen), parseStipulation(stipulation), { certificate: true }, budget);

// The same men under other stipulations would meet each other's entries, and the other boards each other's tables.
const JOBS = [
  problem('k3/4/1K2/3R w', '#3'),
  problem('k3/4/1K2/3R w', '=3'),
  problem('k3/4/1K2/3R w', 'h#2'),
  problem('kbK5/pp6/1P6/8/8/8/8/R7 w', '#2'),
  (budget) => perft(parseFen(INITIAL_FEN), 4, budget),
  (budget) => findMate(parseFen('2k2/5/5/5/R3K w'), {}, budget),
];

test('jobs that share the kernel give what each gives alone, even if started from inside each other', async () => {
  const alone = [];
  for (const job of JOBS) alone.push(await job({}));
  expect(alone.every(({ status }) => status === 'proved')).toBe(true);

  const nested = [];
  const signalThatStarts = (index) => ({
    get aborted() {
      nested[index] ??= JOBS[index]({});
      return false;
    },
  });
  const stopped = JOBS.map((job) => job({ signal: { aborted: true } }));
  const together = JOBS.map((job, index) => job({ signal: signalThatStarts((index + 1) % JOBS.length) }));
  expect(await Promise.all(together)).toEqual(alone);
  expect(await Promise.all(nested)).toEqual(alone);
  expect(await Promise.all(stopped)).toMatchObject(JOBS.map(() => ({ stopped: 'interrupted' })));
});
