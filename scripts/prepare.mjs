// npm runs this before it packs or links the checkout, and when it installs from a git URL.
import { changedAt, removeStaleFiles } from './files.mjs';
import { buildIfNeeded, install } from './steps.mjs';

const { npm_command: command, npm_config_global: everywhere, _PACOTE_NO_PREPARE_: fromGit } = process.env;

// npm prepares its temporary clone with --global still on, which puts a link to that clone where the package and its
// dependencies were to go. It would then report success, and leave a command that cannot run.
if (everywhere === 'true' && fromGit) {
  console.error('npm cannot install globally from a git URL. Run `npm pack URL`, and install the tarball instead.');
  process.exit(1);
}

// This also runs after `npm ci`, which only installs: whoever calls that builds next.
if (command !== 'ci') {
  if (changedAt('node_modules/typescript') === 0) install();
  buildIfNeeded();
  removeStaleFiles();
}
