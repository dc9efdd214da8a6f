import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const readBytes = fileURLToPath(new URL('src/base/read-bytes.node.ts', import.meta.url));
/** These need other programs: a Redis server, polyglot, pgn-extract. */
const PEER_TESTS = 'src/**/*.peer.test.ts';

export default defineConfig({
  resolve: { alias: { '#read-bytes': readBytes } },
  test: {
    // The timeouts only catch hangs; speed is measured under bench/.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'], exclude: [PEER_TESTS] } },
      { extends: true, test: { name: 'peers', include: [PEER_TESTS] } },
      { extends: true, test: { name: 'package', include: ['scripts/*.test.mjs'] } },
    ],
  },
});
