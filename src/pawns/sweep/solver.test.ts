import { expect, test } from 'vitest';
import { makeCertificateLines, verifyCertificate } from '../../certificates/index.js';
import { COLORS, inCheck, legalMoves, makeFen, opposite, parseFen, play } from '../../chess/index.js';
import { writeSets } from '../../king-sets/write.js';
import { Tablebase } from '../../tablebase/index.js';
import { randomBelow } from '../../testing/playouts.js';
import { goalTag } from './cells.js';
import { SweepKernel } from './kernel.js';
import { SweepSolver } from './solver.js';
import { SweepStrategy } from './strategy.js';

const LIMITS = { isOver: () => false, bytes: 2 ** 29, slices: 1e6, threads: 1 };
const open = async (threads = 1) => new SweepSolver(await SweepKernel.open(LIMITS.bytes, threads));
const solver = await open();

function proves(position, side, goal, on = solver, limits = LIMITS) {
  const question = on.ask(position, side, goal);
  if (question) on.work([question], limits);
  return new SweepStrategy(on.kernel, side, goal).reaches(position);
}

/** A legal position with these men. Pawns stand on three files, so that they meet. */
function randomPosition(men, below) {
  for (;;) {
    const squares = Array(64).fill('1');
    for (const man of men) squares[/p/i.test(man) ? 8 + 8 * below(6) + below(3) : below(64)] = man;
    if (squares.filter((man) => man !== '1').length < men.length) continue;
    const ranks = squares.join('').match(/.{8}/g);
    try {
      return parseFen(`${ranks.join('/').replace(/1+/g, (run) => run.length)} ${'wb'[below(2)]}`);
    } catch {
      // The side that is not to move was in check.
    }
  }
}

async function verify(position, result, { kernel } = solver) {
  const strategies = (side, goal) => [new SweepStrategy(kernel, side, goal)];
  const { result: certificate } = writeSets(position, { result }, { keep: [], undecided: [] }, strategies, 0);
  return verifyCertificate(makeCertificateLines([certificate]));
}

test.for([
  ['KkPp', 0.8],
  ['KkPP', 0.9],
  ['KkQp', 0.9],
  ['KkQq', 0.2],
  ['KkQn', 0.1],
])('what it proves of %s is what the tables say', async ([men, share]) => {
  const [tables, below] = [new Tablebase(), randomBelow(3)];
  let [proved, provable] = [0, 0];
  for (let round = 0; round < 40; round++) {
    const start = randomPosition(men, below);
    // A move may bring about en passant or a promotion.
    const moves = legalMoves(start);
    const position = moves.length > 0 ? play(start, moves[below(moves.length)]) : start;
    await tables.prepare(position);
    const { result } = tables.probe(position);
    for (const side of men.includes('Q') ? ['white'] : COLORS) {
      for (const goal of ['win', 'hold']) {
        const [isProved, isTrue] = [
          proves(position, side, goal),
          goal === 'win' ? result === side : result !== opposite(side),
        ];
        expect(isProved && !isTrue, `${makeFen(position)}: ${side} to ${goal}`).toBe(false);
        [proved, provable] = [proved + isProved, provable + isTrue];
      }
    }
  }
  expect(proved / provable).toBeGreaterThan(share);
});

test('the checker accepts its proofs of random endings of six men', async () => {
  const below = randomBelow(5);
  let checked = 0;
  for (let round = 0; round < 8; round++) {
    const position = randomPosition('KkPPpp', below);
    const winner = COLORS.find((side) => proves(position, side, 'win'));
    const result = winner ?? (COLORS.every((side) => proves(position, side, 'hold')) && 'draw');
    if (!result) continue;
    expect(await verify(position, result), makeFen(position)).toMatchObject({ valid: true });
    checked++;
  }
  expect(checked).toBeGreaterThanOrEqual(5);
});

test.for([
  ['Lasker and Reichhelm', '8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w', 'white'],
  ['a draw by the opposition', '8/8/3k4/3p4/3P4/3K4/8/8 w', 'draw'],
  ['a race that a skewer decides', '8/8/8/1p6/1P6/3P1k2/3K4/8 w', 'white'],
])('%s is proved, and the opposite is not', async ([, fen, result]) => {
  const position = parseFen(fen);
  if (result === 'draw') expect(COLORS.map((side) => proves(position, side, 'hold'))).toEqual([true, true]);
  else expect([proves(position, result, 'win'), proves(position, opposite(result), 'hold')]).toEqual([true, false]);
  expect(await verify(position, result)).toMatchObject({ valid: true });
});

test('its moves mate against random defence', () => {
  const below = randomBelow(7);
  let position = parseFen('8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w');
  expect(proves(position, 'white', 'win')).toBe(true);
  const strategy = new SweepStrategy(solver.kernel, 'white', 'win');
  for (let plies = 0; plies < 400 && legalMoves(position).length > 0; plies++) {
    const moves = position.turn === 'white' ? strategy.moves(position) : legalMoves(position);
    position = play(position, moves[below(moves.length)]);
  }
  expect([position.turn, inCheck(position), legalMoves(position)]).toEqual(['black', true, []]);
});

test('two threads make the same slices as one', async () => {
  const position = parseFen('8/5p2/4p3/4Pk2/p4P2/P3K3/8/8 b');
  const counts = [];
  for (const threads of [1, 2]) {
    const own = await open(threads);
    own.kernel.useThreads(threads);
    counts.push([proves(position, 'black', 'hold', own), own.kernel.slices, own.kernel.visits]);
    await own.kernel.release();
  }
  expect(counts[1]).toEqual(counts[0]);
  expect(counts[0][0]).toBe(true);
});

test('a worker that goes on with the jobs by itself makes the same proof', async () => {
  const position = parseFen('8/5p2/4p3/4Pk2/p4P2/P3K3/8/8 b');
  const [here, there] = [await open(), await open(2)];
  there.kernel.useThreads(2);
  const question = there.ask(position, 'black', 'hold');
  // Asking for the result takes the kernel back in the middle of a job.
  while (there.work([question], { ...LIMITS, isOver: () => true })) {
    there.handOver(LIMITS);
    await new Promise((resolve) => setTimeout(resolve, 2));
    there.kernel.isProved(question.cell);
  }
  await there.kernel.release();
  expect([proves(position, 'black', 'hold', here), question.isProved]).toEqual([true, true]);
  expect([there.kernel.slices, there.kernel.visits]).toEqual([here.kernel.slices, here.kernel.visits]);
});

test('it stops at its limit of memory, and starts no sweep that is too large', async () => {
  const [own, position] = [await open(), parseFen('8/pp3pp1/4k3/8/8/4K3/PP3PP1/8 w')];
  expect(proves(position, 'white', 'hold', own, { ...LIMITS, slices: 1000 })).toBe(false);
  expect(own.kernel.visits).toBe(0);
  expect(proves(position, 'white', 'hold', own, { ...LIMITS, bytes: 30e6 })).toBe(false);
  expect(own.kernel.bytes).toBeLessThan(33e6);
});

test('frugal work sweeps a large ending narrowly, and a small one whole', async () => {
  const own = await open();
  const questions = ['8/p4p2/2k1p3/4P3/8/4K3/P4P2/8 w', '8/8/3k4/3p4/3P4/3K4/8/8 w'].map((fen) =>
    own.ask(parseFen(fen), 'white', 'win'),
  );
  expect(own.work(questions, { ...LIMITS, isFrugal: true })).toBe(false);
  expect(questions).toMatchObject([{ level: 0, narrowSweep: 'kept' }, { level: 3 }]);
});

test('questions with one goal share each sweep, and one that is asked twice goes up one level at a time', async () => {
  const own = await open();
  const [first, second] = ['8/8/3k4/3p4/3P4/3K4/8/8 w', '8/8/3k4/3p4/3P4/2K5/8/8 w'].map((fen) =>
    own.ask(parseFen(fen), 'white', 'win'),
  );
  const levels = new Set();
  while (own.work([first, second, first], { ...LIMITS, isOver: () => own.kernel.step() || true }))
    levels.add(`${first.level} ${second.level}`);
  expect([[...levels], first.isSweptWhole]).toEqual([['0 0', '1 1', '2 2', '3 3'], true]);
});

test('a narrow sweep is smaller, and is not made again once it has failed and been forgotten', async () => {
  const position = parseFen('8/p4p2/2k1p3/4P3/8/4K3/P4P2/8 w');
  const [narrow, hinted] = [await open(), await open()];
  expect(proves(position, 'white', 'win', narrow, { ...LIMITS, isFrugal: true })).toBe(false);
  const question = hinted.ask(position, 'white', 'win');
  question.line = [{ from: 8, to: 24 }];
  hinted.work([question], { ...LIMITS, isOver: () => question.level > 0 });
  expect(narrow.kernel.listed).toBeLessThan(hinted.kernel.listed);
  await narrow.keepOnly([], LIMITS.bytes);
  expect(proves(position, 'white', 'win', narrow, { ...LIMITS, isFrugal: true })).toBe(false);
  expect([narrow.kernel.slices, narrow.kernel.visits]).toEqual([0, 0]);
});

test.for([1, 2])('it forgets all but the proofs that it is to keep, on %i threads', async (threads) => {
  const [own, position] = [await open(threads), parseFen('8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w')];
  const limits = { ...LIMITS, threads };
  expect(['win', 'hold'].map((goal) => proves(position, 'white', goal, own, limits))).toEqual([true, true]);
  const before = own.kernel.bytes;
  await own.keepOnly([goalTag('white', 'win')], 1000);
  expect(own.kernel.bytes).toBe(before);
  await own.keepOnly([goalTag('white', 'win')], LIMITS.bytes);
  expect(own.kernel.bytes).toBeLessThan(before);
  expect(await verify(position, 'white', own)).toMatchObject({ valid: true });
  await own.keepOnly([goalTag('white', 'hold')], LIMITS.bytes);
  expect(new SweepStrategy(own.kernel, 'white', 'win').reaches(position)).toBe(false);
  expect(proves(position, 'white', 'win', own, limits)).toBe(true);
  await own.kernel.release();
});
