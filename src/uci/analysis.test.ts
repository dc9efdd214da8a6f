import { expect, test } from 'vitest';
import { isMate, legalMoves, makeUci, parseFen, parseMove, play } from '../chess/index.js';
import { Arbiter } from '../solve/arbiter.js';
import { Tablebase } from '../tablebase/index.js';
import { randomBelow } from '../testing/playouts.js';
import { analyse } from './analysis.js';
import { makeInfos } from './info.js';

const tables = new Tablebase();

async function go(position, { only = undefined, seconds = 60, arbiter = new Arbiter(tables), ...search } = {}) {
  const moves = only?.map((move) => parseMove(position, move)) ?? legalMoves(position);
  const reports = [];
  await analyse(arbiter, { game: { position, history: [] }, moves, lines: 1, ...search }, { seconds }, (report) => {
    reports.push(report);
  });
  const last = reports.at(-1);
  const infos = makeInfos(position, last.variations, 0);
  const scores = infos.map((line) => /score (.*) time/.exec(line)?.[1]);
  return { ...last, scores, best: makeUci(position, last.variations[0].moves[0]) };
}

test('table scores are exact for each line, and from the side of the mover', async () => {
  const position = parseFen('8/8/8/1k6/8/K7/6P1/8 w');
  const { scores, best, notes } = await go(position, { lines: 3 });
  expect([best, scores.slice(1)]).toEqual(['a3b3', ['cp 0', 'cp 0']]);
  expect(scores[0]).toBe(`mate ${(tables.probe(position).plies + 1) / 2}`);
  expect(notes.join(' ')).toContain('Kb3 takes the opposition');
  expect((await go(parseFen('7k/8/6K1/8/8/8/8/R7 b'))).scores).toEqual(['mate -1']);
  expect(await go(position, { only: ['g4'] })).toMatchObject({ best: 'g2g4', scores: ['cp 0'] });
});

test('a proved win without a distance is no mate score', async () => {
  const { best, scores, notes } = await go(parseFen('8/8/8/p4Kp1/6Pk/8/P7/8 w'), { lines: 2 });
  expect([best, scores]).toEqual(['a2a4', ['cp 20000', 'cp -20000']]);
  expect(notes.join(' ')).toMatch(/^proved: White wins\. The core .* trébuchet/);
});

test('the distance in a table that one move leads to is not taken for that of the position', async () => {
  // gxh4 mates in 10, and f7 in 2.
  await tables.prepare(parseFen('7k/8/5PK1/8/7P/8/8/8 b'));
  const position = parseFen('7k/8/5PK1/8/7p/6P1/8/8 w');
  const early = await go(position, { seconds: 0 });
  expect([early.best, early.scores, early.notes[0]]).toEqual(['g3h4', ['mate 10 lowerbound'], 'proved: White wins.']);
  expect(await go(position)).toMatchObject({ best: 'f6f7', scores: ['mate 2'] });
});

test('a move that is proved to lose comes after those that are not solved', async () => {
  // After Qxd7+ Rxd7 White has a bare king against a rook.
  const position = parseFen('3rk3/3r4/8/8/8/8/3Q4/4K3 w');
  const arbiter = new Arbiter(tables);
  const [blunder, reply] = ['Qxd7+', 'Rxd7'];
  const next = play(position, parseMove(position, blunder));
  arbiter.recordMoves(next, [parseMove(next, reply)], true);
  arbiter.reconcile(next);
  const { variations } = await go(position, { arbiter, seconds: 0, lines: 99 });
  expect(variations.map(({ score }) => score?.outcome)).toEqual([...Array(variations.length - 1), 'loss']);
});

test('until an ending is proved, the move is the one that its sum advises', async () => {
  // Sveda-Sika, which White wins by h4 (Elkies).
  const position = parseFen('8/1p5p/p7/4k3/4Pp2/5K1P/PP6/8 w');
  expect(await go(position, { mate: 1 })).toMatchObject({ best: 'h3h4', scores: [undefined] });
});

test('a mate is found in a full position, and its absence is stated', async () => {
  // Morphy's problem, mate in two by Ra6.
  const position = parseFen('kbK5/pp6/1P6/8/8/8/8/R7 w');
  expect(await go(position, { mate: 2 })).toMatchObject({ best: 'a1a6', scores: ['mate 2'] });
  expect(await go(position)).toMatchObject({ best: 'a1a6', scores: ['mate 2'] });
  const short = await go(position, { mate: 1 });
  expect([short.scores, short.notes[1]]).toEqual([[undefined], 'White has no mate in 1.']);
});

test('where nothing is proved there is no score, and the queen is not left hanging', async () => {
  const position = parseFen('rnbqkb1r/pppp1ppp/5n2/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR w KQkq');
  const { best, scores, notes } = await go(position, { depth: 2 });
  expect([best.slice(0, 2), scores, notes[0].slice(0, 7)]).toEqual(['h5', [undefined], 'unknown']);
});

test('a proved pawn ending is played to mate, against any defence', async () => {
  const below = randomBelow(8);
  const arbiter = new Arbiter(tables);
  let position = parseFen('8/8/8/p4Kp1/6Pk/8/P7/8 w');
  await go(position, { arbiter });
  for (let moves = 0; moves < 60 && legalMoves(position).length > 0; moves++) {
    arbiter.tidy(512);
    position = play(position, (await go(position, { arbiter, seconds: 0.1 })).variations[0].moves[0]);
    const replies = legalMoves(position);
    if (replies.length > 0) position = play(position, replies[below(replies.length)]);
  }
  expect([isMate(position), position.turn]).toEqual([true, 'black']);
});
