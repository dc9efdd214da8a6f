// Reading PGN beside chess.js, and what pictures of ever larger boards cost.
import { Chess } from 'chess.js';
import { INITIAL_FEN, makePgn, parsePgn } from '../dist/chess/index.js';
import { renderBoard } from '../dist/render/index.js';
import { arbitraryGame } from './games.mjs';
import { timed } from './measure.mjs';

const GAMES = 300;
const PLIES = 80;

function gameNumber(number) {
  return makePgn(arbitraryGame(INITIAL_FEN, PLIES, (ply) => number * 7919 + ply ** 2 * 31 + (number >> (ply % 5))));
}

export async function run() {
  const games = Array.from({ length: GAMES }, (_, number) => gameNumber(number));
  const ours = await timed(() => games.map(parsePgn));
  const peer = await timed(() => games.map((text) => new Chess().loadPgn(text)));
  const [rate, peerRate] = [ours, peer].map(({ cpuSeconds }) => Math.round(GAMES / cpuSeconds));
  console.log(`PGN, games a CPU second: ${rate}; chess.js: ${peerRate}; ratio ${(rate / peerRate).toFixed(1)}`);
  for (const side of [8, 100, 1000, 4000]) {
    const board = new Uint8Array(side * side).map((_, square) => [1, 9, 0, 0, 0][(square * 7 + (square >> 5)) % 5]);
    const { value, cpuSeconds } = await timed(() => renderBoard({ width: side, height: side, board }));
    console.log(`SVG of ${side}x${side}, 40% full: ${Math.ceil(value.length / 1024)} KB in ${cpuSeconds.toFixed(2)} s`);
  }
}
