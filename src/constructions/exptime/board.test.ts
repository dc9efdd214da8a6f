import { expect, test } from 'vitest';
import { check } from '../../certificates/kinds/g3-board.js';
import { makeFen, parseFen } from '../../chess/fen.js';
import { isMate, legalMoves } from '../../chess/rules.js';
import { opposite, sameMove } from '../../chess/types.js';
import { readTwoCl, twoClToG3 } from '../../games/constraint-logic/index.js';
import { readG3, ringsGame, solveG3 } from '../../games/g3/index.js';
import { machineToG3, readMachine } from '../../games/machines/index.js';
import { randomG3, readGameCases, startValue } from '../../testing/logic-games.js';
import { randomBelow } from '../../testing/playouts.js';
import { g3ToChess, recognizeG3Board, solveG3Board } from './index.js';

const cases = readGameCases('g3');
const COLORS = { I: 'white', II: 'black', draw: 'draw' };

/** `forall` picks one of two rules, and `exists` accepts after either. */
const MACHINE = readMachine({
  game: 'atm',
  states: { pick: 'forall', answer: 'exists', yes: 'accept' },
  start: 'pick',
  alphabet: ['_'],
  blank: '_',
  rules: [
    { state: 'pick', read: '_', next: 'answer', write: '_', move: 'S' },
    { state: 'pick', read: '_', next: 'yes', write: '_', move: 'S' },
    { state: 'answer', read: '_', next: 'yes', write: '_', move: 'S' },
  ],
  space: 1,
});

async function solved(game) {
  const board = g3ToChess(game);
  return { board, ...(await solveG3Board(board)) };
}

function verify({ certify }) {
  const { claim, steps } = certify();
  return check(claim, steps);
}

/** Plays on until the game ends. `choose(game, ply)` gives the loser's move, or undefined for his best. */
function playOut(game, winner, choose) {
  const moves = [];
  for (let best = game.best(); best; best = game.best()) {
    const move = (game.position.turn !== winner && choose(game, moves.length)) || best;
    moves.push(move);
    game.play(move);
    if (moves.length > 20_000) throw new Error('The game does not end.');
  }
  expect([game.position.turn, game.inCheck()]).toEqual([opposite(winner), true]);
  return moves;
}

test('every case compiles to a square board with all kinds of region', () => {
  for (const row of cases) {
    const { position, regions } = g3ToChess(readG3(row));
    expect(position.width).toBe(position.height);
    expect(new Set(regions.map(({ kind }) => kind))).toEqual(
      new Set(['controller', 'switch', 'clock', 'channels', 'mate']),
    );
    const inside = ({ file, rank, width, height }) =>
      file >= 0 && rank >= 0 && file + width <= position.width && rank + height <= position.height;
    expect(regions.every(inside)).toBe(true);
  }
});

test('the board has the winner of its game, and its certificate is accepted', async () => {
  const below = randomBelow(8);
  const random = Array.from({ length: 7 }, () => readG3(randomG3(below, 2, 2, 2)));
  const results = new Set();
  for (const game of [...cases.slice(1, 3).map(readG3), ringsGame(3), ...random]) {
    const solution = await solved(game);
    results.add(solution.result);
    expect(solution.result).toBe(COLORS[startValue(await solveG3(game)).winner]);
    expect(verify(solution)).toMatch({ white: /^White wins/, black: /^Black wins/, draw: /^Neither/ }[solution.result]);
  }
  expect(results.size).toBe(3);
});

test('a 2CL game and a machine compile through G3, and end in mate', async () => {
  const row = readGameCases('2cl')[13];
  for (const [game, winner] of [
    [twoClToG3(readTwoCl(row)), row.winner],
    [machineToG3(MACHINE), 'white'],
  ]) {
    const solution = await solved(game);
    expect(verify(solution)).toMatch(new RegExp(`^${winner} wins`, 'i'));
    const played = solution.start();
    expect(playOut(played, winner, () => undefined)).toEqual(solution.line());
    expect(isMate(played.position)).toBe(true);
  }
});

test('the moves of a game on the board are those of the plain rules, whatever both sides play', async () => {
  const below = randomBelow(9);
  const { start } = await solved(readG3(cases[1]));
  const sorted = (moves) => moves.map(({ from, to }) => `${from}-${to}`).sort();
  for (let round = 0; round < 3; round++) {
    const game = start();
    for (let ply = 0, moves = game.legalMoves(); moves.length > 0 && ply < 260; ply++, moves = game.legalMoves()) {
      if (ply < 4 || ply % 20 === round) expect(sorted(moves)).toEqual(sorted(legalMoves(game.position)));
      if (!game.racing) expect(sorted(game.meanings().map(({ move }) => move))).toEqual(sorted(moves));
      game.play(game.racing && below(5) ? game.best() : moves[below(moves.length)]);
    }
  }
});

test.each([
  ['a G3 game', () => readG3(cases[6]), 12],
  ['the rings', () => ringsGame(3), 8],
  ['a machine', () => machineToG3(MACHINE), 4],
])('on the board of %s, a random opponent is mated', async (_, make, rounds) => {
  const below = randomBelow(10);
  const { start, result } = await solved(make());
  for (let round = 0; round < rounds; round++) {
    // He keeps to the strategy for a while, or most of the time, and likes to capture.
    const [sober, care] = [below(3) * below(400), below(12)];
    playOut(start(), result, (game, ply) => {
      if (ply < sober || (care > 1 && below(care) > 0)) return undefined;
      const moves = game.legalMoves();
      return moves.find(({ to }) => game.position.board[to] && below(2)) ?? moves[below(moves.length)];
    });
  }
});

test.each([
  ['a G3 game', () => readG3(cases[1]), 1],
  ['a machine', () => machineToG3(MACHINE), 0.008],
])('on the board of %s, an opponent who searches finds no escape', async (_, make, breadth) => {
  const below = randomBelow(11);
  const { start, line, result, board } = await solved(make());
  const { fuseRow } = board.timing;
  // Each line that he tries leaves a known game by one move, and is played out. He goes on from those that last longest.
  let known = line();
  let tried = 0;
  for (let depth = 0; depth < 2; depth++) {
    const game = start();
    const tries = [];
    let racePlies = 0;
    known.forEach((move, ply) => {
      const critical =
        racePlies < 6 || (racePlies > 2 * fuseRow - 2 && racePlies < 2 * fuseRow + 16) || ply > known.length - 4;
      const others =
        critical && game.position.turn !== result ? game.legalMoves().filter((other) => !sameMove(other, move)) : [];
      for (const other of others) if (below(1000) < 1000 * breadth) tries.push([...known.slice(0, ply), other]);
      game.play(move);
      racePlies += Number(game.racing);
    });
    tried += tries.length;
    known = tries
      .map((moves) => playOut(start(), result, (_, ply) => moves[ply]))
      .reduce((a, b) => (b.length >= a.length ? b : a));
  }
  expect(tried).toBeGreaterThan(10);
});

test('a board is read back from its FEN alone, and not once a man is changed', async () => {
  for (const row of [cases[0], cases[1], cases[7]]) {
    const position = parseFen(makeFen(g3ToChess(readG3(row)).position));
    expect((await solveG3Board(recognizeG3Board(position))).result).toBe(COLORS[row.winner]);
    position.board[3 * position.width] = 0;
    expect(recognizeG3Board(position)).toBeUndefined();
  }
  expect(recognizeG3Board(parseFen('k7/8/8/8/8/8/8/K7 w'))).toBeUndefined();
});

test('a board past the limits is refused at once, with its size', () => {
  expect(() => g3ToChess(ringsGame(60))).toThrow(/would be 45\d\d\dx45\d\d\d, and 16384/);
  expect(() => g3ToChess(ringsGame(12), { megabytes: 8 })).toThrow(/2\d\d\dx2\d\d\d and take \d+ MB/);
});
