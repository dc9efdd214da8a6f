import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verifyCertificate } from '../../certificates/index.js';
import { casePath } from '../../testing/cases.js';
import { scratchFolder, zugzwang } from '../../testing/cli.js';

const ORBAN = 'rnbqkbnr/pp3ppp/2p1p3/8/4P3/8/PPPP1PPP/RNBQK1NR w';
const verify = (text) => verifyCertificate(text.split('\n'));

test('the shortest game from the opening array, with its PGN, picture and certificate', async () => {
  const [pgn, svg, proof] = ['game.pgn', 'game.svg', 'proof'].map((name) => join(scratchFolder(), name));
  const { status, stdout } = zugzwang(['reach', '--to', ORBAN, '--pgn', pgn, '--svg', svg, '--certificate', proof]);
  expect(status).toBe(0);
  expect(stdout).toContain('The shortest game takes 6 plies.');
  expect(readFileSync(pgn, 'utf8')).toMatch(/1\. e4 .* 3\. \S+ \S+ \*/);
  expect(readFileSync(svg, 'utf8')).toContain('<svg');
  expect((await verify(readFileSync(proof, 'utf8'))).claim).toMatch(/game of 6 plies[\s\S]*fewer than 6 plies/);
});

test('--plies shows a sound problem and a cooked one', () => {
  expect(zugzwang(['reach', '--to', ORBAN, '--plies', '8']).stdout).toMatch(/Sound.*\n1\. e4 e6 2\. Bb5 Ke7/);
  const [cooked] = zugzwang(['reach', '--to', ORBAN, '--plies', '6', '--limit', '1', '--json']).json();
  expect(cooked).toMatchObject({ status: 'proved', reachable: true, plies: '6', count: '4', games: { length: 1 } });
});

test('lines of pairs are answered in order, bad ones by name', () => {
  const lines = ['\uFEFF2k/3/K2 w ; 2K/3/k2 w', '7k/K7 w\t7K/k7 w', '2k/3/K2 ; 3k/4/K3', '2k/3/K2 ; 2k/3/3', '2k/3/K2'];
  const { status, json } = zugzwang(['reach', '--input', '-', '--json'], { input: lines.join('\r\n') });
  expect(status).toBe(2);
  expect(json()).toMatchObject([
    { status: 'proved', reachable: true, plies: '8', moves: { length: 8 } },
    { status: 'proved', reachable: false, plies: null, moves: [] },
    { error: { code: 'board-sizes-differ' } },
    { error: { code: 'missing-king', message: expect.stringContaining('In the target') } },
    { error: { code: 'usage' } },
  ]);
});

test('a constructed pair is read from standard input, and a spent budget gives a bound', () => {
  const [{ from, to, plies }] = zugzwang(['construct', 'shitov', '--cycles', '14, 22, 26', '--json']).json();
  expect(plies).toBe('277656');
  const { status, json } = zugzwang(['reach', '-', '--to', '-', '--memory', '8', '--json'], {
    input: `${from}\n${to}\n`,
  });
  expect(status).toBe(3);
  expect(json()[0]).toMatchObject({ status: 'unknown', reachable: null, stopped: 'memory' });
  expect(Number(json()[0].lowerBound)).toBeGreaterThan(1000);
});

test('construct streams moves, draws, and refuses by name', () => {
  const moves = zugzwang(['construct', 'counter', '--size', '100', '--moves', '20001']).stdout.split('\n');
  expect([moves.length, moves[1], moves.at(-1)]).toEqual([20002, 'a100b100', '']);
  const svg = join(scratchFolder(), 'counter.svg');
  const [counter] = zugzwang(['construct', 'counter', '--bits', '1', '--moves', '--svg', svg, '--json']).json();
  expect(counter).toMatchObject({ width: 11, height: 11, plies: '112', moves: { length: 112 } });
  expect(readFileSync(svg, 'utf8')).toMatch(/crank[\s\S]*wheels[\s\S]*switches/);
  expect(zugzwang(['construct', 'shitov', '--size', '13'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('14x14'),
  });
  expect(zugzwang(['construct', 'shitov', '--cycles', '4,x']).stderr).toContain('Period 2');
});

test('game solve plays chips', () => {
  const file = join(scratchFolder(), 'chips.json');
  writeFileSync(file, '{"game": "chips", "triangles": 2, "laps": 3}');
  const [answer] = zugzwang(['game', 'solve', file, '--json']).json();
  expect(answer).toMatchObject({ status: 'proved', winner: 'chip', moves: { length: 72 }, flowLaw: true });
});

test('stored certificates still verify, and none survives tampering', async () => {
  const text = readFileSync(casePath('reach-certificate.jsonl'), 'utf8');
  expect(await verify(text)).toMatchObject({ valid: true });
  for (const [original, forged, reason] of [
    ['"e2e4"', '"e2e5"', 'Ply 1 is not a legal move'],
    ['"e2e4"\n', '', 'has 2 plies'],
    ['4P3/5N2', '4P3/7N', 'does not end in the target'],
    ['"plies":3,"back"', '"plies":5,"back"', 'A game of 3 plies'],
    ['"plies":3,"back"', '"plies":null,"back"', 'A game of 3 plies'],
    ['"plies":3,"back"', '"plies":"3","back"', 'not a number'],
    ['"games":"2"', '"games":"1"', 'is 2, not as claimed'],
    ['"laps":1', '"laps":2', 'makes 1 laps'],
    ['"(0,1)=(1,1)"', '"(0,1)-(0,2)"', 'is not legal'],
  ]) {
    expect((await verify(text.replace(original, forged))).reason).toContain(reason);
  }
});
