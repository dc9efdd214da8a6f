import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { mutate, playout, randomBelow, randomPosition, refusalOf } from '../testing/playouts.js';
import { INITIAL_FEN, makeFen, parseFen } from './fen.js';
import { makePgn } from './pgn.js';
import { parsePgn, readPgn } from './pgn-read.js';
import { play } from './rules.js';

const ANNOTATED = `[Event "Club \\"A\\""]
[White "Pupil"]
[Result "1-0"]

{ A start. } 1. e4! { [%clk 0:03:00] } { Best by test. } 1... e5 (1... c5 $5 2. Nf3 (2. c3) 2... d6)
({ Or } 1... e6) { Then } 2. Bc4 Nc6 3. Qh5 Nf6?? 4. Qxf7# 1-0
`;

function movetext(game) {
  return makePgn(game).split('\n\n')[1].trim().replaceAll('\n', ' ');
}

async function entriesOf(text) {
  const entries = [];
  for await (const entry of readPgn(text.split('\n'))) entries.push(entry);
  return entries;
}

test('tags, comments, glyphs and variations are kept', () => {
  const [game] = parsePgn(ANNOTATED);
  expect(game.tags.get('Event')).toBe('Club "A"');
  expect(movetext(game)).toBe(
    '{ A start. } 1. e4 $1 { [%clk 0:03:00] } { Best by test. } 1... e5 (1... c5 $5 2. Nf3 (2. c3) 2... d6) ' +
      '({ Or } 1... e6) { Then } 2. Bc4 Nc6 3. Qh5 Nf6 $4 4. Qxf7# 1-0',
  );
  expect(makePgn(parsePgn(makePgn(game))[0])).toBe(makePgn(game));
});

test.each([
  ['a BOM and CRLF', '\ufeff[Event "x"]\r\n\r\n1. e4 e5\r\n2. Nf3 *\r\n', '1. e4 e5 2. Nf3 *'],
  ['no tags, spaces or result', '1.e4 1...e5 2.Nf3', '1. e4 e5 2. Nf3 *'],
  ['detached dots', '1 e4 1. ... e5 2… Nf3 ½–½', '1. e4 e5 2. Nf3 1/2-1/2'],
  ['tight comments', '1. e4{[%clk 0:09:58.1]}1... e5$1{a\nb}0-1', '1. e4 { [%clk 0:09:58.1] } 1... e5 $1 { a b } 0-1'],
  ['line comments and escapes', '%skip\n1. e4 ; best {\ne5 * {end}', '1. e4 { best ( } 1... e5 { end } *'],
  [
    'a null move and assessments',
    '1. e4 +- (1. d4 Z0 2. c4 ⩲ 1-0) e5 = *',
    '1. e4 $18 (1. d4 -- 2. c4 $14) 1... e5 $10 *',
  ],
  ['zeros for a null move', '1. e4 0000 2. d4 *', '1. e4 -- 2. d4 *'],
  ['zeros for castling', '[FEN "4k2r/8/8/8/8/8/8/R3K3 b Qk - 0 9"]\n9... 0-0 10. 0-0-0 0-1', '9... O-O 10. O-O-O 0-1'],
  ['careless quotes', '[White "J "Bob" F"]\n[Variant "From Position"]\n\n1. e4 *', '1. e4 *'],
])('PGN with %s is read', (_, text, expected) => {
  expect(parsePgn(text).map(movetext)).toEqual([expected]);
});

test.each(
  [
    ['1. e4 e5\n2. Ke3 *', /^Line 6: "Ke3" is not a legal move for White/],
    ['1. e4 {open\n\nmore', /^Line 5: a comment is not closed/],
    ['1. e4 (1. d4\nd5 *', /^Line 5: a variation is not closed/],
    ['1. e4 ) e5 *', /^Line 5: a bracket closes no variation/],
    ['[White Smith]\n1. e4 *', /^Line 5: .* is not a tag/],
    ['[Variant "Atomic"]\n1. e4 *', /^Line 3: the variant "Atomic"/],
    ['[FEN "8/8"]\n1. e4 *', /^Line 3: White has no king/],
    [`1. e4 ${'(1. e4 '.repeat(600)}`, /^Line 5: variations are nested/],
  ].map(([text, message]) => [message, text]),
)('a broken game gives %s, and the next is still read', async (message, broken) => {
  const entries = await entriesOf(`[Event "a"]\n1. d4 *\n[Event "b"]\n\n${broken}\n[Event "c"]\n1. c4 *`);
  expect(entries.map(({ game }) => game && movetext(game))).toEqual(['1. d4 *', undefined, '1. c4 *']);
  expect(entries[1].error.message).toMatch(message);
});

test('a game is given out before the next is read', async () => {
  let read = 0;
  function* endless() {
    for (;;) yield `1. e4 { ${++read} } *`;
  }
  const { value } = await readPgn(endless()).next();
  expect([movetext(value.game), read]).toEqual(['1. e4 { 1 } *', 1]);
});

test('random games are read back, on 8x8 by chess.js too', () => {
  const below = randomBelow(5);
  for (const start of [
    parseFen(INITIAL_FEN),
    randomPosition(below, 8, 8, 'RRPqpp'),
    randomPosition(below, 40, 6, 'RRPqp'),
  ]) {
    const steps = [...playout(below, start, 60)];
    const moves = steps.map(({ move, moves: legal }) =>
      below(4) ? { move } : { move, nags: [2], comments: ['100 % sure'], variations: [[{ move: legal[0] }]] },
    );
    const text = makePgn({ start, moves });
    expect(parsePgn(text)[0]).toMatchObject({ start, moves });
    if (start.width !== 8) continue;
    const peer = new Chess();
    peer.loadPgn(text);
    expect(peer.fen()).toBe(makeFen(play(steps.at(-1).position, steps.at(-1).move)));
  }
});

test('mutated text gives a typed error or games that read back', () => {
  const below = randomBelow(6);
  for (let trial = 0; trial < 500; trial++) {
    const text = mutate(below, ANNOTATED, '{}()[]"\\\n;$%.1e ');
    if (refusalOf(() => parsePgn(text))) continue;
    for (const game of parsePgn(text)) expect(parsePgn(makePgn(game)).map(makePgn)).toEqual([makePgn(game)]);
  }
});

test('every game of a mutated file keeps its own text, and the games around it are untouched', async () => {
  const below = randomBelow(7);
  const [first, last] = ['[Event "a"]\n1. d4 *', '[Event "c"]\n1. c4 *'];
  const squeezed = (text) => text.replace(/\s/g, '');
  for (let trial = 0; trial < 500; trial++) {
    const middle = `[Event "b"]\n${mutate(below, ANNOTATED.split('\n').slice(1).join('\n'), '{}()[]"\\\n;$.1e *')}`;
    const entries = await entriesOf([first, middle, last].join('\n'));
    expect([entries[0].text, entries.at(-1).text.endsWith(last)]).toEqual([first, true]);
    expect(movetext(entries.at(-1).game)).toContain('1. c4');
    for (const { game, error, text } of entries) {
      if (game) expect(parsePgn(text).map(makePgn)).toEqual([makePgn(game)]);
      else expect(squeezed(middle), error.message).toContain(squeezed(text));
    }
  }
});

test.each([
  ['moves', `1. e4 e5 ${'Nf3 Nf6 Ng1 Ng8\n'.repeat(100)}*`],
  ['a comment', `1. e4 {${'word\n'.repeat(300)}} *`],
  ['tags', `${Array.from({ length: 300 }, (_, n) => `[T${n} "x"]`).join(' ')}\n1. e4 *`],
])('a game with too much of %s is refused, and the next is read', async (_, long) => {
  const entries = [];
  const lines = `[Event "a"]\n${long}\n[Event "b"]\n1. c4 *`.split('\n');
  for await (const entry of readPgn(lines, { mostCharacters: 1000 })) entries.push(entry);
  expect(entries).toMatchObject([{ error: { code: 'pgn-too-large' }, text: '' }, { text: '[Event "b"]\n1. c4 *' }]);
});
