import { expect, test } from 'vitest';
import { Meter } from '../../base/budget.js';
import { inCheck, legalMoves, makeUci, parseFen, play } from '../../chess/index.js';
import { Estimator } from '../../estimate/index.js';
import { proveWin } from '../../search/index.js';
import { Tablebase } from '../../tablebase/index.js';
import { Engine } from '../engine.js';
import { chessGame } from './chess-game.js';
import { Guide } from './guided.js';
import { ResultLeaves } from './result-leaves.js';

/** Whether White wins, and the first moves of the proof. */
async function search(fen, side, goal, budget = {}) {
  const position = parseFen(fen);
  const game = new Guide(chessGame(position), side, goal, await Estimator.create()).restrict(
    () => undefined,
    new Meter(budget),
  );
  const found = proveWin(game, position, 'white');
  return [found.wins, found.bestMoves(position).map((move) => makeUci(position, move))];
}

test('it finds an under-promotion, and wins no drawn ending', async () => {
  expect(await search('8/5P1k/5K2/8/8/8/8/8 w', 'white', 'win')).toEqual([true, ['f7f8r']]);
  expect((await search('k7/P7/1K6/8/8/8/8/8 w', 'white', 'win'))[0]).toBe(false);
});

test('it holds a drawn ending, and no lost one', async () => {
  expect(await search('8/4k3/4P3/4K3/8/8/8/8 b', 'black', 'hold')).toEqual([false, ['e7e8']]);
  expect((await search('7k/5Q2/6K1/8/8/8/p7/8 b', 'black', 'hold'))[0]).toBe(true);
});

test('once its time is over, it reaches no goal', async () => {
  expect((await search('8/5P1k/5K2/8/8/8/8/8 w', 'white', 'win', { seconds: 0 }))[0]).toBe(false);
  expect((await search('8/4k3/4P3/4K3/8/8/8/8 b', 'black', 'hold', { seconds: 0 }))[0]).toBe(true);
});

test('a leaf without a table is assumed until its table is solved', async () => {
  const leaves = new ResultLeaves(new Tablebase(), 'white', false, () => true);
  const context = { meter: new Meter(), bytesInUse: () => 0 };
  const [drawn, lost] = ['K7/8/8/8/8/4Q3/2p5/1k6 b', '8/8/8/8/8/1K3Q2/3p4/k7 b'].map((fen) => parseFen(fen));
  expect([drawn, lost].map((position) => leaves.isAsHoped(position, context))).toEqual([true, true]);
  expect(await leaves.prepare(leaves.takeAssumed(), context)).toBe(true);
  expect([leaves.isAsHoped(drawn, context), leaves.isAsHoped(lost, context), leaves.takeAssumed()]).toEqual([
    true,
    false,
    [],
  ]);
});

test('a queen ending that does not fit the memory is left to the search', async () => {
  const [tables, position] = [new Tablebase(), parseFen('3QK3/8/p1p1k3/2P5/8/8/8/1q6 w')];
  const leaves = new ResultLeaves(tables, 'white', true, () => true);
  const context = { meter: new Meter({ megabytes: 50 }), bytesInUse: () => 0 };
  expect(leaves.isAsHoped(position, context)).toBe(true);
  await leaves.prepare(leaves.takeAssumed(), context);
  expect([leaves.isAsHoped(position, context), tables.megabytes]).toEqual([undefined, 0]);
});

test('a search that may not assume fails at a leaf without its table', () => {
  const leaves = new ResultLeaves(new Tablebase(), 'white', false, () => true);
  const context = { meter: new Meter(), bytesInUse: () => 0 };
  const isAsHoped = leaves.isAsHoped(parseFen('K7/8/8/8/8/4Q3/2p5/1k6 b'), context, 0);
  expect([isAsHoped, leaves.takeAssumed()]).toEqual([false, []]);
});

test('a leaf fails if its tables would take longer than the search allows', () => {
  const leaves = new ResultLeaves(new Tablebase(), 'white', true, () => true);
  const [context, position] = [{ meter: new Meter(), bytesInUse: () => 0 }, parseFen('3QK3/8/p1p1k3/2P5/8/8/8/1q6 w')];
  const seconds = leaves.secondsFor(position);
  expect([0.9, 1.1].map((share) => leaves.isAsHoped(position, context, share * seconds))).toEqual([false, true]);
});

test('only the positions in which a search has failed get more moves', async () => {
  const position = parseFen('8/5P1k/5K2/8/8/8/8/8 w');
  const guide = new Guide(chessGame(position), 'white', 'win', await Estimator.create());
  proveWin(
    guide.restrict(() => undefined, new Meter()),
    position,
    'white',
  );
  const rounds = [false, false, false, true, true, true].map((hasFailed) => guide.widen(() => hasFailed));
  // The first two widen the leaves alone.
  expect(rounds).toEqual([true, true, false, true, true, false]);
});

test('the engine proves a win that is too large to sweep soon, by the best moves and narrow sweeps', async () => {
  const engine = new Engine();
  const { verdict } = await engine.solve(parseFen('8/p4p2/4pKp1/1k4Pp/8/6P1/5P2/8 b'), {}, { threads: 1 });
  expect(verdict).toMatchObject({ status: 'proved', result: 'black' });
});

test('the engine proves a draw in which a pawn on the seventh rank holds against a queen', async () => {
  const { verdict } = await new Engine().solve(parseFen('8/8/3p2p1/3P3p/4KPkP/6P1/8/8 b'));
  expect(verdict).toMatchObject({ status: 'proved', result: 'draw' });
});

test('the engine proves a race after which both sides have a queen and pawns, and plays it to mate', async () => {
  const position = parseFen('5K2/8/p1pPk3/2P5/1p6/8/8/8 w');
  const report = await new Engine().solve(position);
  expect(report.verdict).toMatchObject({ status: 'proved', result: 'white' });
  const end = report.line().reduce((now, move) => play(now, move), position);
  expect([end.turn, inCheck(end), legalMoves(end)]).toEqual(['black', true, []]);
});

test('the engine decides a move that loses, where only the guided search can', async () => {
  const position = parseFen('8/8/2p3p1/1pP2kP1/pP1K4/P7/8/8 b');
  const signal = { aborted: false };
  const { verdict } = await new Engine().solve(position, { moveSeconds: 60 }, { signal }, (report) => {
    signal.aborted = report.verdict.allMoves;
  });
  expect(verdict).toMatchObject({ result: 'black', allMoves: true });
  expect(verdict.moves.map((move) => makeUci(position, move))).not.toContain('f5g5');
});
