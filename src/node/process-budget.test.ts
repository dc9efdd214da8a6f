import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

/** In a process of its own, which fills a shared memory to 100 MB past its limit. */
function stopsWith(isKept) {
  const program = `
    import { memorySignal } from ${JSON.stringify(new URL('../../dist/node/process-budget.js', import.meta.url))};
    const signal = memorySignal(process.memoryUsage.rss() / 2 ** 20 + 100);
    const fill = () => new Uint8Array(new WebAssembly.Memory({ initial: 3200, maximum: 3200, shared: true }).buffer).fill(1);
    globalThis.kernel = fill();
    if (!${isKept}) globalThis.kernel = undefined;
    setTimeout(() => console.log(signal.aborted && signal.reason));`;
  return execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' }).trim();
}

test('memory that a solver has dropped does not end its budget, and memory that it keeps does', () => {
  expect([stopsWith(false), stopsWith(true)]).toEqual(['false', 'memory']);
});
