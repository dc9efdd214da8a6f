// Builds the page in web/ into dist/web/. It imports the library by its public names, so dist/ must be built first.
import { join } from 'node:path';
import { build } from 'vite';
import { root } from './files.mjs';

await build({
  configFile: false,
  root: join(root, 'web'),
  // Relative addresses let the folder work under any path.
  base: './',
  logLevel: 'warn',
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  worker: { format: 'es' },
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
