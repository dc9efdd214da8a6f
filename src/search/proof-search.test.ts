import { expect, test } from 'vitest';
import { graphGame } from '../testing/graph-games.js';
import { randomBelow } from '../testing/playouts.js';
import { proveWin, solveGraph } from './index.js';

/** Few ends and many cycles, where the result of a line depends most on how it was reached. */
function tangledGraph(below) {
  const size = 2 + below(150);
  const reach = 2 + below(size);
  const ends = 3 + below(25);
  return Array.from({ length: size }, (_, id) => ({
    turn: below(2) ? 'left' : 'right',
    next: Array.from(
      { length: below(ends) ? 1 + below(3) : 0 },
      () => (id + 2 * size + below(reach) - (reach >> 1)) % size,
    ),
    end: { winner: ['left', 'left', 'left', 'right', 'draw'][below(5)], plies: 0 },
  }));
}

test('on graphs full of cycles, the answer is that of retrograde analysis and the strategy bears it out', () => {
  const below = randomBelow(7);
  const counts = { true: 0, false: 0 };
  for (let trial = 0; trial < 2500; trial++) {
    const game = graphGame(tangledGraph(below));
    const proof = proveWin(game, 0, 'left');
    const leftWins = (played) => solveGraph(played, [0]).value(0).winner === 'left';
    expect(proof.wins).toBe(leftWins(game));
    // Bound to the last move that the proof offers, and losing if it offers none, its side still gets its way.
    const side = proof.wins ? 'left' : 'right';
    const moves = (id) => (game.turn(id) === side ? proof.bestMoves(id).slice(-1) : game.moves(id));
    expect(leftWins({ ...game, moves })).toBe(proof.wins);
    counts[proof.wins]++;
  }
  expect(Math.min(counts.true, counts.false)).toBeGreaterThan(500);
});

test('a chooser that gives every move in the end, those back into the proof first, changes no answer', () => {
  const below = randomBelow(11);
  let joined = 0;
  for (let trial = 0; trial < 2500; trial++) {
    const game = graphGame(tangledGraph(below));
    const player = trial % 2 ? 'left' : 'right';
    const next = (id, tried, isReached) => {
      const untried = game.moves(id).filter((move) => !tried.includes(move));
      const joining = untried.find((move) => isReached(game.play(id, move)));
      joined += Number(joining !== undefined);
      return joining ?? untried[0];
    };
    const proof = proveWin({ ...game, chooser: { player, next } }, 0, 'left');
    const leftWins = (played) => solveGraph(played, [0]).value(0).winner === 'left';
    expect(proof.wins).toBe(leftWins(game));
    const side = proof.wins ? 'left' : 'right';
    const moves = (id) => (game.turn(id) === side ? proof.bestMoves(id).slice(-1) : game.moves(id));
    expect(leftWins({ ...game, moves })).toBe(proof.wins);
  }
  expect(joined).toBeGreaterThan(1000);
});

/** An endless tree, in which only the move 0 leaves the opponent no choice. */
const corridor = {
  players: ['left', 'right'],
  turn: (path) => (path.length % 2 === 0 ? 'left' : 'right'),
  moves: (path) => (path === '0'.repeat(61) ? [] : /^0(00)*$/.test(path) ? [0] : [4, 3, 2, 1, 0]),
  play: (path, move) => path + move,
  key: (path) => path,
};

test('a long narrow win is found in a graph without end', () => {
  const proof = proveWin(corridor, '', 'left', { megabytes: 16 });
  expect([proof.wins, proof.bestMoves('')]).toEqual([true, [0]]);
});

test('`cannotWin` ends a line, and a spent budget gives no answer', () => {
  const cannotWin = (path) => path.length > 2;
  expect(proveWin({ ...corridor, cannotWin }, '1', 'left').wins).toBe(false);
  expect(proveWin(corridor, '1', 'left', { megabytes: 1 })).toMatchObject({ wins: undefined, stopped: 'memory' });
});
