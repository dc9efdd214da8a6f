// What `solve` takes on one position for each of its methods, and the mate search beside Stockfish's first announcement.
import { parseFen } from '../dist/chess/index.js';
import { solvePosition } from '../dist/solve/index.js';
import { timed } from './measure.mjs';
import { startStockfish } from './stockfish.mjs';

const CAP_SECONDS = 60;
const POSITIONS = {
  'the *2 paper, mate in 11': 'rk1KRBRB/p3P1Pp/p3pnPb/N3p1p1/4P1P1/8/8/8 w - - 0 1',
  'queen against rook': '8/8/3k4/3r4/8/4K3/8/4Q3 w - - 0 1',
  'Lasker and Reichhelm': '8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1',
  'perpetual check': '6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1',
  'bishops behind a wall': '2b1k3/8/8/1p1p1p1p/pP1P1P1P/P7/8/2B1K3 w - - 0 1',
};

export async function run() {
  const stockfish = await startStockfish();
  for (const [name, fen] of Object.entries(POSITIONS)) {
    const { value, cpuSeconds } = await timed(() => solvePosition(parseFen(fen), {}, { seconds: CAP_SECONDS }));
    const { result = 'unknown', plies = 'no', method } = value;
    console.log(`${name}: ${result}, ${plies} plies, by ${method}, in ${cpuSeconds.toFixed(2)} CPU seconds`);
    if (!stockfish || method !== 'mate-search') continue;
    const peer = await stockfish.announceMate(fen, CAP_SECONDS);
    const said = peer.mate === undefined ? 'no mate' : `a mate in ${peer.mate}`;
    console.log(
      `  ${stockfish.name}: ${said} after ${peer.cpuSeconds.toFixed(2)}; ratio ${(peer.cpuSeconds / cpuSeconds).toFixed(2)}`,
    );
  }
  stockfish?.quit();
}
