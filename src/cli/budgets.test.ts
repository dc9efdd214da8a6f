// `--time` and `--memory`, for the work that is not a solver's: pictures, constructions and huge boards.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { expect, test } from 'vitest';
import { CLI, scratchFolder, zugzwang } from '../testing/cli.js';
import { respond } from './answer.js';
import { addBudgetOptions, optionsOf } from './options.js';
import { COMMANDS, FLAGS } from './queueable.js';

const HARD = '8/3p1kp1/8/1p4PP/2pP1p2/2P2P2/1P3K2/8 w';

test('a solver that spends its whole time keeps its answer and its PNG', () => {
  const png = join(scratchFolder(), 'board.png');
  const { status, json } = zugzwang(['solve', HARD, '--time', '0', '--png', png, '--json']);
  expect([status, json()]).toMatchObject([3, [{ stopped: 'time', estimate: { move: expect.any(String) } }]]);
  expect(readFileSync(png, 'latin1').slice(1, 4)).toBe('PNG');
});

test('a PNG that cannot fit the memory is refused with what it needs', () => {
  expect(zugzwang(['render', HARD, '--png', '-', '--memory', '150'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('--memory 196'),
  });
});

test('a board too long for the memory is refused with what it needs, and the next line is answered', () => {
  const input = `${'N'.repeat(4_000_000)}\nk/1/K`;
  const { status, json } = zugzwang(['moves', '--input', '-', '--memory', '100', '--json'], { input });
  const error = { code: 'memory-too-small', message: expect.stringContaining('--memory 116') };
  expect([status, json()]).toMatchObject([2, [{ error }, { stalemate: true }]]);
});

test.each(['review', 'study'])('%s refuses a line too long for the memory with what it needs', (command) => {
  const { status, stderr } = zugzwang([command, '-', '--memory', '100'], { input: 'N'.repeat(4_000_000) });
  expect([status, stderr]).toEqual([2, expect.stringContaining('--memory 116')]);
});

test('a certificate that does not fit the time is left out, and the verdict stands', () => {
  const home = scratchFolder();
  zugzwang(['tablebase', 'build', 'KRK', '--board', '12x12'], { home });
  const fen = '12/12/12/12/12/5k6/12/12/12/12/12/KR10 w';
  const args = ['solve', fen, '--time', '0', '--certificate', join(home, 'proof'), '--json'];
  const { status, json } = zugzwang(args, { home });
  expect([status, json()]).toMatchObject([
    3,
    [{ result: 'white', uncertified: ['result'], uncertifiedReason: 'time' }],
  ]);
});

test('a certificate has a time of its own unless --time is given', () => {
  const proofTime = (...args) =>
    optionsOf(addBudgetOptions(new Command().option('--certificate <file>')).parse(args, { from: 'user' })).proofTime;
  const flag = ['--certificate', 'proof'];
  expect([proofTime(...flag), proofTime(...flag, '--time', '60'), proofTime()]).toEqual([600, undefined, undefined]);
});

test('a construction is held to the memory', () => {
  const { status, json } = zugzwang(['construct', 'shitov', '--size', '5000', '--memory', '110', '--json']);
  expect([status, json()]).toEqual([3, [{ status: 'unknown', stopped: 'memory' }]]);
});

test('the moves of a huge board are held to the time', () => {
  const ranks = ['k1499', '1500', '1500', ...Array(1494).fill('Nn'.repeat(750)), '1500', '1500', 'K1499'];
  const { status, json } = zugzwang(['moves', '-', '--time', '0', '--json'], { input: ranks.join('/') });
  expect([status, json()]).toEqual([3, [{ status: 'unknown', stopped: 'time' }]]);
});

test('the watch starts only once a command has loaded its solver', async () => {
  const source = `export const events = [];
    export const load = async () => events.push('load');
    export const answer = async () => ({ text: () => '' });`;
  const module = `data:text/javascript,${encodeURIComponent(source)}`;
  const { events } = await import(module);
  await respond({ module, input: '', options: { time: 1 } }, undefined, ({ type }) => events.push(type));
  expect(events).toEqual(['load', 'loaded', 'answered']);
});

test.each(COMMANDS)('every flag of %s that needs no file or terminal goes through the queue', async (name) => {
  const command = new Command();
  (await import(join(CLI, `../commands/${name}.js`))).register(command);
  const local = /<(file|dir|folder|path)>|--(queue|encoding|threads|as|online)\b/i;
  const others = command.options.filter(({ flags }) => !local.test(flags)).map((option) => option.name());
  expect(others.filter((flag) => !FLAGS.includes(flag))).toEqual([]);
});
