// Damaged certificates of every kind: the checker refuses each, or else what it then claims is true.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeUci, parseFen } from '../chess/index.js';
import { proveKingHunt } from '../constructions/storer/index.js';
import { readChipPuzzle, solveChips } from '../games/chips/index.js';
import { readNcl, readTwoCl, solveNcl, solveTwoCl } from '../games/constraint-logic/index.js';
import { readG3, solveG3 } from '../games/g3/index.js';
import { readGeography } from '../games/geography/index.js';
import { readMachine, solveMachine } from '../games/machines/index.js';
import { parseQdimacs } from '../games/qbf/index.js';
import { parseStipulation, solveProblem } from '../problems/index.js';
import { findProofGames, reach } from '../problems/reach/index.js';
import { solvePosition } from '../solve/index.js';
import { casePath } from '../testing/cases.js';
import { expand, playOut } from '../testing/formulas.js';
import { mutateJson, readStored } from '../testing/mutations.js';
import { mutate, randomBelow } from '../testing/playouts.js';
import { verifyCertificate } from './index.js';

const ARENAS = {
  g3: (game) => solveG3(readG3(game)),
  '2cl': (game) => solveTwoCl(readTwoCl(game)),
  atm: (game) => solveMachine(readMachine(game)),
  ncl: (game) => solveNcl(readNcl(game)),
};

async function arenaWinner(game) {
  const solution = await ARENAS[game.game](game);
  return solution.value(solution.arena.start).winner ?? 'draw';
}

const distance = ({ from, to }) => reach(parseFen(from), parseFen(to)).moves?.length ?? Number.POSITIVE_INFINITY;

/** Whether a claim is true, by the solvers, which share no search with the checker. */
const IS_TRUE = {
  'chess-strategy': async ({ fen, result }) => (await solvePosition(parseFen(fen))).result === result,
  'chess-path': (claim) => distance(claim) <= claim.plies,
  'chess-distance': (claim) => distance(claim) >= (claim.plies ?? Number.POSITIVE_INFINITY),
  'chess-game-count': ({ from, to, plies, games }) =>
    String(findProofGames(parseFen(from), parseFen(to), { plies }).count) === games,
  'chip-walk': ({ puzzle }) => solveChips(readChipPuzzle(puzzle)).moves !== undefined,
  'g3-board': async ({ game, result }) =>
    ({ I: 'white', II: 'black', draw: 'draw' })[await arenaWinner(game)] === result,
  'game-strategy': async ({ game, winner }) => (await arenaWinner(game)) === winner,
  'geography-strategy': ({ game, winner }) => playOut(readGeography(game)) === winner,
  'king-hunt': ({ fen, result }) => proveKingHunt(parseFen(fen)).result === result,
  'qbf-strategy': ({ qdimacs, winner }) => expand(parseQdimacs(qdimacs)) === (winner === 'exists'),
  async stipulation({ fen, stipulation, keys, only }) {
    const position = parseFen(fen);
    const found = (await solveProblem(position, parseStipulation(stipulation))).keys;
    const right = found.map(({ move }) => makeUci(position, move));
    return keys.every((key) => right.includes(key)) && (!only || right.every((key) => keys.includes(key)));
  },
};

function damage(below, lines) {
  if (below(4) === 0) return mutate(below, lines.join('\n'), '{}[]",:\\\n019 kKw').split('\n');
  const body = mutateJson(
    below,
    lines.slice(1, -1).map((line) => JSON.parse(line)),
  );
  return [lines[0], ...body.map((value) => JSON.stringify(value)), lines.at(-1)];
}

test.each([
  ...readStored('certificates').map(([name, text]) => [name, 200, text]),
  ['g3-board.jsonl', 12, readFileSync(casePath('g3-board.certificate.jsonl'), 'utf8')],
])('%s, damaged in %i ways, proves nothing false', async (_, trials, text) => {
  const below = randomBelow(text.length);
  const confirmed = new Set();
  let refused = 0;
  for (let trial = 0; trial < trials; trial++) {
    const lines = damage(below, text.trim().split('\n'));
    const { valid, reason } = await verifyCertificate(lines);
    if (!valid) {
      expect(reason).toMatch(/^.+\.$/);
      refused++;
      continue;
    }
    for (const line of lines.filter((line) => line.includes('"kind"') && !confirmed.has(line))) {
      const claim = JSON.parse(line);
      expect(await IS_TRUE[claim.kind](claim), line).toBe(true);
      confirmed.add(line);
    }
  }
  expect(refused).toBeGreaterThan(trials / 2);
});
