// Runs every bench/NAME.bench.mjs, or those named: `npm run bench -- perft pawns`.
import { readdirSync } from 'node:fs';

const SUFFIX = '.bench.mjs';
const known = readdirSync(new URL('.', import.meta.url))
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  process.exit(2);
}
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n== ${name} ==`);
  await (await import(`./${name}${SUFFIX}`)).run();
}
