import { fileURLToPath } from 'node:url';

export { readRows as readCases } from '../../bench/measure.mjs';

export function casePath(name) {
  return fileURLToPath(new URL(`../../cases/${name}`, import.meta.url));
}
