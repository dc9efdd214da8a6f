import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Meter } from '../base/budget.js';
import { pausable, restarting, takeTurns } from './scheduler.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Work that takes all of its turn on the fake clock, and notes the turn. */
function workInto(turns) {
  return (seconds) => {
    vi.advanceTimersByTime(Math.ceil(1000 * seconds));
    return turns.push(seconds) > 0;
  };
}

async function run(tasks, seconds, isDone = () => false) {
  for await (const _ of takeTurns({ title: '', tasks, seconds, isDone }, new Meter()));
}

const sum = (turns) => turns.reduce((total, seconds) => total + seconds, 0);

test('tasks share the time by their weights', async () => {
  const [heavy, light] = [[], []];
  await run([pausable('', () => 3, workInto(heavy)), pausable('', () => 1, workInto(light))], 40);
  expect([sum(heavy), sum(light)].map(Math.round)).toEqual([30, 10]);
});

test('a search that starts afresh spends most of its time on its last turn', async () => {
  const turns = [];
  await run([restarting('', () => 1, workInto(turns))], 60);
  expect(turns.at(-1)).toBeGreaterThan(40);
  expect(sum(turns)).toBeLessThanOrEqual(60);
});

test('a search that ends before its time is not run again, and neither is any task once the phase is done', async () => {
  const [quick, turns] = [vi.fn(), []];
  await run([restarting('', () => 1, quick), pausable('', () => 1, workInto(turns))], 60, () => turns.length === 5);
  expect([quick.mock.calls.length, turns.length]).toEqual([1, 5]);
});

test('a search that has ended starts again in a new round, and keeps to its longest turn', async () => {
  const [quick, turns, limited] = [vi.fn(), [], []];
  const rounds = { longest: () => 1, round: () => Math.floor(turns.length / 10) };
  await run(
    [restarting('', () => 1, quick, rounds), pausable('', () => 1, workInto(turns))],
    60,
    () => turns.length === 25,
  );
  await run([restarting('', () => 1, workInto(limited), rounds)], 10);
  expect([quick.mock.calls.length, Math.max(...limited)]).toEqual([3, 1]);
});

test('a task whose weight has grown does not wait off the turns that it had with little', async () => {
  const [steady, rising] = [[], []];
  const weight = () => (sum(steady) < 5 ? 0.01 : 10);
  await run([pausable('', () => 1, workInto(steady)), pausable('', weight, workInto(rising))], 10);
  expect(sum(steady)).toBeLessThan(5.8);
});
