import { expect, test } from 'vitest';
import { mutate, playout, randomBelow, randomPosition, refusalOf } from '../testing/playouts.js';
import { INITIAL_FEN, makeFen, parseFen } from './fen.js';

const BOARD = '4k3/8/8/8/8/8/4P3/4K3';
const FEN = `${BOARD} b - - 0 1`;

test.each([
  ['quotes', `"${FEN}"`],
  ['curly quotes', `“${FEN}”`],
  ['backticks', `\`${FEN}\``],
  ['stray spaces', `  4k3 / 8/8/8/8/8/4P3/4K3 \t b  -  - 0 1 \r\n`],
  ['a BOM', `\ufeff${FEN}`],
  ['a BOM before quotes', `\ufeff'${FEN}'`],
  ['invisible spaces', `\u200b${FEN.replaceAll(' ', '\u00a0')}\u200e`],
  ['dashes from a word processor', `${BOARD} b – — 0 1`],
  ['no counters', `${BOARD} b - -`],
  ['only the side to move', `${BOARD} b`],
  ['a slash after the last row', `${BOARD}/ b - - 0 1`],
  ['move number 0', `${BOARD} b - - 0 0`],
  ['a label', `FEN: ${FEN}`],
  ['a PGN tag', `[FEN "${FEN}"]`],
  ['a Lichess analysis link', `https://lichess.org/analysis/${FEN.replaceAll(' ', '_')}`],
  ['one with a variant and a query', `https://lichess.org/analysis/standard/${FEN.replaceAll(' ', '_')}?color=black#0`],
  ['a Lichess editor link', `<lichess.org/editor/${FEN.replaceAll(' ', '%20')}>`],
  ['a Chess.com link', `https://www.chess.com/analysis?flip=true&fen=${encodeURIComponent(FEN)}&tab=analysis`],
])('a FEN with %s is simply read', (_, text) => {
  expect(makeFen(parseFen(text))).toBe(FEN);
});

test.each([
  ['a board alone has White to move', BOARD, `${BOARD} w - - 0 1`],
  ['S is a knight', '4k2s/8/S3K3', '4k2n/8/N3K3 w - - 0 1'],
  ['a board may have one file', 'k/1/b/1/K b', 'k/1/b/1/K b - - 0 1'],
  ['castling without its rook is dropped', '4k2r/8/8/8/8/8/8/4K3 w KQkq', '4k2r/8/8/8/8/8/8/4K3 w k - 0 1'],
  ['en passant that nobody can use is dropped', '4k3/8/8/8/3P4/8/8/4K3 b - d3', '4k3/8/8/8/3P4/8/8/4K3 b - - 0 1'],
  ['en passant that is legal is kept', '4k3/8/8/8/3Pp3/8/8/4K3 b - d3', '4k3/8/8/8/3Pp3/8/8/4K3 b - d3 0 1'],
])('%s', (_, text, expected) => {
  expect(makeFen(parseFen(text))).toBe(expected);
});

test.each(
  [
    ['', 'fen-empty', /empty/],
    ['4k3/8/8/8/1R15/8/8/4K3 w', 'fen-row-width', /rank 4 .* 17 squares.* has 8/],
    ['4k2/8/8/8/8/8/8/4K3 w', 'fen-row-width', /rank 8 .* 7 squares/],
    ['4k3/8/8/3X4/8/8/8/4K3 w', 'fen-character', /"X" in rank 5/],
    ['4k3/08/4K3', 'fen-character', /"0" in rank 2/],
    ['8/8/8/8/8/8/8/4K3 w', 'missing-king', /Black has no king/],
    ['4k3/8/8/8/8/8/8/K3K3 w', 'extra-king', /two kings, on a1 and e1/],
    ['P3k3/8/8/8/8/8/8/4K3 w', 'pawn-on-last-rank', /a8/],
    ['4k3/8/8/8/8/8/8/4K2p w', 'pawn-on-last-rank', /h1/],
    ['4k3/8/8/8/8/8/4R3/4K3 w', 'opponent-in-check', /Black is in check on e8 with White to move/],
    ['8/8/3kK3/8 b', 'opponent-in-check', /White is in check on e2/],
    [`${BOARD} x - - 0 1`, 'fen-field', /Field 2 .*"x"/],
    [`${BOARD} w - e9 0 1`, 'fen-field', /"e9" is not on this 8x8 board/],
    [`${BOARD} w - - 0 1 2`, 'fen-field', /Field 7/],
    ['k100000/K100000', 'board-too-large', /100001 files/],
    [`${'9'.repeat(400)}/${'9'.repeat(400)}`, 'board-too-large', /countless files/],
    ['99999/'.repeat(3000), 'board-too-large', /99999x3000/],
    ['1/'.repeat(100_001), 'board-too-large', /100001 ranks/],
  ].map(([text, ...rest]) => [text.slice(0, 40), text, ...rest]),
)('"%s" is refused with its place', (_, text, code, message) => {
  const error = refusalOf(() => parseFen(text));
  expect(error.code).toBe(code);
  expect(error.message).toMatch(message);
});

test('a position is read back as it was written, on any board', () => {
  const below = randomBelow(1);
  const starts = [parseFen(INITIAL_FEN), parseFen('k/1/1/1/1/1/P/K')];
  for (const [width, height] of [
    [3, 7],
    [10, 8],
    [30, 6],
    [120, 12],
  ])
    starts.push(randomPosition(below, width, height, 'QrPPppN'));
  for (const start of starts) {
    for (const { position } of playout(below, start, 40)) expect(parseFen(makeFen(position))).toEqual(position);
  }
});

test('a board of many thousand letters is written as it was read', () => {
  const fen = `k${'N11'.repeat(3000)}/36001/${'b'.repeat(36000)}K b - - 0 1`;
  expect(makeFen(parseFen(fen))).toBe(fen);
});

test('mutated text gives a typed error or a position that reads back', () => {
  const below = randomBelow(2);
  for (let trial = 0; trial < 2000; trial++) {
    const text = mutate(below, INITIAL_FEN, 'kKpP/ 019-wbe3"%_');
    if (!refusalOf(() => parseFen(text))) expect(parseFen(makeFen(parseFen(text)))).toEqual(parseFen(text));
  }
});

// A pattern that backtracks would take minutes on these, and run into the test's timeout.
test.each(['"', ' ', '_', '/', '7', 'fen ', 'http://?fen=&', ']'])('a long run of %j is refused', (piece) => {
  const run = piece.repeat(3e5 / piece.length);
  for (const text of [`${run}x`, `x${run}x`]) expect(refusalOf(() => parseFen(text))).toBeDefined();
});
