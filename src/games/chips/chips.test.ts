import { expect, test } from 'vitest';
import { randomBelow, refusalOf } from '../../testing/playouts.js';
import { flowsOf } from './flows.js';
import { makeChipMove, readChipPuzzle, solveChips, writeChipPuzzle } from './index.js';
import { chipMoves, playChip, sameState } from './rules.js';

const read = (fields) => readChipPuzzle({ game: 'chips', ...fields });

test.each([1, 2, 3, 4, 5, 6, 7])('Lemma 2.1 holds on every closed walk round %i triangles', (m) => {
  expect(solveChips(read({ triangles: m, laps: 0 }))).toMatchObject({
    flowLaw: true,
    states: 3 * m * (m + 1) * 2 ** m,
  });
});

test.each([1, 2, 3, 4, 5])('k laps round %i triangles take 12mk moves, and turn each triangle k times', (m) => {
  for (const k of [1, 2, 3, 5, -2]) {
    const { moves, flows } = solveChips(read({ triangles: m, laps: k }));
    expect(moves.length).toBe(12 * m * Math.abs(k));
    expect(new Set(flows.flat())).toEqual(new Set([k]));
  }
});

test('random closed walks have equal flows, counted as the paper defines them', () => {
  const puzzle = read({ triangles: 2 });
  const below = randomBelow(3);
  const walk = [];
  const lapsSeen = new Set();
  for (let state = puzzle.from; walk.length < 4000; ) {
    const moves = chipMoves(puzzle, state);
    walk.push(moves[below(moves.length)]);
    state = playChip(state, walk.at(-1));
    if (!sameState(state, puzzle.from)) continue;
    const flows = flowsOf(puzzle, walk);
    expect([flows[1][1], flows[2][1]]).toEqual([flows[0][1], flows[0][4]]);
    lapsSeen.add(flows[0][1]);
  }
  expect(lapsSeen.size).toBeGreaterThan(1);
});

test("passing a triangle takes the eleven moves of the paper's Figure 2", () => {
  const puzzle = read({ triangles: 2, to: { chip: [0, 3] }, laps: 0 });
  const path = solveChips(puzzle).moves.map((move) => makeChipMove(puzzle, move).slice(5));
  expect(path.join('')).toBe('=(1,1)-(1,2)=(0,2)-(0,3)=(1,3)-(1,1)=(0,1)-(0,2)=(1,2)-(1,3)=(0,3)');
});

test.each([4, 5, 6])('a polygon of %i corners is a gear', (corners) => {
  const { flowLaw, flows } = solveChips(read({ triangles: 2, corners }));
  expect([flowLaw, flows[0][0], flows[1][0], flows[2][0]]).toEqual([true, 1, corners - 2, corners - 2]);
});

test('the law fails where the switches leave the ring open, and some states are out of reach', () => {
  const open = { chip: [0, 1], switches: [1, 2, 3].map((corner) => [1, corner]) };
  expect(solveChips(read({ triangles: 1, from: open }))).toMatchObject({ flowLaw: false, moves: { length: 3 } });
  expect(solveChips(read({ triangles: 1, to: open }))).toMatchObject({ status: 'proved', moves: undefined });
});

test('a spent budget gives unknown', () => {
  expect(solveChips(read({ triangles: 40 }), { megabytes: 1 })).toEqual({ status: 'unknown', stopped: 'memory' });
});

test('a puzzle is written as it is read, and bad ones are refused by place', () => {
  const puzzle = read({ triangles: 2, to: { chip: [0, 4] } });
  expect(readChipPuzzle(JSON.parse(JSON.stringify(writeChipPuzzle(puzzle))))).toEqual(puzzle);
  const placeOf = (fields) => refusalOf(() => read({ triangles: 1, ...fields })).place.path;
  expect(refusalOf(() => read({ triangles: 0 })).message).toBe(
    'At $.triangles, expected a whole number from 1 to 100.',
  );
  expect(placeOf({ from: { chip: [0, 2] } })).toBe('$.from.chip');
  expect(placeOf({ to: { chip: [2, 1] } })).toBe('$.to.chip');
  expect(placeOf({ to: { chip: [0, 1], switches: [[1, 1]] } })).toBe('$.to.switches');
});
