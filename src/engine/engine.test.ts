import { describe, expect, test } from 'vitest';
import { isLegal, isMate, legalMoves, makeFen, makeUci, parseFen, parseMove, play } from '../chess/index.js';
import { Tablebase } from '../tablebase/index.js';
import { readCases } from '../testing/cases.js';
import { expectAllValid, expectValid, NoTables } from '../testing/engine.js';
import { playout, randomBelow, randomPosition } from '../testing/playouts.js';
import { Engine } from './engine.js';

const HARD = parseFen('8/3p1kp1/8/1p4PP/2pP1p2/2P2P2/1P3K2/8 w');
const uci = (position, moves) => moves.map((move) => makeUci(position, move));

describe('without tables, all that is claimed agrees with the tables', () => {
  test.each([
    [3, 4, ['Rb', 'Pn', 'rr', 'QR', 'Qr', 'Rq', 'pp']],
    [4, 5, ['Pp', 'Rp', 'Np', 'PPp', 'Qp', 'Bp']],
  ])('through random games on %ix%i, with one engine', async (width, height, materials) => {
    const [below, truth, engine] = [randomBelow(width), new Tablebase(), new Engine({ tables: new NoTables() })];
    const results = new Set();
    for (const letters of materials) {
      const start = randomPosition(below, width, height, letters);
      await truth.prepare(start);
      for (const { position } of playout(below, start, 3)) {
        const profile = { certificate: true, moveSeconds: 0.03, distance: { tableSeconds: 0, mateSeconds: 0.02 } };
        const report = await engine.solve(position, profile, { seconds: 0.5 });
        for (const { move, result, plies, within, cannotWin } of [report.verdict, ...report.verdict.ratings]) {
          const right = truth.probe(move ? play(position, move) : position);
          const distance = right.plies + Number(Boolean(move));
          expect([result ?? right.result, plies ?? distance], makeFen(position)).toEqual([right.result, distance]);
          expect(within < distance || cannotWin.includes(right.result), makeFen(position)).toBe(false);
        }
        const { result } = report.verdict;
        if (!result) continue;
        results.add(result);
        await expectAllValid(report);
        expect(isMate(report.line().reduce(play, position)), makeFen(position)).toBe(result !== 'draw');
      }
    }
    expect(results.size).toBe(3);
  });
});

describe('cases/wrong-guesses.tsv, in which a safe queen does not decide', () => {
  const rows = readCases('wrong-guesses.tsv');
  test.each(rows.slice(0, 2))('the mate in %s is proved', async (fen, result) => {
    const report = await new Engine().solve(parseFen(fen), { certificate: true });
    expect(report.verdict).toMatchObject({ status: 'proved', result, plies: 6 });
    await expectValid(report.certificate(), result);
  });

  test.each(rows.slice(2))('%s is proved, and has no other result on the way', async (fen, result) => {
    const seen = new Set();
    const report = await new Engine().solve(parseFen(fen), { certificate: true }, {}, ({ verdict }) => {
      seen.add(`${verdict.status} ${verdict.result}`);
    });
    expect([...seen]).toEqual(['unknown null', `proved ${result}`]);
    await expectValid(report.certificate(), result);
  });
});

test('with no time at all, there is an estimate of every move and no result', async () => {
  const { verdict } = await new Engine().solve(HARD, { moveSeconds: 1 }, { seconds: 0 });
  expect(verdict).toMatchObject({ status: 'unknown', result: null, moves: [], stopped: 'time' });
  expect(
    uci(
      HARD,
      verdict.ratings.map(({ move }) => move),
    ).sort(),
  ).toEqual(uci(HARD, legalMoves(HARD)).sort());
  for (const { move, result, estimate } of verdict.ratings) expect([result, estimate.line[0]]).toEqual([null, move]);
  expect(verdict.estimate).toEqual(verdict.ratings[0].estimate);
  verdict.estimate.line.reduce((position, move) => {
    expect(isLegal(position, move)).toBe(true);
    return play(position, move);
  }, HARD);
});

test.each([
  ['a rook down', '8/5pk1/6p1/7p/7P/6P1/r4PK1/8 w', 'black'],
  ['against a bare king', '8/8/8/4k3/8/8/PP6/KN6 w', 'white'],
])('%s, the estimate of the best move alone is that of the position', async (_, fen, result) => {
  const { verdict } = await new Engine().solve(parseFen(fen), {}, { seconds: 0 });
  expect(verdict.estimate).toMatchObject({ result, move: verdict.ratings[0].estimate?.move });
});

test('a board other than 8x8 has no estimate', async () => {
  const { verdict } = await new Engine().solve(parseFen('4k4/ppp3ppp/9/9/9/9/PPP3PPP/4K4 w'), {}, { seconds: 0 });
  expect(verdict).toMatchObject({ status: 'unknown', estimate: null });
});

test('an estimate never names a result that is ruled out', async () => {
  // Black has nothing left to win with.
  const { verdict } = await new Engine().solve(
    parseFen('8/8/4k3/8/8/2P2N2/4P3/4K3 b'),
    { moveSeconds: 0 },
    { seconds: 0 },
  );
  for (const { estimate } of [verdict, ...verdict.ratings]) expect(estimate.chances.black).toBe(0);
});

test('what is proved of one position answers the later ones of its game without any search', async () => {
  const [engine, start] = [new Engine(), parseFen('8/8/8/p4Kp1/6Pk/8/P7/8 w')];
  const line = (await engine.solve(start)).line().slice(0, 6);
  const { verdict } = await engine.solve(line.reduce(play, start), {}, { seconds: 0 });
  expect([line.length, verdict.status, verdict.result]).toEqual([6, 'proved', 'white']);
});

test('a result that was found without a strategy is proved again for a certificate', async () => {
  const [engine, position] = [new Engine(), parseFen('kbK5/pp6/1P6/8/8/8/8/R7 w')];
  const line = (await engine.solve(position, { distance: { tableSeconds: 0, mateSeconds: 1 } })).line();
  await expectValid((await engine.solve(play(position, line[0]), { certificate: true })).certificate(), 'white');
});

test.each(['8/3k4/P6P/8/8/2N5/8/4K3 b', '8/8/8/4k3/8/8/P4PP1/R3K3 w', 'k7/8/1K6/8/2B5/8/P1P5/8 w'])(
  'the bare king of %s is mated with the small tables alone',
  async (fen) => {
    const report = await new Engine().solve(parseFen(fen), { certificate: true, tableSeconds: 0 });
    expect(report.verdict.result).toBe('white');
    await expectValid(report.certificate(), 'white');
  },
);

test('a fortress is proved in little memory', async () => {
  const position = parseFen('2b1k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/2B1K3 w');
  const report = await new Engine().solve(position, { certificate: true }, { megabytes: 32 });
  await expectValid(report.certificate(), 'draw');
});

test('a move is judged by proof where there is one, and otherwise only by an opinion', async () => {
  const [engine, position] = [new Engine(), parseFen('8/8/8/1k6/8/K7/6P1/8 w')];
  const judge = (from, san, ...rest) => engine.judgeMove(from, parseMove(from, san), ...rest);
  expect(await judge(position, 'g4')).toMatchObject({
    status: 'proved',
    mistake: true,
    before: 'white',
    after: 'draw',
  });
  expect(await judge(position, 'Kb3')).toMatchObject({ status: 'proved', mistake: false });
  // The rook is left to be taken.
  const rooks = parseFen('3r2k1/5ppp/8/8/8/8/P4PPP/2R3K1 w');
  expect(await judge(rooks, 'Rc8', { resultSeconds: 0.1 })).toMatchObject({
    status: 'unknown',
    estimate: { mistake: true, after: 'black' },
  });
});

test('under a draw rule, the methods for endless play see the time pass', async () => {
  const [engine, position] = [new Engine({ drawAfter: 50 }), parseFen('8/p4p2/4pKp1/1k4Pp/8/6P1/5P2/8 b')];
  await engine.solve(position, {}, { seconds: 0.5, threads: 1 });
  expect(engine.results.endless.entry(position).seconds).toBeGreaterThan(0);
});
