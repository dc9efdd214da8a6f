// All keys of the labelled directmates of public/mates.tsv, beside Popeye. One thread each, CPU time.
import { parseFen } from '../dist/chess/fen.js';
import { makeUci } from '../dist/chess/uci.js';
import { parseStipulation, solveProblem } from '../dist/problems/index.js';
import { findBaseline, findPeer, geometricMean, readRows, timed } from './measure.mjs';
import { runPopeye } from './popeye.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);

async function timeAll(rows, detail) {
  const seconds = [];
  for (const [fen, stipulation, , keys] of rows) {
    const position = parseFen(fen);
    const { value, cpuSeconds } = await timed(() => solveProblem(position, parseStipulation(stipulation), { detail }));
    const found = value.keys.map(({ move }) => makeUci(position, move)).sort();
    if (found.join(' ') !== keys) throw new Error(`${stipulation} in ${fen} has keys ${keys}, not ${found}.`);
    seconds.push(cpuSeconds);
  }
  return seconds;
}

export async function run() {
  const file = findBaseline('public/mates.tsv');
  if (!file) return;
  const rows = readRows(file).filter((row) => row[3] !== '?');
  const keysOnly = await timeAll(rows, 'keys');
  const withPlay = await timeAll(rows, 'brief');
  console.log(
    `${rows.length} problems: keys in ${sum(keysOnly).toFixed(2)} s; with play, ${sum(withPlay).toFixed(2)} s.`,
  );
  const popeye = findPeer('py');
  if (!popeye) return;
  const peer = rows.map(([fen, stipulation, , keys]) => {
    const result = runPopeye(popeye, fen, stipulation);
    if (result.keys !== keys.split(' ').length) throw new Error(`Popeye finds ${result.keys} keys in ${fen}.`);
    return result.cpuSeconds;
  });
  const long = peer.flatMap((seconds, index) => (seconds >= 1 ? [seconds / keysOnly[index]] : []));
  console.log(`Popeye, keys only: ${sum(peer).toFixed(1)} s.`);
  console.log(`Keys: ${(sum(peer) / sum(keysOnly)).toFixed(1)} times as fast in all (target: 10).`);
  console.log(`With our play included: ${(sum(peer) / sum(withPlay)).toFixed(1)} times.`);
  const spread = `geometric mean ${geometricMean(long).toFixed(1)}, least ${Math.min(...long).toFixed(1)}`;
  console.log(`On the ${long.length} problems that take Popeye a second or more: ${spread}.`);
}
