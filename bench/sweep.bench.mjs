// The sweep's kernel alone: its wall time against the number of pawn structures, and on two threads against one.
// Each ending has the pawns of the one before, and one more.
import { parseFen } from '../dist/chess/index.js';
import { cellsOf } from '../dist/pawns/sweep/cells.js';
import { SweepKernel } from '../dist/pawns/sweep/kernel.js';

const ENDINGS = [
  '8/8/1p2k1p1/2p5/P3KP2/1P6/8/8 w',
  '8/8/pp2k1p1/2p5/P3KP2/1P6/8/8 w',
  '8/8/pp2k1p1/2p3P1/P3KP2/1P6/8/8 w',
  '8/8/pp2k1pp/2p3P1/P3KP2/1P6/8/8 w',
];
const [BYTES, PUSHES, RUNS] = [2 ** 31, 1, 3];
const ALL_SQUARES = 2n ** 64n - 1n;

/** The guesses, which every ending needs alike, are made before the clock starts. */
async function sweep(fen, threads) {
  const kernel = await SweepKernel.open(BYTES, threads);
  const finish = () => {
    for (kernel.start('sweep'); kernel.step(); );
  };
  kernel.useThreads(threads);
  kernel.makeRoom();
  kernel.exports.offerQueenAgainstRunners(0, ALL_SQUARES);
  finish();
  const [white, black, tag] = cellsOf(parseFen(fen), 'white', 'win')[0];
  const start = performance.now();
  kernel.exports.offer(white, black, tag, PUSHES);
  finish();
  const seconds = (performance.now() - start) / 1000;
  await kernel.release();
  return { seconds, structures: kernel.listed };
}

async function median(fen, threads) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await sweep(fen, threads));
  return runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1];
}

export async function run() {
  for (const fen of ENDINGS) {
    const [one, two] = [await median(fen, 1), await median(fen, 2)];
    const each = ((1e6 * one.seconds) / one.structures).toFixed(1);
    const ratio = (one.seconds / two.seconds).toFixed(2);
    console.log(
      `${one.structures} structures: ${one.seconds.toFixed(2)} s, ${each} µs each; two threads give ${ratio}`,
    );
  }
}
