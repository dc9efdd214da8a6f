import { readdirSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { countMen } from '../../chess/count-men.js';
import { makeFen, parseFen } from '../../chess/fen.js';
import { inCheck, legalMoves, play } from '../../chess/rules.js';
import { COLORS, opposite, PAWN, roleOf } from '../../chess/types.js';
import { scratchFolder } from '../../testing/cli.js';
import { playout, randomBelow, randomPosition } from '../../testing/playouts.js';
import { Tablebase } from '../index.js';
import { ResultFiles } from './files.node.js';

/** The position with some men on random squares, and either side to move; undefined if that is illegal. */
function shuffled(root, squares, below) {
  const board = root.board.map((man, square) => (squares.includes(square) ? 0 : man));
  for (const from of squares) {
    const empty = [...board.keys()].filter((square) => board[square] === 0);
    board[empty[below(empty.length)]] = root.board[from];
  }
  const turn = below(2) ? 'white' : 'black';
  return inCheck({ ...root, board, turn: opposite(turn) }) ? undefined : { ...root, board, turn };
}

async function distances(root) {
  const tables = new Tablebase();
  expect(await tables.prepare(root)).toBe(true);
  return tables;
}

/** The positions of random games from the root. */
function sample(below, root, games) {
  return Array.from({ length: games }, () => [...playout(below, root, 14)].map(({ position }) => position)).flat();
}

/** Plays the tables' moves for one side's question against random ones, and expects the answer never to change. */
function expectPlayable(results, below, root, side) {
  const wins = results.wins(root, side);
  let position = root;
  for (let ply = 0; legalMoves(position).length > 0 && (wins || ply < 12); ply++) {
    const moves = (position.turn === side) === wins ? results.bestMoves(position, side) : legalMoves(position);
    expect(moves.length > 0 && ply < 500, makeFen(position)).toBe(true);
    position = play(position, moves[below(moves.length)]);
    expect(results.wins(position, side), makeFen(position)).toBe(wins);
  }
  if (wins) expect(inCheck(position) && position.turn).toBe(opposite(side));
}

/** Expects all that is known of some positions to agree with the distances, and some to be playable. Returns it. */
function expectSound(results, exact, positions, below, games = 10) {
  const known = positions.flatMap((position) =>
    COLORS.map((side) => ({ position, side, wins: results.wins(position, side) })),
  );
  const decided = known.filter(({ wins }) => wins !== undefined);
  const wrong = decided.filter(({ position, side, wins }) => wins !== exact.mateIn(position, side) < Infinity);
  expect(wrong.slice(0, 3).map(({ position, side }) => `${side}: ${makeFen(position)}`)).toEqual([]);
  for (let game = 0; game < games && decided.length > 0; game++) {
    const { position, side } = decided[below(decided.length)];
    expectPlayable(results, below, position, side);
  }
  return decided;
}

describe('every bound agrees with the distances to mate, and can be played out', () => {
  test.each([
    ['a rook each and a pawn', '1k1/r2/1P1/K1R w'],
    ['queens', '2kq/4/1P2/QK2 b'],
    ['pawns on both sides, with en passant', 'k1/p1/2/2/1P/KR w'],
    ['a bare king', '2k/3/P2/NKB b'],
    ['no pawns, on a square board', 'k1r1/4/4/1RBK w'],
    ['no pawns, on a board of an odd size', 'k1n1b/5/3QK w'],
    ['six men', 'kb/2/Pn/RK w'],
    ['one file', 'k/1/p/1/1/P/R/K w'],
    ['8x8', '8/8/3k4/8/8/1r6/8/2Q1K3 w'],
  ])('%s', async (_, fen) => {
    const root = parseFen(fen);
    const exact = await distances(root);
    const below = randomBelow(fen.length);
    const { results } = new Tablebase();
    const positions = sample(below, root, 25);
    const check = () => expectSound(results, exact, positions, below);
    let refined = 0;
    for (const position of positions) while (await results.refine(position)) if (refined++ < 12) check();
    check();
    expect(positions.map((it) => results.probe(it))).toEqual(positions.map((it) => exact.probe(it).result));
  });
});

test.each([
  ['a runner against a queen', 'k3/3q/4/1P2/K1Q1 w'],
  ['a pawn each', 'k1q/p2/1P1/KQ1 w'],
  ['two pawns', 'k1q/3/PP1/KQ1 w'],
  ['en passant', 'kq/p1/2/2/1P/KQ w'],
  ['a blocked pawn and a knight', 'k1n/p2/P2/K1Q b'],
  ['a bishop, which is often stalemated', 'k2b/4/4/2P1/K1Q1 w'],
  ['a rook against the holder', 'k1q/3/1P1/3/KR1 b'],
])('what the restricted game shows is true, and can be played out: %s', async (_, fen) => {
  const [root, below] = [parseFen(fen), randomBelow(fen.length)];
  const [exact, positions] = [await distances(root), sample(below, root, 60)];
  for (const [side, wins] of [
    ['white', true],
    ['black', false],
    ['white', false],
  ]) {
    const { results } = new Tablebase();
    expect(await results.restricted(root, side, wins).solve({})).toBe(true);
    const decided = expectSound(results, exact, positions, below, 40);
    const shown = decided.filter((it) => it.side === side && it.wins === wins && countMen(it.position) > 4);
    expect(shown.length, `${side} ${wins}`).toBeGreaterThan(4);
  }
});

test.each([
  ['free pawns', 'k1q/p2/3/2P/KQ1 w'],
  ['pawns that can take each other', 'k1q/p2/3/1P1/KQ1 w'],
  ['two runners', 'k1q/3/P2/2P/KQ1 w'],
  ['en passant', 'kq/p1/2/1P/2/KQ w'],
  ['a knight', 'k1n/p2/2p/3/KQ1 w'],
])('each concession shows more, and nothing false: %s', async (_, fen) => {
  const [root, below] = [parseFen(fen), randomBelow(fen.length)];
  const men = [...root.board.keys()].filter((square) => roleOf(root.board[square]) > PAWN);
  const positions = Array.from({ length: 4000 }, () => shuffled(root, men, below)).filter(Boolean);
  const exact = await distances(root);
  let gained = 0;
  for (const [side, wins] of [
    ['white', true],
    ['black', false],
  ]) {
    const counts = [];
    for (const concessions of [0, 1, undefined]) {
      const { results } = new Tablebase();
      await results.restricted(root, side, wins, concessions).solve({});
      const shown = positions.filter((position) => results.wins(position, side) === wins);
      expect(shown.filter((position) => (exact.probe(position).result === side) !== wins).map(makeFen)).toEqual([]);
      if (wins) for (const position of shown.slice(0, 20)) expectPlayable(results, below, position, side);
      counts.push(shown.length);
    }
    expect(counts).toEqual(counts.toSorted((a, b) => a - b));
    gained += counts[2] - counts[0];
  }
  expect(gained).toBeGreaterThan(0);
});

test("against a queen the knight's pawn runs, though the rook's is ahead", async () => {
  const [{ results }, position] = [new Tablebase(), parseFen('5Q2/8/6K1/1k5p/7P/6P1/8/3q4 w')];
  await results.restricted(position, 'white', true, 0).solve({});
  expect(results.wins(position, 'white')).toBe(true);
});

test.each([
  ['win', 'QPb', 'white', true],
  ['hold', 'Qrp', 'black', false],
])('a %s against a queen is one against a lesser piece, stalemates and all: %s', async (_, men, side, wins) => {
  const [exact, { results }, below] = [new Tablebase(), new Tablebase(), randomBelow(2)];
  const positions = Array.from({ length: 2500 }, () => randomPosition(below, 3, 4, men));
  for (const position of positions) {
    await exact.prepare(position);
    await results.restricted(position, side, wins).solve({});
  }
  expect(expectSound(results, exact, positions, below).length).toBeGreaterThan(600);
});

test.each([
  ['4/2Qp/q3/P2P/k2K w', 'a capture that leaves the pawns their own mirror image'],
  ['1k1K/1q1p/4/P1QP/4 w', 'moves towards such a capture'],
])('a restricted win is played out against every defence: %s, by %s', async (fen) => {
  const [{ results }, root] = [new Tablebase(), parseFen(fen)];
  await results.restricted(root, 'white', true).solve({});
  const isOver = new Map();
  const visit = (position) => {
    const key = makeFen({ ...position, halfmoves: 0, fullmoves: 1 });
    expect(isOver.get(key), `a circle at ${key}`).not.toBe(false);
    if (isOver.has(key)) return;
    isOver.set(key, false);
    const moves = position.turn === 'white' ? results.bestMoves(position, 'white').slice(0, 1) : legalMoves(position);
    expect(moves.length > 0 || (position.turn === 'black' && inCheck(position)), key).toBe(true);
    for (const move of moves) visit(play(position, move));
    isOver.set(key, true);
  };
  visit(root);
});

test('where either queen may be the standing one, the lower level counts', async () => {
  const { results } = new Tablebase();
  await results.restricted(parseFen('k3q/5/5/P4/KQ3 w'), 'white', true).solve({});
  const moves = ['Q4/3k1/5/2q2/K3Q w', '4Q/1k3/5/2q2/Q3K w'].map((fen) => results.bestMoves(parseFen(fen), 'white'));
  expect(moves.map(({ length }) => length)).toEqual([2, 2]);
});

test('a pinned bishop is stalemated where a queen would lose', async () => {
  const [{ results }, position] = [new Tablebase(), parseFen('kb1Q/2P1/K3/4/4 b')];
  await results.restricted(position, 'white', true).solve({});
  expect(results.wins(position, 'white')).toBe(false);
});

test('a second queen that stands still wins against a queen', async () => {
  const [{ results }, below] = [new Tablebase(), randomBelow(1)];
  const root = parseFen('6/1KP3/1Q4/6/4kq/6 w');
  await results.restricted(root, 'white', true).solve({});
  const promoted = parseFen('2Q3/1K4/1Q4/6/4kq/6 b');
  expect(results.wins(promoted, 'white')).toBe(true);
  for (let game = 0; game < 20; game++) expectPlayable(results, below, promoted, 'white');
});

test.each([
  ['a rook each and a pawn', '1k1/r2/1P1/K1R w'],
  ['pawns on both sides, with en passant', 'k1/p1/2/2/1P/KR w'],
  ['no pawns', 'k1r2/5/5/5/1Q2K w'],
])('a win that the levels time is won under the draw rule, and played within it: %s', async (_, fen) => {
  const [root, below, tables] = [parseFen(fen), randomBelow(3), new Tablebase()];
  const positions = sample(below, root, 8).map((position) => ({ ...position, halfmoves: 0 }));
  for (const position of positions) await tables.results.prepare(position);
  const counts = [];
  for (const moves of [2, 3, 5, 8, 11, 50]) {
    const [ruled, timing] = [tables.underDrawRule(moves), tables.results.timing(2 * moves)];
    await ruled.prepare(root);
    const timed = positions.flatMap((position) =>
      COLORS.filter((side) => timing.plies(position, side) <= 2 * moves).map((side) => ({ position, side })),
    );
    for (const { position, side } of timed)
      expect(ruled.zeroingIn(position, side), makeFen(position)).toBeLessThanOrEqual(timing.plies(position, side));
    for (let { position, side } of timed.slice(0, 4)) {
      for (let ply = 0; legalMoves(position).length > 0; ply++) {
        expect(position.halfmoves < 2 * moves && ply < 500, makeFen(position)).toBe(true);
        position = play(position, timing.bestMoves(position, side)[0]);
      }
      expect(inCheck(position) && position.turn).toBe(opposite(side));
    }
    counts.push(timed.length);
  }
  const won = positions.filter((position) => tables.results.probe(position) !== 'draw').length;
  expect([counts[0] < won, counts.at(-1)]).toEqual([true, won]);
});

test('a win is played against the longest defence to mate', async () => {
  const { results } = new Tablebase();
  let position = parseFen('k4/2r2/5/4P/KQ3 w');
  expect(await results.prepare(position)).toBe(true);
  for (let ply = 0; ply < 200 && legalMoves(position).length > 0; ply++)
    position = play(position, results.bestMoves(position, 'white')[0]);
  expect([inCheck(position), legalMoves(position), position.turn]).toEqual([true, [], 'black']);
});

test('a draw is mostly proved without the promotions', async () => {
  const root = randomPosition(randomBelow(1), 5, 5, 'BPb');
  const tables = new Tablebase();
  const whole = tables.estimate(root).positions;
  let solved = 0;
  do solved += tables.results.estimate(root).positions;
  while (await tables.results.refine(root));
  expect(tables.results.probe(root)).toBe('draw');
  expect(solved).toBeLessThan(whole / 3);
});

describe('storage', () => {
  const ROOT = parseFen('2k1/r3/1P2/K2R w');

  async function filled() {
    const saved = new Map();
    const storage = {
      load: async (name) => saved.get(name),
      save: async (name, parts) => void saved.set(name, Buffer.concat(parts)),
    };
    const { results } = new Tablebase({ storage });
    expect(await results.prepare(ROOT)).toBe(true);
    return { saved, storage, result: results.probe(ROOT) };
  }

  test('answers the second time without solving', async () => {
    const { saved, storage, result } = await filled();
    expect([...saved.keys()].filter((name) => !/^[A-Za-z0-9-]+$/.test(name))).toEqual([]);
    const { results } = new Tablebase({ storage });
    expect(await results.load(ROOT)).toBe(true);
    expect(results.probe(ROOT)).toBe(result);
    for (const side of COLORS.filter((it) => results.wins(ROOT, it) !== undefined))
      expectPlayable(results, randomBelow(1), ROOT, side);
  });

  test('is read once, though the time is over after each slice', async () => {
    const { saved, storage } = await filled();
    const reads = [];
    let signal = { aborted: false };
    const load = (name) => {
      signal.aborted = !name.startsWith('KRPKR') && reads.push(name) > 0;
      return storage.load(name);
    };
    const { results } = new Tablebase({ storage: { ...storage, load } });
    for (let call = 0; call <= saved.size; call++) {
      signal = { aborted: false };
      await results.load(ROOT, { signal });
    }
    expect([results.probe(ROOT) !== undefined, new Set(reads).size]).toEqual([true, reads.length]);
  });

  test.each([
    ['missing', () => undefined],
    ['cut', (bytes) => bytes.subarray(0, -1)],
    ['empty', () => new Uint8Array(0)],
    ['changed', (bytes) => bytes.with(-1, bytes.at(-1) ^ 1)],
    ['of another version', (bytes) => bytes.with(12, 2)],
    ["another slice's", (_, saved) => saved.get('KQK-4x4-exact')],
  ])('a slice that is %s is not used, and is solved again', async (_, spoil) => {
    const { saved, storage, result } = await filled();
    const sound = saved.get('KRKR-4x4-exact');
    saved.set('KRKR-4x4-exact', spoil(sound, saved));
    const { results } = new Tablebase({ storage });
    expect(await results.load(ROOT)).toBe(false);
    expect(await results.prepare(ROOT)).toBe(true);
    expect([results.probe(ROOT), saved.get('KRKR-4x4-exact')]).toEqual([result, sound]);
  });

  test('that fails is done without', async () => {
    const fail = () => Promise.reject(new Error('quota'));
    expect(await new Tablebase({ storage: { load: fail, save: fail } }).results.prepare(ROOT)).toBe(true);
  });

  test('of version 1 still opens (cases/results)', async () => {
    const load = async (name) => readFileSync(new URL(`../../../cases/results/${name}.wdl`, import.meta.url));
    const { results } = new Tablebase({ storage: { load, save: async () => {} } });
    const root = parseFen('k3/4/4/1R1K w');
    expect(await results.load(root)).toBe(true);
    expectPlayable(results, randomBelow(1), root, 'white');
    expect(results.probe(root)).toBe('white');
  });

  test('on disk keeps within its room, and drops the least recently used first', async () => {
    const folder = scratchFolder();
    const files = new ResultFiles(folder, () => 250);
    const save = (name, bytes) => files.save(name, [new Uint8Array(bytes - 1), Uint8Array.of(7)]);
    for (const [index, name] of ['a', 'b'].entries()) {
      await save(name, 100);
      utimesSync(join(folder, `${name}.wdl`), index, index);
    }
    expect((await files.load('a')).at(-1)).toBe(7);
    await save('c', 100);
    await save('huge', 300);
    expect(readdirSync(folder).sort()).toEqual(['a.wdl', 'c.wdl']);
  });
});

test('a budget that is too small, too many men and a large board give no answer', async () => {
  const { results } = new Tablebase();
  const lucena = parseFen('1K1k4/1P6/8/8/8/8/r7/2R5 w');
  expect(await results.prepare(lucena, { megabytes: 10 })).toBe(false);
  expect(await results.prepare(lucena, { seconds: 0 })).toBe(false);
  for (const fen of ['krr5/8/8/8/8/8/8/3QRRBK w', 'k8/9/9/9/9/9/9/9/1R6K w', 'k7/8/8/8/8/8/8/4K2R w K']) {
    expect(await results.prepare(parseFen(fen))).toBe(false);
    expect(results.estimate(parseFen(fen)).seconds).toBe(Number.POSITIVE_INFINITY);
  }
});
