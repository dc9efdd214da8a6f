// Runs every bench/NAME.bench.mjs, or those named: `npm run bench -- perft pawns`.
// Each has a process of its own, so that none inherits another's heap or compiled code.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';

const SUFFIX = '.bench.mjs';
/** In kilobytes. One of the baselines recurses once a ply. */
const STACK = '--stack-size=7000';
const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}
if (asked.length === 1 && process.execArgv.includes(STACK)) {
  console.log(`\n== ${asked[0]} ==`);
  await (await import(`./${asked[0]}${SUFFIX}`)).run();
} else {
  for (const name of asked.length > 0 ? asked : known) {
    if (spawnSync(process.execPath, [STACK, process.argv[1], name], { stdio: 'inherit' }).status !== 0)
      process.exitCode = 1;
  }
}
