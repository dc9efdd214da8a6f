// Runs Popeye (`py`) on one 8x8 directmate, asking for keys only.
import { spawnSync } from 'node:child_process';
import { childSeconds } from './measure.mjs';

const CASTLING_ROOKS = { K: 'h1', Q: 'a1', k: 'h8', q: 'a8' };

function inputOf(fen, stipulation) {
  const [rows, turn, rights, passed] = fen.split(' ');
  const lost = Object.entries(CASTLING_ROOKS).flatMap(([right, rook]) => (rights.includes(right) ? [] : [rook]));
  const step = [...(turn === 'w' ? '765' : '234')].map((rank) => passed[0] + rank).join('');
  const options = [
    'noboard',
    turn === 'b' ? 'halfduplex' : '',
    lost.length > 0 ? `nocastling ${lost.join('')}` : '',
    passed === '-' ? '' : `enpassant ${step}`,
  ];
  const board = rows.replaceAll('N', 'S').replaceAll('n', 's');
  return `beginproblem\nforsyth ${board}\nstipulation ${stipulation}\noption ${options.join(' ')}\nendproblem\n`;
}

/** The number of keys, and the CPU seconds of the process as the shell counts them. */
export function runPopeye(path, fen, stipulation) {
  const options = { input: inputOf(fen, stipulation), encoding: 'utf8' };
  const { stdout } = spawnSync('bash', ['-c', '"$0" -maxmem 256M; LC_ALL=C times', path], options);
  if (!stdout.includes('solution finished')) throw new Error(`${path} did not solve ${fen} as Popeye would.`);
  return { keys: stdout.match(/^ +1\..*!$/gm)?.length ?? 0, cpuSeconds: childSeconds(stdout) };
}
