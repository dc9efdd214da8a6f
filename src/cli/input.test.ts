import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, zugzwang } from '../testing/cli.js';
import { readLines, readText } from './input.js';

const PIECE_BYTES = 65536;

function saved(bytes) {
  const path = join(scratchFolder(), 'input');
  writeFileSync(path, bytes);
  return path;
}

async function linesOf(bytes) {
  const lines = [];
  for await (const line of readLines(saved(bytes))) lines.push(line);
  return lines;
}

test.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16, low byte first', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16, high byte first', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s is read without its byte-order mark, with any line ends', async (_, encode) => {
  const text = 'Réti\r\n\r\n↑\r𝔸\nend';
  expect(await readText(saved(encode(`\uFEFF${text}`)))).toBe(text);
  expect(await linesOf(encode(`\uFEFF${text}`))).toEqual(['Réti', '', '↑', '𝔸', 'end']);
});

test('a line end or a character may lie across two pieces of a file', async () => {
  for (let short = 0; short < 8; short++) {
    const start = 'x'.repeat(PIECE_BYTES - short);
    expect(await linesOf(`${start}↑\r\n\r\nend\n`)).toEqual([`${start}↑`, '', 'end']);
  }
});

test('one damaged line does not make a file binary', async () => {
  expect(await linesOf('a\0b\n8/8/8/3Kp3/4Pk2/8/8/8\n')).toHaveLength(2);
});

test.each([
  [['moves'], '6k1/8/8/8/8/8/8/R3K3 w - -'],
  [['perft', '--depth', '2'], '6k1/8/8/8/8/8/8/R3K3 w - -'],
  [['pawns'], '8/8/p7/8/8/8/P7/8 w - -'],
])('%j reads an EPD line as its position', (command, fen) => {
  const input = `${fen}\n${fen} bm a3; id "one";`;
  const [plain, withOperations] = zugzwang([...command, '--input', '-', '--json'], { input }).json();
  expect(plain.error).toBeUndefined();
  expect(withOperations).toEqual(plain);
});

test('a game that is almost JSON is refused with the text at fault', () => {
  const input = ['// saved {"game": "g3"}', '{"game": "chips", "laps": NaN, "triangles": 2}'].join('\n');
  const [comment, nan] = zugzwang(['game', 'solve', '--input', '-', '--json'], { input }).json();
  expect(comment.error.message).toMatch(/starts with "\/\/ saved/);
  expect(nan.error.message).toMatch(/"laps": NaN/);
});
