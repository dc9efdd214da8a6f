import { expect, test } from 'vitest';
import { mutate, playout, randomBelow, randomPosition, refusalOf } from '../testing/playouts.js';
import { INITIAL_FEN, parseFen } from './fen.js';
import { isLegal } from './rules.js';
import { makeLine, makeSan, parseMove } from './san.js';
import { makeUci, parseUci } from './uci.js';

const CASTLING = '8/8/8/8/8/8/R7/2k1K2R w K - 0 1';
const PROMOTION = '1n5k/P7/8/8/8/8/8/K7';
const WIDE = '15k14/30/K29/R28R';
const VERY_WIDE = 'k699/700/K699/n698R';

test.each([
  // The first two are rows of cases/pitfalls.tsv.
  ['4r2k/8/8/8/8/8/2N1N3/4K3 w - - 0 1', 'Ncd4', 'c2d4', 'Nd4'],
  [CASTLING, '0-0#', 'e1g1', 'O-O#'],
  [CASTLING, 'e1g1', 'e1g1', 'O-O#'],
  ['r3k3/8/8/8/8/8/8/4K3 b q', 'o–o–o', 'e8c8', 'O-O-O'],
  ...['Nf3', 'Sf3', 'nf3', '♘f3', 'Ng1f3', 'Ng1-f3', 'g1-f3', 'g1f3', ' Nf3!? '].map((text) => [
    INITIAL_FEN,
    text,
    'g1f3',
    'Nf3',
  ]),
  ['7k/6B1/8/4p3/8/8/8/K7 b', 'K:g7', 'h8g7', 'Kxg7'],
  ['1k6/6B1/8/4p3/8/8/8/K7', 'Bg7xe5+', 'g7e5', 'Bxe5+'],
  ['7k/8/8/4pP2/8/8/8/1K6 w - e6', 'fxe6 e.p.', 'f5e6', 'fxe6'],
  ...['axb8=N', 'ab8N', 'a7xb8(S)', 'a7b8n'].map((text) => [PROMOTION, text, 'a7b8n', 'axb8=N']),
  [PROMOTION, 'a8b', 'a7a8b', 'a8=B'],
  ['k7/8/8/8/8/1n6/2P5/K2B4', 'cxb3', 'c2b3', 'cxb3'],
  [WIDE, 'Ra1-ab1', 'a1ab1', 'Ra1-ab1'],
  [WIDE, 'Radab1', 'ad1ab1', 'Rad1-ab1'],
  ['k29/30/K29/R29', 'Rab1', 'a1ab1', 'Rab1'],
  [VERY_WIDE, 'Rxa1', 'zx1xa1', 'Rxa1'],
  [VERY_WIDE, 'Rzx1xa1', 'zx1a1', 'Rzx1xa1'],
])('in %s, %s is %s, written %s', (fen, text, uci, san) => {
  const position = parseFen(fen);
  const move = parseMove(position, text);
  expect([makeUci(position, move), makeSan(position, move)]).toEqual([uci, san]);
});

test.each([
  ['7k/8/8/8/8/8/2N1N3/4K3 w - - 0 1', 'Nd4', 'ambiguous-move', /Ncd4 or Ned4/],
  [PROMOTION, 'a8', 'ambiguous-move', /a8=B or a8=N or a8=Q or a8=R/],
  [INITIAL_FEN, 'e5', 'illegal-move', /"e5" is not a legal move for White/],
  [INITIAL_FEN, 'e4=Q', 'illegal-move', /e4=Q/],
  [INITIAL_FEN, 'Bg1f3', 'illegal-move', /Bg1f3/],
  [INITIAL_FEN, 'O-O', 'illegal-move', /O-O/],
  [INITIAL_FEN, 'hello', 'move-syntax', /"hello" is not a move/],
])('in %s, %s is refused', (fen, text, code, message) => {
  expect(refusalOf(() => parseMove(parseFen(fen), text))).toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test.each([
  [1, 8, 'Rr'],
  [8, 8, 'QQQRRNNPPqqrrbbpp'],
  [26, 4, 'QQRRNNPPPPqqrrnnpppp'],
  [30, 11, 'QQRRNNPPPPqqrrnnpppp'],
  [660, 3, 'RRPPPrrnnppp'],
])('moves on %ix%i are read back from their SAN and their UCI', (width, height, men) => {
  const below = randomBelow(width);
  for (const { position, moves: all } of playout(
    below,
    randomPosition(below, width, height, men),
    width > 100 ? 2 : 20,
  )) {
    const moves = width > 100 ? all.filter(() => below(20) === 0) : all;
    for (const write of [makeSan, makeUci]) {
      expect(moves.map((move) => parseMove(position, write(position, move)))).toEqual(moves);
    }
  }
});

test('mutated text gives a typed error or a legal move', () => {
  const below = randomBelow(3);
  const position = parseFen(INITIAL_FEN);
  for (let trial = 0; trial < 2000; trial++) {
    const text = mutate(below, 'Ng1-f3', 'NPKabx0O-=123+♞');
    if (!refusalOf(() => parseMove(position, text))) expect(isLegal(position, parseMove(position, text))).toBe(true);
  }
});

test('a line is numbered from the position', () => {
  const line = (fen, moves) =>
    makeLine(
      parseFen(fen),
      moves.map((move) => parseUci(parseFen(fen), move)),
    );
  expect(line(INITIAL_FEN, ['e2e4', 'e7e5', 'g1f3'])).toBe('1. e4 e5 2. Nf3');
  expect(line('k7/8/1K6/8/8/8/8/7R b - - 0 40', ['a8b8', 'h1h8'])).toBe('40... Kb8 41. Rh8#');
});
