// The share of pawn endings from real games that is proved, by men and by time, beside Stockfish's announced mates.
// Each ending gets a process of its own, so that it starts with nothing and its memory is its own.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { countMen } from '../dist/chess/count-men.js';
import { parseFen } from '../dist/chess/index.js';
import { solverMegabytes } from '../dist/cli/options.js';
import { memorySignal } from '../dist/node/process-budget.js';
import { Engine } from '../dist/solve/index.js';
import { findBaseline, geometricMean, readRows, share } from './measure.mjs';
import { startStockfish } from './stockfish.mjs';

const SECONDS = Number(process.env.ZUGZWANG_SECONDS ?? 60);
const TIMES = [...new Set([Math.min(10, SECONDS), SECONDS])];
const PEER_SECONDS = Number(process.env.ZUGZWANG_PEER_SECONDS ?? SECONDS);
/** The most rows of each group, evenly spaced, for a shorter run. */
const ROWS = Number(process.env.ZUGZWANG_ROWS ?? Number.POSITIVE_INFINITY);
const [THREADS, MEGABYTES] = [2, 1024];
/** The moves are followed for twice the proof's time, or for this long if that is more. */
const TWICE_THE_LIMIT = 2 * TIMES[0];
const MOST_MEN_FOR_MOVES = 10;
const [LONG_PROOF_SECONDS, LONG_PROOFS] = [2, 10];
const GROUPS = [
  [6, 9],
  [10, 11],
  [12, 16],
];

function evenlySpaced(items, most) {
  return items.filter((_, index) => most >= items.length || (index * most) % items.length < most);
}

async function proveHere(fen, threads) {
  const [start, signal] = [performance.now(), { aborted: false }];
  // As on the command line, the work ends when the whole process outgrows the memory.
  const budget = {
    seconds: SECONDS,
    threads,
    megabytes: solverMegabytes(MEGABYTES),
    signal: memorySignal(MEGABYTES, signal),
  };
  const men = countMen(parseFen(fen));
  let [seconds, allSeconds] = [];
  const { verdict } = await new Engine().solve(
    parseFen(fen),
    { moveSeconds: Number.POSITIVE_INFINITY },
    budget,
    ({ verdict }) => {
      const now = (performance.now() - start) / 1000;
      if (verdict.result) seconds ??= now;
      if (verdict.allMoves) allSeconds ??= now;
      const end = threads === 1 || men > MOST_MEN_FOR_MOVES ? seconds : Math.max(2 * seconds, TWICE_THE_LIMIT);
      signal.aborted = allSeconds !== undefined || now > end;
    },
  );
  return { proved: verdict.result, men, seconds, allSeconds };
}

function prove(fen, threads) {
  return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), fen, `${threads}`]));
}

async function measure(rows, stockfish) {
  const measured = [];
  for (const [fen, label] of rows) {
    const peer = label !== 'draw' && PEER_SECONDS > 0 && (await stockfish?.announceMate(fen, PEER_SECONDS));
    measured.push({ fen, label, ...prove(fen, THREADS), peer });
  }
  return measured;
}

export async function run() {
  const file = findBaseline('public/pawn-endings.tsv');
  if (!file) return;
  const stockfish = await startStockfish({ hashMegabytes: 512 });
  const all = [];
  for (const [least, most] of GROUPS) {
    const inGroup = readRows(file).filter(
      ([fen]) => countMen(parseFen(fen)) >= least && countMen(parseFen(fen)) <= most,
    );
    const rows = await measure(evenlySpaced(inGroup, ROWS), stockfish);
    const [wins, proved] = [rows.filter(({ label }) => label !== 'draw'), rows.filter((row) => row.proved)];
    console.log(`${least} to ${most} men`);
    for (const time of TIMES) {
      const inTime = (row) => row.seconds <= time;
      console.log(`  in ${time} s: proved ${share(rows, inTime)}, of the wins ${share(wins, inTime)}`);
      const announces = ({ peer }) => peer.mate !== undefined && peer.seconds <= time;
      if (stockfish && time <= PEER_SECONDS)
        console.log(`    ${stockfish.name} announces a mate in ${share(wins, announces)}`);
    }
    for (const { fen, proved: result, label } of proved.filter((row) => row.proved !== row.label))
      console.log(`  ${fen} is proved ${result}, and labelled ${label}`);
    all.push(...proved);
  }
  stockfish?.quit();
  const small = all.filter(({ men }) => men <= MOST_MEN_FOR_MOVES);
  const early = small.filter(({ seconds }) => seconds <= TIMES[0]);
  console.log(`up to ${MOST_MEN_FOR_MOVES} men, the moves that keep the result are all known`);
  console.log(`  in twice the proof's time: ${share(small, (row) => row.allSeconds <= 2 * row.seconds)}`);
  const inTwice = share(early, (row) => row.allSeconds <= TWICE_THE_LIMIT);
  console.log(`  in ${TWICE_THE_LIMIT} s, of those proved in ${TIMES[0]} s: ${inTwice}`);
  const long = evenlySpaced(
    all.filter(({ seconds }) => seconds > LONG_PROOF_SECONDS),
    LONG_PROOFS,
  );
  const ratios = long.map(({ fen, seconds }) => (prove(fen, 1).seconds ?? SECONDS) / seconds);
  if (long.length > 0)
    console.log(`two threads against one, on ${long.length} proofs: ${geometricMean(ratios).toFixed(2)}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  console.log(JSON.stringify(await proveHere(process.argv[2], Number(process.argv[3]))));
