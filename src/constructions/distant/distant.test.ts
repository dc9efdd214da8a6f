import { describe, expect, test } from 'vitest';
import { makeFen } from '../../chess/fen.js';
import { copyPosition, isLegal, legalMoves, play, playInPlace } from '../../chess/rules.js';
import { PAWN, ROOK, roleOf } from '../../chess/types.js';
import { reach } from '../../problems/reach/index.js';
import { readCases } from '../../testing/cases.js';
import { refusalOf } from '../../testing/playouts.js';
import {
  constructCounter,
  constructCounterOfSize,
  constructShitov,
  constructShitovOfSize,
  shortestGame,
} from './index.js';

function expectGameToArrive(pair) {
  const position = copyPosition(pair.from);
  let plies = 0n;
  for (const move of shortestGame(pair)) {
    if (!isLegal(position, move)) throw new Error(`Ply ${plies + 1n} is not legal.`);
    playInPlace(position, move);
    plies++;
  }
  expect(plies).toBe(pair.plies);
  expect(String(position.board)).toBe(String(pair.to.board));
  expect(position.turn).toBe(pair.to.turn);
}

function expectExact(pair) {
  expect(BigInt(reach(pair.from, pair.to).moves.length)).toBe(pair.plies);
  expectGameToArrive(pair);
}

/** The proofs assume that a track touches only itself, in order, and that a rook can go only across its switch. */
function expectNothingElseTouches({ from: { width, height, board }, mechanism: { tracks, couplings } }) {
  const squares = new Set(tracks.flat());
  expect(squares.size).toBe(tracks.flat().length);
  const isInside = (square) => square >= 2 * width && square < (height - 2) * width;
  expect([...squares].every(isInside)).toBe(true);
  const around = (square, steps) =>
    steps
      .filter(([files]) => (square % width) + files >= 0 && (square % width) + files < width)
      .map(([files, ranks]) => square + files + ranks * width)
      .filter((other) => roleOf(board[other]) !== PAWN)
      .sort();
  const faults = [];
  for (const [index, track] of tracks.entries()) {
    for (const [at, square] of track.entries()) {
      const found = around(square, [
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]);
      const open = index === 0 && found.length === 1;
      const wanted = [track[at - 1] ?? (open ? [] : track.at(-1)), track[at + 1] ?? (open ? [] : track[0])];
      if (String(found) !== String(wanted.flat().sort())) faults.push(square);
    }
  }
  for (const { driving, driven } of couplings) {
    for (const [at, square] of [...driving, ...driven].entries()) {
      const found = around(square, [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
      ]);
      if (String(found) !== String([...driven, ...driving][at])) faults.push(square);
    }
  }
  expect(faults).toEqual([]);
}

describe("Shitov's pair", () => {
  test.each(readCases('reach.tsv').filter(([name]) => /^shitov-[\d,]+$/.test(name)))('%s', (name, from, to, plies) => {
    const pair = constructShitov(name.slice('shitov-'.length).split(',').map(Number));
    expect([makeFen(pair.from), makeFen(pair.to), String(pair.plies)]).toEqual([from, to, plies]);
  });

  test.each(['2', '3', '5', '7', '9', '11', '20', '2,2', '3,2', '5,4', '6,9', '2,3,2'])(
    'the formula for %s is what reach finds',
    (periods) => expectExact(constructShitov(periods.split(',').map(Number))),
  );

  test('square boards', () => {
    expectExact(constructShitovOfSize(17));
    // The distances of a single greedy choice of wheels.
    const floors = { 14: 516n, 20: 31150n, 30: 4438766n, 50: 88135923146n, 100: 51282859596601109040274n };
    for (const [size, plies] of Object.entries(floors)) {
      const pair = constructShitovOfSize(Number(size));
      expect(pair.plies).toBeGreaterThanOrEqual(plies);
      expect([pair.from.width, pair.from.height]).toEqual([Number(size), Number(size)]);
      expectNothingElseTouches(pair);
    }
  });

  test('bad input is refused by name', () => {
    expect(refusalOf(() => constructShitov([4, 1])).message).toContain('Period 2 is 1');
    expect(refusalOf(() => constructShitov([])).code).toBe('no-periods');
    expect(refusalOf(() => constructShitov([1e15])).code).toBe('board-too-large');
    expect(refusalOf(() => constructShitovOfSize(13)).message).toContain('14x14');
    expect(refusalOf(() => constructShitovOfSize(1e9)).code).toBe('board-too-large');
  });
});

describe('the counter', () => {
  /** Every position of one tile, as a graph. The crank's ends are joined, as the wheel that drives a tile joins them. */
  function tileGraph({ from, mechanism }) {
    const crank = mechanism.tracks[0];
    const holeOf = ({ board }) => board.indexOf(0, 2 * from.width);
    const edges = new Map();
    const waiting = [from];
    for (const position of waiting) {
      if (edges.has(String(position.board))) continue;
      const hole = holeOf(position);
      const moves = legalMoves(position).filter(
        (move) => move.to === hole && roleOf(position.board[move.from]) !== PAWN,
      );
      if (hole === crank[0]) moves.push({ from: crank.at(-1), to: hole });
      if (hole === crank.at(-1)) moves.push({ from: crank[0], to: hole });
      const next = moves.map((move) => ({ ...play(position, move), turn: 'white' }));
      const track = (square) => mechanism.tracks.findIndex((squares) => squares.includes(square));
      const label = (move) => (roleOf(position.board[move.from]) === ROOK ? 'swap' : `track ${track(hole)}`);
      edges.set(String(position.board), new Map(next.map(({ board }, index) => [String(board), label(moves[index])])));
      waiting.push(...next);
    }
    return edges;
  }

  test.each([2, 3, 4, 5, 6, 7, 8])('the positions of a tile of gear %i form one cycle with dead ends', (gear) => {
    const pair = constructCounter(1, { gear });
    const edges = tileGraph(pair);
    for (let size = 0; size !== edges.size; ) {
      size = edges.size;
      for (const [key, next] of edges) {
        if (next.size > 1) continue;
        for (const other of next.keys()) edges.get(other).delete(key);
        edges.delete(key);
      }
    }
    expect([...edges.values()].every((next) => next.size === 2)).toBe(true);
    expect(edges.has(String(pair.from.board))).toBe(true);
    const labels = [...edges.values()].flatMap((next) => [...next.values()]);
    const uses = (label) => labels.filter((other) => other === label).length / 2;
    const [crank, wheel] = pair.mechanism.tracks;
    expect(['track 0', 'track 1', 'swap'].map(uses)).toEqual([crank.length, gear * wheel.length, 2 * (gear + 2)]);
    // The cycle is the game that `shortestGame` plays, in which the hole never turns back.
    expectGameToArrive(pair);
  });

  test.each([
    [1, 2, 1],
    [2, 2, 1],
    [3, 2, 1],
    [4, 2, 1],
    [3, 2, 2],
    [4, 2, 2],
    [5, 2, 4],
    [4, 2, 3],
    [3, 3, 2],
    [2, 4, 1],
    [3, 5, 2],
    [2, 8, 1],
  ])('the recurrence for %i wheels of gear %i in %i columns is what reach finds', (wheels, gear, columns) => {
    const pair = constructCounter(wheels, { gear, columns });
    expect(pair.columns).toBe(columns);
    expectExact(pair);
  });

  test('unfolded, b bits take 96 * 2^b - 80 plies', () => {
    for (const bits of [1, 2, 7, 64, 333]) {
      expect(constructCounter(bits, { columns: 1 }).plies).toBe(96n * 2n ** BigInt(bits) - 80n);
    }
  });

  test('however it is folded, nothing touches that should not', () => {
    for (const gear of [2, 3, 8]) {
      for (let wheels = 1; wheels <= 14; wheels++) {
        for (const columns of [undefined, 2, 3, 5])
          expectNothingElseTouches(constructCounter(wheels, { gear, columns }));
      }
    }
    for (let size = 11; size <= 64; size++) expectNothingElseTouches(constructCounterOfSize(size));
  });

  test('square boards are filled, and pass every pair of wheels', () => {
    expectExact(constructCounterOfSize(20));
    const distances = [30, 50, 100, 200].map((size) => constructCounterOfSize(size).plies);
    expect(distances[1]).toBeGreaterThan(constructShitovOfSize(50).plies);
    expect(distances[3]).toBeGreaterThan(2n ** (200n ** 2n / 36n));
  });

  test('bad input is refused by name', () => {
    expect(refusalOf(() => constructCounterOfSize(10)).message).toContain('11x11');
    expect(refusalOf(() => constructCounterOfSize(12, { gear: 3 })).message).toContain('13x13');
    expect(refusalOf(() => constructCounter(0)).message).toContain('bits');
    expect(refusalOf(() => constructCounter(3, { gear: 1 })).message).toContain('gear');
    expect(refusalOf(() => constructCounter(400_000, { columns: 1 })).code).toBe('board-too-large');
  });
});
