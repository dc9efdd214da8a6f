import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** When a file of the checkout last changed, or 0 if it is missing. */
export function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function newestIn(folder) {
  const names = readdirSync(join(root, folder), { recursive: true });
  return Math.max(
    0,
    ...names.filter((name) => !name.endsWith('.test.ts')).map((name) => changedAt(join(folder, name))),
  );
}
