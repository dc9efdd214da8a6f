import { expect, test } from 'vitest';
import { randomMachine, readGameCases, startValue } from '../../testing/logic-games.js';
import { randomBelow } from '../../testing/playouts.js';
import { solveArena } from '../arena/solve.js';
import { isNormal, readG3, solveG3 } from '../g3/index.js';
import { machineToG3, readMachine, solveMachine } from './index.js';
import { machineArena } from './rules.js';

const cases = readGameCases('atm');
const G3_WINNERS = { accept: 'I', reject: 'II', loop: 'draw', draw: 'draw' };

async function winnerThroughG3(machine) {
  const game = readG3(machineToG3(machine));
  expect(isNormal(game)).toBe(true);
  return startValue(await solveG3(game)).winner;
}

test('every case has its result and its count of configurations', () => {
  for (const row of cases) {
    const solution = solveMachine(readMachine(row));
    expect([startValue(solution).winner.replace('draw', 'loop'), solution.states]).toEqual([
      row.result,
      row.configurations,
    ]);
  }
});

test('every case is solved through its G3 game', async () => {
  for (const row of cases) expect(await winnerThroughG3(readMachine(row))).toBe(G3_WINNERS[row.result]);
});

test('the G3 game of a random machine keeps its result', async () => {
  const below = randomBelow(5);
  const results = new Set();
  for (let round = 0; round < 150; round++) {
    const machine = readMachine(randomMachine(below));
    const { winner } = startValue(solveArena(machineArena(machine)));
    results.add(winner);
    expect(await winnerThroughG3(machine)).toBe(G3_WINNERS[winner]);
  }
  expect(results.size).toBe(3);
});

const walker = (next, move) => ({
  game: 'atm',
  states: { q: 'exists', no: 'reject' },
  start: 'q',
  alphabet: ['_'],
  blank: '_',
  rules: [{ state: 'q', read: '_', next, write: '_', move }],
  space: 3,
});

test('a player whose only rule loses cannot stall by taking it back', async () => {
  expect(await winnerThroughG3(readMachine(walker('no', 'S')))).toBe('II');
});

test('a machine whose only run leaves its tape is refused', () => {
  expect(() => solveMachine(readMachine(walker('q', 'R')))).toThrow(/\$\.rules\[0\].*3 cells from cell 2/);
});

test.each([
  [{ input: '00000' }, 'At $.input, 5 symbols do not fit a tape of 4 cells.'],
  [{ input: '2' }, 'At $.input, there is no symbol "2".'],
  [{ start: 'toString' }, 'At $.start, there is no state "toString".'],
  [{ rules: [{ ...cases[0].rules[0], next: 'q9' }] }, '$.rules[0].next'],
  [{ alphabet: ['01', '_'] }, '$.alphabet[0]'],
  [{ space: 1e9 }, '$.space'],
])('refuses %j', (change, message) => {
  expect(() => readMachine({ ...cases[0], ...change })).toThrow(message);
});
