import { expect, test } from 'vitest';
import { isAttacked } from '../../../chess/attacks.js';
import { parseFen } from '../../../chess/fen.js';
import { legalMovesFrom, playInPlace } from '../../../chess/rules.js';
import { colorOf, EMPTY, KING, makePiece, PAWN, QUEEN, roleOf, sameMove } from '../../../chess/types.js';
import { parseUci } from '../../../chess/uci.js';
import { readCases } from '../../../testing/cases.js';
import { proveKingHunt } from '../prove.js';
import { movesFromStart, openingFen } from './game.js';
import { planFromStart } from './plan.js';

/** Listing all of a queen's moves on so large a board would take most of the test's time. */
function slides({ board, width, turn }, { from, to }) {
  const [files, ranks] = [(to % width) - (from % width), Math.floor(to / width) - Math.floor(from / width)];
  if (from === to || (files !== 0 && ranks !== 0 && Math.abs(files) !== Math.abs(ranks))) return false;
  const step = Math.sign(ranks) * width + Math.sign(files);
  for (let square = from + step; square !== to; square += step) if (board[square] !== EMPTY) return false;
  return board[to] === EMPTY || (colorOf(board[to]) !== turn && roleOf(board[to]) !== KING);
}

/** Replays the game under the plain rules. */
function reach(plan) {
  const position = parseFen(openingFen(plan.side));
  const kings = Object.fromEntries(
    ['white', 'black'].map((color) => [color, position.board.indexOf(makePiece(color, KING))]),
  );
  for (const text of movesFromStart(plan)) {
    const move = parseUci(position, text);
    const { turn } = position;
    const isQueen = position.board[move.from] === makePiece(turn, QUEEN);
    const legal = isQueen
      ? slides(position, move)
      : legalMovesFrom(position, move.from, kings[turn]).some((other) => sameMove(other, move));
    if (move.from === kings[turn]) kings[turn] = move.to;
    playInPlace(position, move);
    if (!legal || isAttacked(position, kings[turn], position.turn)) throw new Error(`${text} is illegal`);
  }
  return position;
}

test.each([
  ['bare kings', 'k1K b'],
  ['pawns that have passed each other', '4k/P4/p1P2/P1p2/p4/4K w'],
  ['kings on the wrong sides, and shielded', 'K4/Pp3/1pP2/q1p1Q/3P1/3k1 b'],
  ['a walled-in queen', '4k/ppp2/pQp2/ppp2/4K w'],
  ['a check', 'k2Q/1p2/4/3K b'],
])('%s', (_name, fen) => {
  const target = parseFen(fen);
  const plan = planFromStart(target);
  const { board, width, turn } = reach(plan);
  for (const [square, man] of target.board.entries()) {
    const at = (plan.offset[1] + Math.floor(square / target.width)) * width + plan.offset[0] + (square % target.width);
    expect(board[at]).toBe(man);
    board[at] = 0;
  }
  expect([turn, [...board.filter(Boolean)].map(roleOf)]).toEqual([target.turn, [PAWN, PAWN]]);
});

test('a king hunt keeps its corner, and so its winner', () => {
  const target = parseFen('7/2ppp2/2pkp2/2pp3/4PP1/7/7/pp2P2/2p4/K6 w');
  const { status, result } = proveKingHunt(target);
  expect(status).toBe('proved');
  expect(proveKingHunt(reach(planFromStart(target)))).toMatchObject({ status, result });
});

test('a compiled board is planned without being played', () => {
  expect(planFromStart(parseFen(readCases('boards.tsv')[0][1]))).toMatchObject({
    keepsCorner: true,
    side: expect.toSatisfy((side) => side > 100_000),
  });
});

test('other men, and a check that no move can have given, are refused', () => {
  expect(() => planFromStart(parseFen('k2/3/1RK w'))).toThrow(/b1 holds a rook/);
  expect(() => planFromStart(parseFen('Q1k1Q/5/2K2 b'))).toThrow(/no quiet move/);
});
