// npm runs this before it packs or links the checkout, and when it installs from a git URL.
import { changedAt, removeStaleFiles } from './files.mjs';
import { buildIfNeeded, install } from './steps.mjs';

// It also runs after `npm ci`, which only installs: whoever calls that builds next.
if (process.env.npm_command !== 'ci') {
  if (changedAt('node_modules/typescript') === 0) install();
  buildIfNeeded();
  removeStaleFiles();
}
