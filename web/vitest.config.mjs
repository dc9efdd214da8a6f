import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

// biome-ignore lint/style/noDefaultExport: Vitest reads the default export.
export default defineConfig({
  root: fileURLToPath(new URL('.', import.meta.url)),
  // The timeouts only catch hangs; speed is measured under bench/.
  test: {
    include: ['tests/*.test.ts'],
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 90_000, interval: 100 } },
    fileParallelism: false,
  },
});
