// Polyglot is the UCI client behind XBoard. It checks each move and variation of the engine, and translates them.
import { expect, test } from 'vitest';
import { ENGINE, openDialogue } from '../testing/dialogue.js';

test('polyglot loads the engine, analyses with it, and loses a game to it', async () => {
  const { say, until, closed } = await openDialogue('polyglot', ['-noini', '-ec', ENGINE]);
  say('xboard', 'protover 2');
  const features = (await until(/done=1/)).join('\n');
  expect(features).toMatch(/myname="zugzwang/);

  say('new', 'force', 'post', 'setboard 8/8/8/1k6/8/K7/6P1/8 w - - 0 1', 'analyze');
  expect((await until(/^55 .* Kb3 /)).at(-1)).toMatch(/Qb7#/);
  say('exit');

  say(
    'new',
    'force',
    'setboard kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1',
    'level 40 60 0',
    'time 360000',
    'otim 360000',
    'go',
  );
  expect((await until(/^move /)).at(-1)).toBe('move a1a6');
  say('usermove b7a6');
  expect(await until(/^1-0/)).toContain('move b6b7');
  say('quit');
  await closed;
});
