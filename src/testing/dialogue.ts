import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './cli.js';

export const ENGINE = fileURLToPath(new URL('../../dist/cli/uci-main.js', import.meta.url));

/** Talks to a program line by line. `until` gives the lines up to the next that matches. */
export async function openDialogue(program, args = []) {
  const home = scratchFolder();
  const child = spawn(program, args, { cwd: home, env: { ...process.env, ZUGZWANG_HOME: home } });
  await once(child, 'spawn');
  onTestFinished(() => void child.kill());
  const closed = once(child, 'close').then(([status]) => status);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function until(pattern) {
    const seen = [];
    while (!pattern.test(seen.at(-1) ?? '')) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`The program ended before ${pattern}, after:\n${seen.join('\n')}`);
      seen.push(value);
    }
    return seen;
  }
  return { say: (...said) => void child.stdin.write(`${said.join('\n')}\n`), until, closed };
}
