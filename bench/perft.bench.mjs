// Perft on 8x8 beside Stockfish's `go perft`, and the kernel beside the plain rules. One thread, CPU time.
import { Meter } from '../dist/base/budget.js';
import { INITIAL_FEN, parseFen } from '../dist/chess/fen.js';
import { perft, plainPerft } from '../dist/chess/perft.js';
import { geometricMean, timed } from './measure.mjs';
import { startStockfish } from './stockfish.mjs';

const POSITIONS = [
  ['start', INITIAL_FEN, 6],
  ['Kiwipete', 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1', 5],
  ['rook ending', '8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1', 7],
  ['middlegame', 'r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10', 5],
];

const speed = (nodes, { cpuSeconds }) => Number(nodes) / cpuSeconds / 1e6;

export async function run() {
  const stockfish = await startStockfish();
  const ratios = [];
  for (const [name, fen, depth] of POSITIONS) {
    const ours = await timed(() => perft(parseFen(fen), depth));
    const { nodes } = ours.value;
    let row = `${name}, depth ${depth}: ${nodes} nodes at ${speed(nodes, ours).toFixed(0)} million a second`;
    if (stockfish) {
      const peer = await stockfish.perft(fen, depth);
      if (peer.nodes !== nodes) throw new Error(`${stockfish.name} counts ${peer.nodes} for ${name}, not ${nodes}.`);
      ratios.push(peer.cpuSeconds / ours.cpuSeconds);
      row += `; ${stockfish.name} ${speed(nodes, peer).toFixed(0)}; ratio ${ratios.at(-1).toFixed(2)}`;
    }
    console.log(row);
  }
  stockfish?.quit();
  if (stockfish) console.log(`Geometric mean: ${geometricMean(ratios).toFixed(2)} times as fast (target: 1).`);
  const plain = await timed(() => plainPerft(parseFen(INITIAL_FEN), 5, new Meter()));
  console.log(`The plain rules, start, depth 5: ${speed(plain.value, plain).toFixed(1)} million a second.`);
}
