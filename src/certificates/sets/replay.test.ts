// The rules by sets against the plain rules, a position at a time.
import { expect, test } from 'vitest';
import { kingAttacked } from '../../chess/attacks.js';
import { parseFen, positionKey } from '../../chess/fen.js';
import { isLegal, isStalemate, legalMoves, play } from '../../chess/rules.js';
import { opposite, PROMOTIONS } from '../../chess/types.js';
import { parseUci } from '../../chess/uci.js';
import { randomBelow, randomPosition } from '../../testing/playouts.js';
import { Refusal } from '../checker.js';
import { Replay } from './replay.js';
import { listOf, ONLY, setOf } from './squares.js';

const SIZES = [
  [8, 8],
  [4, 6],
  [2, 7],
  [3, 3],
  [11, 7],
];
const MEN = ['PPpp', 'Qr', 'RBnp', 'Nqb', 'PPPppp', 'QPqp', 'Q'];

function* samples(count) {
  const below = randomBelow(17);
  for (let trial = 0; trial < count; trial++) {
    const [width, height] = SIZES[trial % SIZES.length];
    const position = randomPosition(below, width, height, MEN[trial % MEN.length].slice(0, width * height > 9 ? 6 : 1));
    yield position;
  }
  for (const fen of [
    '8/8/8/K2pP2r/8/8/8/7k w - d6',
    '4k3/8/8/2PpP3/8/8/8/4K3 w - d6',
    '4k3/2p1p3/8/3P4/3p4/8/2P1P3/4K3 w',
    '4k3/2p1p3/8/3P4/3p4/8/2P1P3/4K3 b',
    '1n2k3/P7/8/8/8/8/6p1/4K2R w',
    '7k/5Q2/8/8/8/8/8/K7 b',
  ])
    yield parseFen(fen);
}

/** The row of a position, and every square on which the other king leaves it legal. */
function legalRow(replay, position) {
  const [row] = replay.frames.locate(position);
  const { board, enPassant } = row.frame;
  const passed =
    enPassant === undefined ? [] : [enPassant, enPassant + (position.turn === 'white' ? 1 : -1) * position.width];
  const isFree = (square) => board[square] === 0 && square !== row.king && !passed.includes(square);
  const isPossible = (square) => !kingAttacked(row.position(square, position.turn), opposite(position.turn));
  return [row, [...board.keys()].filter((square) => isFree(square) && isPossible(square))];
}

function openKeys(replay) {
  return replay.opened.flatMap((row) =>
    listOf(row.open).map((other) => positionKey(row.position(other, replay.prover))),
  );
}

test('the replies to a set are those of its positions, and a stalemate is refused in a win', () => {
  let stalemates = 0;
  for (const position of samples(140)) {
    const replay = new Replay(position, opposite(position.turn), 'win');
    const [row, squares] = legalRow(replay, position);
    const all = squares.map((square) => row.position(square, position.turn));
    const going = all.filter((each, index) => !isStalemate(each) && (index % 3 !== 1 || all.length < 9));
    for (const each of going) replay.enter(each);
    replay.reply();
    const expected = new Set(going.flatMap((each) => legalMoves(each).map((move) => positionKey(play(each, move)))));
    expect(new Set(openKeys(replay)), positionKey(position)).toEqual(expected);
    for (const stalemate of all.filter(isStalemate)) {
      const refusing = new Replay(position, replay.prover, 'win');
      for (const each of [...going, stalemate]) refusing.enter(each);
      expect(() => refusing.reply()).toThrow(`The game ends in ${positionKey(stalemate)}`);
      stalemates++;
    }
  }
  expect(stalemates).toBeGreaterThan(5);
});

test('a move is allowed in exactly the positions of a set in which it is legal, and leads where it does there', () => {
  const faults = [];
  for (const position of samples(70)) {
    const replay = new Replay(position, position.turn, 'win');
    const [row, squares] = legalRow(replay, position);
    const all = squares.map((square) => row.position(square, position.turn));
    for (const from of [row.king, ...row.frame.men]) {
      for (const to of position.board.keys()) {
        for (const promotion of [undefined, PROMOTIONS[to % 4]]) {
          const move = replay.frames.geometry.move({ from, to, promotion });
          const allowed = row.has(move) ? listOf(row.allowing(move, setOf(squares))) : [];
          const legal = squares.filter((_, index) => isLegal(all[index], move));
          const isReached = (other) =>
            positionKey(row.after(move).position(other, opposite(position.turn))) ===
            positionKey(play(row.position(other, position.turn), move));
          if (allowed.join() !== legal.join() || !allowed.every(isReached))
            faults.push([positionKey(position), from, to]);
        }
      }
    }
  }
  expect(faults).toEqual([]);
});

function started(fen, goal) {
  const position = parseFen(fen);
  const replay = new Replay(position, position.turn, goal);
  replay.enter(position);
  const [row, other] = replay.frames.locate(position);
  const give = (uci, symmetry, squares = ONLY[other]) =>
    replay.give(row, squares, uci && replay.frames.geometry.move(parseUci(position, uci)), symmetry);
  return { position, replay, give };
}

test.each([
  ['a move into check', 'k7/8/8/8/8/8/1r6/K7 w', 'hold', (give) => give('a1a2'), /not legal/],
  ['no move where there is one', 'k7/8/8/8/8/8/1r6/K7 w', 'hold', (give) => give(undefined), /No move is given/],
  ['no move in a mate', '8/8/8/8/8/1k6/8/K6r w', 'hold', (give) => give(undefined), /No move is given/],
  ['a stalemate in a win', '8/8/8/8/8/2k5/1r6/K7 w', 'win', (give) => give(undefined), /No move is given/],
  ['a position that is not open', 'k7/8/8/8/8/8/8/K6R w', 'win', (give) => give('h1h2', 0, ONLY[57]), /no open/],
  ['a mirror image with pawns', 'k7/8/8/8/8/8/P7/K7 w', 'win', (give) => give('a1b1', 2), /reflected/],
  ['castling through check', 'k4r2/8/8/8/8/8/8/4K2R w K', 'win', (give) => give('e1g1'), /not legal/],
  ['castling without the right', 'k7/8/8/8/8/8/8/4K2R w', 'win', (give) => give('e1g1'), /not legal/],
])('%s is refused', (_, fen, goal, act, reason) => {
  const attempt = () => act(started(fen, goal).give);
  expect(attempt).toThrow(Refusal);
  expect(attempt).toThrow(reason);
});

test('the opponent castles, and a position stays open until it has a move', () => {
  const { replay, give } = started('4k2r/8/8/8/8/8/8/K7 w k', 'hold');
  expect(() => replay.finish()).toThrow(/left without a move/);
  give('a1a2');
  expect(() => replay.finish()).toThrow(/left without a move/);
  replay.reply();
  expect(openKeys(replay)).toContain('5rk1/8/8/8/8/8/K7/8 w - -');
  expect(() => replay.finish()).toThrow(/left without a move/);
});

test('play that goes round in a circle holds, and never wins', () => {
  const shuffle = (goal) => {
    const { replay } = started('k2/3/1p1/pPp/P1P/3/K2 w', goal);
    for (let rank = 0; rank < 12; rank++) {
      for (const row of replay.opened.splice(0))
        replay.give(row, row.open, replay.frames.geometry.move({ from: row.king, to: 1 - row.king }));
      replay.reply();
    }
    replay.finish();
  };
  expect(() => shuffle('win')).toThrow(/left without a move/);
  expect(() => shuffle('hold')).not.toThrow();
});

test('a forgotten frame keeps no hold on the frames after it', () => {
  const { position, replay } = started('k7/7p/8/8/8/8/P7/K7 w', 'hold');
  const { frames } = replay;
  const { frame } = frames.locate(position)[0];
  const following = () => [frame.after(frame.moves[0]), frame.replies[0].child];
  const before = following();
  frames.forget((each) => each !== before[0] && each !== frame);
  expect(following()[0]).toBe(before[0]);
  frames.forget(() => true);
  expect(frames.known.size).toBe(0);
  for (const [index, made] of following().entries()) {
    expect(made).not.toBe(before[index]);
    expect(made.board).toEqual(before[index].board);
  }
});
