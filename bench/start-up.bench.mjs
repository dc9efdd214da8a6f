// What `--help` costs beside a Node that does nothing.
import { spawnSync } from 'node:child_process';
import { CLI, timed } from './measure.mjs';

const RUNS = 40;

export async function run() {
  const seconds = { bare: [], help: [] };
  for (let round = 0; round < RUNS; round++) {
    seconds.bare.push((await timed(() => spawnSync(process.execPath, ['-e', '']))).seconds);
    seconds.help.push((await timed(() => spawnSync(process.execPath, [CLI, '--help']))).seconds);
  }
  const [bare, help] = Object.values(seconds).map((list) => list.sort((a, b) => a - b)[RUNS / 2] * 1000);
  console.log(
    `Median of ${RUNS}: --help ${help.toFixed(0)} ms, bare node ${bare.toFixed(0)} ms: ${(help / bare).toFixed(2)} times.`,
  );
}
