// Installs and builds whatever is missing or stale. Writes to standard error only, so `npm start` can be piped.
import { spawnSync } from 'node:child_process';
import { changedAt, newestIn, root } from './files.mjs';

function run(command) {
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm ci --engine-strict --include=dev --no-audit --no-fund');
}
if (changedAt('dist/cli/commands.json') < Math.max(...['src', 'kernels', 'web'].map(newestIn))) {
  run('node scripts/build.mjs');
}
