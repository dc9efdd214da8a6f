import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Meter } from '../base/budget.js';
import { makeFen, parseFen } from '../chess/fen.js';
import { inCheck, legalMoves, play } from '../chess/rules.js';
import { readCases } from '../testing/cases.js';
import { scatteredPositions, smallSizes } from '../testing/scattered.js';
import { PlainSearcher } from './plain-searcher.js';
import { makeStipulation } from './stipulation.js';
import { withSearcher } from './with-searcher.js';

const DIRECTMATE = { kind: 'direct', goal: 'mate' };
const tinySizes = fc.record({ width: fc.integer({ min: 2, max: 5 }), height: fc.integer({ min: 3, max: 6 }) });

/** The definition, with no memory and no shortcut. */
function holds({ kind, goal }, position, plies) {
  const moves = legalMoves(position);
  if (moves.length === 0) return plies % 2 === 0 && inCheck(position) === (goal === 'mate');
  if (plies === 0) return false;
  const some = kind === 'help' || (plies % 2 === 1) === (kind === 'direct');
  return moves[some ? 'some' : 'every']((move) => holds({ kind, goal }, play(position, move), plies - 1));
}

test('the mate-in-one filter loses no mate and invents none', async () => {
  const positions = fc.sample(scatteredPositions(smallSizes, { least: 6, most: 22 }), { seed: 7, numRuns: 500 });
  let mates = 0;
  for (const root of positions) {
    await withSearcher(root, DIRECTMATE, new Meter(), (searcher) => {
      for (const position of legalMoves(root).map((move) => play(root, move))) {
        const expected = legalMoves(position).some((move) => {
          const next = play(position, move);
          return inCheck(next) && legalMoves(next).length === 0;
        });
        if (searcher.ask(position, 1).holds !== expected) expect.fail(makeFen(position));
        mates += Number(expected);
      }
    });
  }
  expect(mates).toBeGreaterThan(200);
});

test.each([
  ['castling', '8/8/8/8/8/8/R7/2k1K2R w K'],
  ['en passant that clears a rank', '8/8/7p/R2Pp2k/7p/8/8/K5R1 w - e6'],
  ['a double step', '8/8/6pp/6pk/8/7K/6P1/8 w'],
  ['promotion to a knight', '6nb/5Ppk/6pp/8/8/8/8/K7 w'],
  ['the king uncovering a rook', 'k1K4R/pp6/8/8/8/8/8/8 w'],
])('mate in one by %s', async (_, fen) => {
  const position = parseFen(fen);
  const { move } = await withSearcher(position, DIRECTMATE, new Meter(), (searcher) => searcher.ask(position, 1));
  expect(holds(DIRECTMATE, play(position, move), 0)).toBe(true);
});

const allTerms = ['direct', 'help', 'self'].flatMap((kind) => ['mate', 'stalemate'].map((goal) => ({ kind, goal })));

test.each(allTerms)('both searchers follow the definition of $kind $goal', async (terms) => {
  let held = 0;
  const numRuns = terms.kind === 'help' ? 20 : 100;
  // Chance seldom makes a selfmate, so composed ones join the random positions.
  const composed = readCases('problems.tsv')
    .filter((row) => terms.kind === 'self' && row[1] === makeStipulation({ ...terms, moves: 2 }))
    .map(([fen]) => parseFen(fen));
  for (const position of [
    ...composed,
    ...fc.sample(scatteredPositions(tinySizes, { most: 7 }), { seed: 11, numRuns }),
  ]) {
    for (const lengths of [
      [3, 1],
      [2, 4],
    ]) {
      const plain = new PlainSearcher(terms, new Meter());
      await withSearcher(position, terms, new Meter(), (kernel) => {
        for (const plies of lengths) {
          const expected = holds(terms, position, plies);
          const answers = [kernel, plain].map((searcher) => searcher.ask(position, plies).holds);
          expect(answers, `${makeFen(position)}, ${plies} plies`).toEqual([expected, expected]);
          held += Number(expected && plies > 2);
        }
      });
    }
  }
  expect(held).toBeGreaterThan(0);
});

test('deep directmates agree with the plain searcher, in a table too small to hold them', async () => {
  let held = 0;
  for (const position of fc.sample(scatteredPositions(tinySizes, { least: 3, most: 7 }), { seed: 13, numRuns: 50 })) {
    const expected = new PlainSearcher(DIRECTMATE, new Meter()).ask(position, 9).holds;
    for (const first of ['ask', 'probe']) {
      await withSearcher(position, DIRECTMATE, new Meter({ megabytes: 1 }), (kernel) => {
        const found = first === 'probe' && kernel.probe(position, 9);
        if (found) expect(expected && found.plies <= 9, makeFen(position)).toBe(true);
        expect(kernel.ask(position, 9).holds, makeFen(position)).toBe(expected);
      });
    }
    held += Number(expected);
  }
  expect(held).toBeGreaterThan(5);
});
