// How a census scales, by the wall time of the whole command: two threads against one, and two workers of one thread
// each against one. The workers are started first, afresh for each run, on a server of the benchmark's own.
// CENSUS_CELLS sets the size of the search; the listings are smaller.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { CLI, findBaseline, findPeer, timed } from './measure.mjs';
import { freePort } from './port.mjs';

const CELLS = Number(process.env.CENSUS_CELLS ?? 16);
const SEARCH = ['--cells', `${CELLS}`, '--find', '*4'];
const LISTING = ['--cells', `${CELLS - 1}`];
const REFERENCE_CELLS = Math.min(10, CELLS);

async function census(args, env) {
  const { value, seconds } = await timed(async () => {
    const child = spawn(process.execPath, [CLI, 'census', 'domineering', '--json', ...args], { env });
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    if (status !== 0) throw new Error(`The census ${args.join(' ')} ended with status ${status}.`);
    return output;
  });
  return { output: value, seconds };
}

async function compare(what, runWith) {
  const [one, two] = [await runWith(1), await runWith(2)];
  if (one.output !== two.output) throw new Error(`${what}: the two runs differ.`);
  const ratio = (one.seconds / two.seconds).toFixed(2);
  console.log(`${what}: one ${one.seconds.toFixed(1)} s, two ${two.seconds.toFixed(1)} s: ${ratio} times.`);
}

/** Runs `work` while some programs are up; each is taken to be ready once it has said `ready`. */
async function beside(commands, ready, env, work) {
  const children = commands.map(([program, ...args]) => spawn(program, args, { env }));
  const isReady = (child) =>
    new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) stream.on('data', (said) => said.includes(ready) && resolve());
      child.on('close', () => reject(new Error(`${child.spawnfile} did not start.`)));
    });
  try {
    await Promise.all(children.map(isReady));
    return await work();
  } finally {
    await Promise.all(children.map((child) => child.kill() && once(child, 'close')));
  }
}

async function compareWorkers(redis, env) {
  const port = await freePort();
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const worker = [process.execPath, CLI, 'worker', '--threads', '1', ...queue];
  await beside([[redis, '--bind', '127.0.0.1', '--port', `${port}`, '--save', '']], 'Ready to accept', env, () =>
    compare(`Workers, search to ${CELLS} cells`, (count) =>
      beside(new Array(count).fill(worker), 'takes jobs', env, () => census([...SEARCH, ...queue], env)),
    ),
  );
}

/** One region of each class, for the reference program, which has no census of its own. */
function regionsUpTo(most) {
  const images = (cells) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((turn) => {
      const turned = cells
        .map(([x, y]) => [turn & 1 ? -x : x, turn & 2 ? -y : y])
        .map((cell) => (turn & 4 ? cell.reverse() : cell));
      const [left, top] = [0, 1].map((axis) => Math.min(...turned.map((cell) => cell[axis])));
      const [width, height] = [left, top].map(
        (least, axis) => Math.max(...turned.map((cell) => cell[axis])) - least + 1,
      );
      const rows = Array.from({ length: height }, () => new Array(width).fill('#'));
      for (const [x, y] of turned) rows[y - top][x - left] = '.';
      return rows.map((row) => row.join('')).join('|');
    });
  const regions = new Map([['.', [[0, 0]]]]);
  for (const cells of regions.values()) {
    if (cells.length === most) break;
    for (const [x, y] of cells.flatMap(([x, y]) =>
      [-1, 1].flatMap((step) => [
        [x + step, y],
        [x, y + step],
      ]),
    )) {
      if (!cells.some((cell) => cell[0] === x && cell[1] === y))
        regions.set(images([...cells, [x, y]]).sort()[0], [...cells, [x, y]]);
    }
  }
  return [...regions.keys()];
}

/** Both are timed in this process. The reference is given its regions, and the census has to list its own. */
async function compareReference(path) {
  const [reference, library] = await Promise.all([import(pathToFileURL(path)), import('../dist/census/index.js')]);
  const regions = regionsUpTo(REFERENCE_CELLS);
  const theirs = await timed(() => new Set(regions.map(reference.domineering).flatMap((g) => [g, reference.neg(g)])));
  const ours = await timed(() => library.census({ family: 'domineering', cells: REFERENCE_CELLS }));
  const found = new Set(
    ours.value.findings.map(({ value }) => reference.parse(value)).flatMap((g) => [g, reference.neg(g)]),
  );
  if (found.size !== theirs.value.size || [...found].some((g) => !theirs.value.has(g)))
    throw new Error('The values differ.');
  const times = `${ours.seconds.toFixed(2)} s, the reference ${theirs.seconds.toFixed(2)} s`;
  console.log(
    `Listing to ${REFERENCE_CELLS} cells, the same values: ${times}: ${(theirs.seconds / ours.seconds).toFixed(1)} times.`,
  );
}

export async function run() {
  const env = { ...process.env, ZUGZWANG_HOME: mkdtempSync(join(tmpdir(), 'zugzwang-')) };
  const onThreads = (args) => (count) => census([...args, '--threads', `${count}`], env);
  try {
    await compare(`Threads, search to ${CELLS} cells`, onThreads(SEARCH));
    const redis = findPeer('redis-server');
    if (redis) await compareWorkers(redis, env);
    await compare(`Threads, listing to ${CELLS - 1} cells`, onThreads(LISTING));
    const reference = findBaseline('reference/ref-values.mjs');
    if (reference) await compareReference(reference);
  } finally {
    rmSync(env.ZUGZWANG_HOME, { recursive: true, force: true });
  }
}
