import { join } from 'node:path';
import envPaths from 'env-paths';

/** A path in ZUGZWANG_HOME, or else in the user's cache folder. */
export function inCacheFolder(...names: readonly string[]): string {
  return join(process.env.ZUGZWANG_HOME || envPaths('zugzwang', { suffix: '' }).cache, ...names);
}
