import { expect, test } from 'vitest';
import { BudgetSpent, Meter } from '../base/budget.js';
import { metered } from '../base/metered-steps.js';
import { makeCertificateLines, verifyCertificate } from '../certificates/index.js';
import { makeFen, parseFen } from '../chess/fen.js';
import { COLORS } from '../chess/types.js';
import { SmallEndings } from '../tablebase/bits/small-endings.js';
import { Tablebase } from '../tablebase/index.js';
import { randomBelow, randomPosition } from '../testing/playouts.js';
import { followPositions } from './positions.js';
import { attackerOf } from './strategy.js';
import { writeSets } from './write.js';

const tables = new Tablebase();
const partsOf = (certificates) => Object.values(certificates).filter(Boolean);
const verdictOn = (certificates) => verifyCertificate(makeCertificateLines(partsOf(certificates)));

/** Why the checker refuses what the tables of results write; null if it does not. */
async function refusalOfResults(results, position, result) {
  const strategies = (side, goal) =>
    (goal === 'win' ? ['win'] : ['hold', 'win']).map((aim) => results.setStrategy(side, aim));
  return (await verdictOn(writeSets(position, { result }, { keep: [] }, strategies))).reason;
}

const tableMoves = (goal) => (position) => {
  const attacker = attackerOf(position.turn, goal);
  const keeps = Number.isFinite(tables.mateIn(position, attacker)) === (goal === 'win');
  return keeps ? tables.bestMoves(position, attacker) : [];
};

async function written(fen, strategies) {
  const root = parseFen(fen);
  await tables.prepare(root);
  return writeSets(root, { result: tables.probe(root).result }, { keep: tables.keepingMoves(root) }, strategies);
}

test('the tables of results certify random positions', async () => {
  const [{ results }, below] = [new Tablebase(), randomBelow(9)];
  const cases = [
    [4, 4, 'RPr'],
    [2, 6, 'RPp'],
    [3, 6, 'Pp'],
    [4, 4, 'QRr'],
  ];
  for (let trial = 0; trial < 24; trial++) {
    const position = randomPosition(below, ...cases[trial % cases.length]);
    await results.prepare(position);
    expect(await refusalOfResults(results, position, results.probe(position)), makeFen(position)).toBeNull();
  }
});

test('the checker accepts the wins and the draws of the restricted game', async () => {
  const [{ results }, below] = [new Tablebase(), randomBelow(4)];
  const shown = [];
  for (let trial = 0; trial < 40; trial++) {
    const position = randomPosition(below, 4, 5, ['QPq', 'QPr', 'QPqp', 'QPq'][trial % 4]);
    await results.restricted(position, 'white', true).solve({});
    if (trial % 4 === 0) for (const side of COLORS) await results.restricted(position, side, false).solve({});
    const result = results.probe(position);
    if (result) expect(await refusalOfResults(results, position, result), makeFen(position)).toBeNull();
    shown.push(result);
  }
  expect(shown).toEqual(expect.arrayContaining(['white', 'draw']));
});

test('the checker accepts what a game with few concessions shows', async () => {
  const below = randomBelow(6);
  const shown = [];
  for (let trial = 0; trial < 48; trial++) {
    const [{ results }, concessions] = [new Tablebase(), trial % 2];
    const position = randomPosition(below, 3, 6, ['QPqp', 'QPPq', 'QPnp'][trial % 3]);
    await results.restricted(position, 'white', true, concessions).solve({});
    for (const side of COLORS) await results.restricted(position, side, false, concessions).solve({});
    const result = results.probe(position);
    // Black's wins by a capture with mate are in no table.
    if (result && result !== 'black')
      expect(await refusalOfResults(results, position, result), makeFen(position)).toBeNull();
    shown.push(result);
  }
  expect(shown).toEqual(expect.arrayContaining(['white', 'draw']));
});

test('small endings are left to the checker, with all their moves', async () => {
  const below = randomBelow(2);
  let lists = 0;
  for (let trial = 0; trial < 12; trial++) {
    const fen = makeFen(randomPosition(below, 3, 6, ['Pp', 'Rp', 'Pq'][trial % 3]));
    const certificates = await written(fen, (side, goal) => [
      new SmallEndings(side, goal, 3),
      tables.setStrategy(side, goal),
    ]);
    expect((await verdictOn(certificates)).reason, fen).toBeNull();
    lists += Number([...certificates.result.steps].some(Array.isArray));
  }
  expect(lists).toBeGreaterThan(5);
});

test('single positions enter, alone or behind sets', async () => {
  for (const fen of ['2k1/4/4/2K1/1P2/4 w', '2k1/4/4/2K1/1P2/4 b']) {
    const positions = (_, goal) => [followPositions(tableMoves(goal))];
    const withPawns = (side, goal) => {
      const sets = tables.setStrategy(side, goal);
      const layers = (row, squares) => (row.frame.isSymmetric ? [] : sets.layers(row, squares));
      return [{ layers, choices: (row, layer) => sets.choices(row, layer) }, ...positions(side, goal)];
    };
    for (const strategies of [positions, withPawns])
      expect((await verdictOn(await written(fen, strategies))).reason).toBeNull();
  }
});

test('a strategy with a gap ends in an error', async () => {
  const pawnsOnly = (_, goal) => [
    followPositions((position) => (position.board.includes(1) ? tableMoves(goal)(position) : [])),
  ];
  const { result } = await written('2k1/4/4/2K1/1P2/4 w', pawnsOnly);
  expect(() => [...result.steps]).toThrow(/The strategy has no move in/);
});

test('the tables certify random positions, with their distances and all their moves', async () => {
  const below = randomBelow(5);
  const cases = [
    [3, 6, 'Pp'],
    [4, 4, 'Qr'],
    [3, 5, 'Rp'],
    [9, 8, 'R'],
    [4, 5, 'Nb'],
    [2, 6, 'PPp'],
  ];
  for (let trial = 0; trial < 18; trial++) {
    const position = randomPosition(below, ...cases[trial % cases.length]);
    await tables.prepare(position);
    const { plies } = tables.probe(position);
    const { reason, claim } = await verdictOn(tables.certificates(position));
    expect(reason, makeFen(position)).toBeNull();
    expect(claim).toContain(plies === undefined ? 'is a draw' : `within ${plies} plies`);
  }
});

test.each(['4k3/8/4K2R w K', 'r3k3/8/8/4K3 w q', 'k2/3/pP1/3/3/2K w - a5'])(
  'rights are followed in %s',
  async (fen) => {
    const position = parseFen(fen);
    await tables.prepare(position);
    expect((await verdictOn(tables.certificates(position))).reason).toBeNull();
  },
);

test('the writer keeps to its meter, and frees what lies behind when memory is short', async () => {
  const root = parseFen('8/8/8/4k3/8/8/P6P/4K3 w');
  await tables.prepare(root);
  const write = (budget, otherBytes) => {
    const { result } = writeSets(
      root,
      { result: 'white' },
      { keep: [] },
      (side, goal) => [tables.setStrategy(side, goal)],
      otherBytes,
    );
    return { claim: result.claim, steps: [...metered(result, new Meter(budget)).steps] };
  };
  expect(() => write({ seconds: 0 })).toThrow(BudgetSpent);
  expect(() => write({ megabytes: 0.01 })).toThrow(BudgetSpent);
  const [roomy, tight] = [write({}), write({ megabytes: 5 })];
  expect(tight.steps).not.toEqual(roomy.steps);
  expect((await verdictOn({ tight })).reason).toBeNull();
});
