// What is in the checkout, and whether dist/ is true to it.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

export function readJson(path) {
  return JSON.parse(readFileSync(join(root, path), 'utf8'));
}

/** When a file of the checkout last changed, or 0 if it is missing. */
export function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** Folders count too, since removing a file changes only its folder. */
export function newestIn(folder) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => !name.endsWith('.test.ts'));
  return Math.max(...['.', ...names].map((name) => changedAt(join(folder, name))));
}

/** The index of commands is the last file that a build writes. */
export function needsBuild() {
  const sources = [...['src', 'kernels', 'web', 'scripts'].map(newestIn), changedAt('tsconfig.json')];
  return changedAt('dist/cli/commands.json') < Math.max(...sources);
}

/** Whether a build of today's sources writes this file of dist/. The page's build empties its own folder. */
function isBuilt(path) {
  const [, kernel, threads] = /^kernels\/(.+?)(-threads)?\.wasm$/.exec(path) ?? [];
  if (kernel) return changedAt(`kernels/${kernel}/${threads ? 'threads' : 'index'}.ts`) > 0;
  const [, module] = /^(.+)\.(?:js|d\.ts)$/.exec(path) ?? [];
  if (module && changedAt(`src/${module}.ts`) > 0) return true;
  return path.startsWith('web/') || ['.tsbuildinfo', 'cli/commands.json'].includes(path);
}

/** The compiler leaves the output of a removed source behind, where it would be packed or loaded as a plug-in. */
export function removeStaleFiles() {
  if (changedAt('dist') === 0) return;
  for (const name of readdirSync(join(root, 'dist'), { recursive: true })) {
    const file = join(root, 'dist', name);
    if (statSync(file).isFile() && !isBuilt(name.replaceAll('\\', '/'))) rmSync(file);
  }
}
