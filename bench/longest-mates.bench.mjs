// The tables too large for the tests: their longest mates, their cost, and a sample of their distances held against
// the plain rules. With ZUGZWANG_HOME set, the tables are kept there and KPPKP is included.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makeFen, parseFen } from '../dist/chess/fen.js';
import { legalMoves, play } from '../dist/chess/rules.js';
import { parseMaterial, TableFolder } from '../dist/tablebase/index.node.js';
import { buildTable } from './table-builds.mjs';

/** The known lengths are those of the published 8x8 tables. */
const TABLES = [
  { material: 'KRBKR', board: '8x8', known: 65 },
  { material: 'KBBKN', board: '8x8', known: 78 },
  { material: 'KNNKP', board: '8x8', known: 115 },
  { material: 'KPPKP', board: '8x8', known: 127, huge: true },
  { material: 'KQKR', board: '12x12' },
  { material: 'KRK', board: '32x32' },
];

/** Walks a longest mate, and checks there and one move aside that each distance is the best of those after it. */
async function checkLongestLine(material, board, home) {
  const folder = new TableFolder(join(home, 'tables'));
  const [width, height] = board.split('x').map(Number);
  const { tablebase } = folder;
  let position = parseFen(folder.info({ ...parseMaterial(material), width, height }).stats.longest.white.fen);
  await tablebase.prepare(position);
  let checked = 0;
  for (const move of tablebase.line(position)) {
    for (const near of [position, ...legalMoves(position).map((other) => play(position, other))]) {
      const [best] = tablebase.rateMoves(near);
      const { result, plies } = tablebase.probe(near);
      if (best && (best.result !== result || best.plies !== plies))
        throw new Error(`Wrong distance in ${makeFen(near)}.`);
      checked++;
    }
    position = play(position, move);
  }
  folder.close();
  return checked;
}

export async function run() {
  const kept = process.env.ZUGZWANG_HOME;
  const home = kept || mkdtempSync(join(tmpdir(), 'zugzwang-bench-'));
  try {
    for (const { material, board, known, huge } of TABLES) {
      if (huge && !kept) {
        console.log(
          `${material} is skipped: it rests on 74 tables of five men. Set ZUGZWANG_HOME to build and keep them.`,
        );
        continue;
      }
      const { longestMate, built, seconds, cpuSeconds, peakMegabytes, bytes } = buildTable(material, board, home);
      if (known && longestMate !== known) throw new Error(`${material} has a mate in ${longestMate}, not in ${known}.`);
      const checked = await checkLongestLine(material, board, home);
      const cost = `${built.length} tables built in ${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s CPU), peak ${peakMegabytes} MB`;
      console.log(
        `${material} on ${board}: mate in ${longestMate}, ${(bytes / 1e6).toFixed(0)} MB; ${cost}; ${checked} positions checked`,
      );
    }
  } finally {
    if (!kept) rmSync(home, { recursive: true });
  }
}
