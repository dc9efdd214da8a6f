import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const readBytes = fileURLToPath(new URL('src/base/read-bytes.node.ts', import.meta.url));

export default defineConfig({
  resolve: { alias: { '#read-bytes': readBytes } },
  // The timeouts only catch hangs; speed is measured under bench/.
  test: { include: ['src/**/*.test.ts'], testTimeout: 180_000, hookTimeout: 180_000, maxWorkers: 2 },
});
