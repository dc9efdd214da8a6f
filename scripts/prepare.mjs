// npm runs this before it packs or links the checkout, and when it installs from a git URL.
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { changedAt, removeStaleFiles, root } from './files.mjs';
import { buildIfNeeded, install } from './steps.mjs';

/**
 * For `npm install --global GIT_URL`, npm prepares a temporary clone with the global flag still on. That links the
 * clone in place of the folder that is to get the package, and the clone is then deleted. This puts the folder back.
 */
function undoLinkToTemporaryClone() {
  const { npm_config_global: global, npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: fromGit } = process.env;
  if (!global || !prefix || !fromGit) return;
  const target = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/zugzwang');
  if (!existsSync(target) || !lstatSync(target).isSymbolicLink() || realpathSync(target) !== realpathSync(root)) return;
  unlinkSync(target);
  mkdirSync(target);
}

// It also runs after `npm ci`, which only installs: whoever calls that builds next.
if (process.env.npm_command !== 'ci') {
  if (changedAt('node_modules/typescript') === 0) install();
  buildIfNeeded();
  removeStaleFiles();
  undoLinkToTemporaryClone();
}
