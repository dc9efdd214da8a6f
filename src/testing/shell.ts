// Runs a line of shell as a user would type it, with `zugzwang` on the PATH and a cap on memory and time.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, scratchFolder } from './cli.js';

export { freePort } from '../../bench/port.mjs';

const MOST_KILOBYTES = 1.5 * 2 ** 20;
const MOST_SECONDS = 60;

/** A shell in a scratch folder, with an empty cache. Each line gives the status of its last command. */
export function openShell() {
  const [cwd, bin] = [scratchFolder(), join(scratchFolder(), 'bin')];
  mkdirSync(bin);
  writeFileSync(join(bin, 'zugzwang'), `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`, { mode: 0o755 });
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}`, ZUGZWANG_HOME: join(bin, '../home') };
  const run = (line, input = '') => {
    const args = [`${MOST_SECONDS}`, 'bash', '-c', `ulimit -d ${MOST_KILOBYTES}\n${line}`];
    const { status, stdout, stderr } = spawnSync('timeout', args, {
      cwd,
      env,
      input,
      encoding: 'utf8',
      maxBuffer: 1 << 28,
    });
    return { status, stdout, stderr };
  };
  return { cwd, env, run };
}
