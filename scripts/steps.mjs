// Installing and building. Both write to standard error only, so that `npm start` and `npm pack` can be piped.
import { spawnSync } from 'node:child_process';
import { needsBuild, root } from './files.mjs';

function run(command) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** The flags of an outer npm reach this one through the environment, so those that would stop it are turned off. */
export function install() {
  run('npm ci --engine-strict --include=dev --no-audit --no-fund --global=false --dry-run=false --prefix .');
}

export function buildIfNeeded() {
  if (needsBuild()) run('node scripts/build.mjs');
}
