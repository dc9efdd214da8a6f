import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function casePath(name) {
  return fileURLToPath(new URL(`../../cases/${name}`, import.meta.url));
}

/** The rows of a tab-separated file in cases/, without its comments. */
export function readCases(name) {
  return readFileSync(casePath(name), 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('# '))
    .map((line) => line.split('\t'));
}
