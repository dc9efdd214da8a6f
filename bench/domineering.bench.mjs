// Domineering values beside the plain reference calculator and CGSuite, and outcomes beside Obsequi. All in CPU time.
// Each of our runs is a fresh process, timed from after its imports, so it pays for compiling the kernel.
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { childSeconds, findBaseline, findPeer, readRows } from './measure.mjs';

const VALUE_GRIDS = ['4x5', '5x5', '4x6', '2x15'];
const OUTCOME_GRIDS = ['7x9', '7x10', '8x8'];
const DOMINEERING = new URL('../dist/games/domineering/index.js', import.meta.url);
const VALUES = new URL('../dist/values/index.js', import.meta.url);

function inFreshProcess(imports, work) {
  const script = `${imports}
    const before = process.cpuUsage();
    const found = ${work};
    const { user, system } = process.cpuUsage(before);
    console.log(JSON.stringify({ found, seconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS >> 10 }));`;
  const options = { encoding: 'utf8', maxBuffer: 1 << 28, stdio: ['ignore', 'pipe', 'inherit'] };
  return JSON.parse(spawnSync(process.execPath, ['--input-type=module', '-e', script], options).stdout);
}

function ourValue(grid) {
  const imports = `import { domineering, parseGrid } from '${DOMINEERING}'; import { formatValue, Values } from '${VALUES}';`;
  return inFreshProcess(imports, `formatValue((await domineering(new Values())).value(parseGrid('${grid}')))`);
}

/** The output and the CPU seconds of a peer, which the shell's `times` reports. */
function runPeer(path, args, input) {
  const { stdout } = spawnSync('sh', ['-c', '"$@"; echo; times', 'sh', path, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  return { stdout, seconds: childSeconds(stdout) };
}

function benchValues() {
  const reference = findBaseline('reference/ref-values.mjs');
  const cgsuite = findPeer('cgsuite-domineering');
  for (const grid of VALUE_GRIDS) {
    const ours = ourValue(grid);
    const ratio = (name, seconds) =>
      `; ${name} ${seconds.toFixed(2)} s, ${(seconds / ours.seconds).toFixed(0)} times ours`;
    let line = `value of ${grid}: ${ours.seconds.toFixed(3)} s`;
    if (reference) {
      const plain = inFreshProcess(
        `import * as plain from '${pathToFileURL(reference)}';`,
        `plain.show(plain.domineering('${grid}'))`,
      );
      if (plain.found !== ours.found) throw new Error(`The values of ${grid} differ.`);
      line += ratio('reference', plain.seconds);
    }
    if (cgsuite)
      line += ratio('CGSuite', runPeer(cgsuite, grid.split('x')).seconds - runPeer(cgsuite, ['1', '1']).seconds);
    console.log(line);
  }
  const { found, seconds, megabytes } = ourValue('5x6');
  console.log(`value of 5x6 (${found}): ${seconds.toFixed(2)} s, ${megabytes} MB at the peak`);
}

function benchOutcomes() {
  const obsequi = findPeer('Obsequi');
  for (const [grid, outcome, , , , leftNodes, rightNodes] of readRows('domineering-outcomes.tsv')) {
    if (!OUTCOME_GRIDS.includes(grid)) continue;
    const ours = inFreshProcess(
      `import { parseGrid, solveOutcome } from '${DOMINEERING}';`,
      `await solveOutcome(parseGrid('${grid}'))`,
    );
    if (ours.found.outcome !== outcome) throw new Error(`The outcome of ${grid} is wrong.`);
    const { left, right } = ours.found.nodes;
    let line = `outcome of ${grid}: ${ours.seconds.toFixed(2)} s, nodes ${left} + ${right} (Obsequi ${leftNodes} + ${rightNodes})`;
    if (obsequi) {
      const [rows, columns] = grid.split('x');
      const runs = ['V', 'H'].map(
        (first) => runPeer(obsequi, [], `solve rows ${rows} cols ${columns} bits 23 ${first}\n`).seconds,
      );
      line += `; Obsequi ${runs.map((seconds) => seconds.toFixed(2)).join(' + ')} s, ${((runs[0] + runs[1]) / ours.seconds).toFixed(1)} times ours`;
    }
    console.log(line);
  }
}

export function run() {
  benchValues();
  benchOutcomes();
}
