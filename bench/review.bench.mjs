// `review` on files of growing size, for its peak memory and its rate beside pgn-extract's; what keeping the tables
// between games saves; and how soon `uci` answers while it builds a table.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { INITIAL_FEN, makePgn } from '../dist/chess/index.js';
import { Reviewer } from '../dist/review/index.js';
import { arbitraryGame } from './games.mjs';
import { CLI, findPeer, timed } from './measure.mjs';

const GAMES = Number(process.env.ZUGZWANG_BENCH_GAMES ?? 16_000);
const ENDINGS = ['8/8/4k3/8/8/4K3/4P3/8 w', '8/8/3r4/4k3/8/4K3/4Q3/8 w', '8/8/3r4/4k3/8/4K3/4P3/8 w'];
const PRINT_USAGE = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())));`;

function gameFrom(fen, number, plies) {
  return arbitraryGame(fen, plies, (ply) => number * 104_729 + ply ** 3 * 17 + (number >> 2));
}

/** One game in fifty is a table ending. */
async function streaming(folder, env) {
  const hundred = Array.from({ length: 100 }, (_, n) => gameFrom(n % 50 ? INITIAL_FEN : ENDINGS[n / 50], n, 60));
  const text = `${hundred.map(makePgn).join('\n')}\n`;
  const peer = findPeer('pgn-extract');
  for (const games of [GAMES / 4, GAMES]) {
    const file = join(folder, `${games}.pgn`);
    for (let written = 0; written < games; written += 100) appendFileSync(file, text);
    const args = ['--import', PRINT_USAGE, CLI, 'review', file];
    const ours = await timed(() => spawnSync(process.execPath, args, { env, stdio: ['ignore', 'ignore', 'pipe'] }));
    const { maxRSS } = JSON.parse(ours.value.stderr.toString().trim().split('\n').at(-1));
    const theirs = peer && (await timed(() => spawnSync(peer, ['-s', file], { stdio: 'ignore' })));
    const size = `${games} games, ${Math.round(statSync(file).size / 2 ** 20)} MB`;
    const beside = theirs ? `; pgn-extract, which only copies them: ${Math.round(games / theirs.seconds)}` : '';
    console.log(
      `${size}: peak ${Math.round(maxRSS / 1024)} MB, ${Math.round(games / ours.seconds)} games a second${beside}`,
    );
  }
}

async function reuse() {
  const games = Array.from({ length: 30 }, (_, n) => gameFrom(ENDINGS[n % ENDINGS.length], n, 30));
  const reviewAll = async (reviewerFor) => {
    for (const game of games) await reviewerFor().review(game);
  };
  const shared = new Reviewer();
  const kept = await timed(() => reviewAll(() => shared));
  const anew = await timed(() => reviewAll(() => new Reviewer()));
  const [a, b] = [kept, anew].map(({ cpuSeconds }) => cpuSeconds.toFixed(1));
  console.log(`${games.length} table endings: ${a} CPU s with the tables kept, ${b} s without`);
}

async function answers(env) {
  const engine = spawn(process.execPath, [CLI, 'uci'], { env });
  const lines = createInterface({ input: engine.stdout })[Symbol.asyncIterator]();
  const ask = async (command, answer) => {
    const { seconds } = await timed(async () => {
      engine.stdin.write(`${command}\n`);
      while (!(await lines.next()).value.startsWith(answer));
    });
    return Math.round(seconds * 1000);
  };
  await ask('position fen 8/8/3r4/4k3/8/4K3/4N3/R7 w\ngo infinite', 'info');
  await sleep(2500);
  const [ready, stop] = [await ask('isready', 'readyok'), await ask('stop', 'bestmove')];
  const clock = await ask('position startpos\ngo wtime 3000 btime 3000', 'bestmove');
  console.log(
    `uci, building KRNKR: readyok in ${ready} ms, bestmove ${stop} ms after stop; ${clock} ms of a 3 s clock`,
  );
  engine.stdin.end('quit\n');
  await once(engine, 'close');
}

export async function run() {
  const folder = mkdtempSync(join(tmpdir(), 'zugzwang-'));
  const env = { ...process.env, ZUGZWANG_HOME: folder };
  try {
    await streaming(folder, env);
    await reuse();
    await answers(env);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
