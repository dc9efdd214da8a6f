// Builds the page in web/ into dist/web/. It imports the library by its public names, so dist/ must be built first.
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './files.mjs';

/** The library finds kernels and checkers by a name in a template. Vite bundles all that match, after these changes. */
const REWRITES = [
  ['dist/base/kernel.js', '`../../dist/kernels/', '`../kernels/'],
  ['dist/certificates/verify.js', '/* @vite-ignore */', ''],
];

function rewrite([file, from, to]) {
  const handler = (code) => {
    if (!code.includes(from)) throw new Error(`${file} no longer has ${from}, which the page's build rewrites.`);
    return code.replace(from, to);
  };
  return { name: `rewrite ${file}`, enforce: 'pre', transform: { filter: { id: new RegExp(`${file}$`) }, handler } };
}

await build({
  configFile: false,
  root: join(root, 'web'),
  // Relative addresses let the folder work under any path.
  base: './',
  logLevel: 'warn',
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es', plugins: () => REWRITES.map(rewrite) },
  build: {
    outDir: join(root, 'dist/web'),
    emptyOutDir: true,
    target: 'es2023',
    // The page's content policy lets it fetch only from its own host, so a small kernel must not become a data URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
});
