// Certificates of endings: their size, and the time to write and to verify them beside that of the proof alone.
// Each is a whole process on one thread, with an empty cache.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { inEmptyHome, runCommand } from './table-builds.mjs';

const ENDINGS = {
  "the README's ending": '8/5pK1/p3kP2/2p5/4p1p1/2P5/P3P1P1/8 w',
  'queen against rook': '8/8/8/3k4/8/8/3r4/KQ6 w',
  'a real win of 10 men': '8/5pp1/7p/4P1P1/1pp2k1P/8/2K5/8 w',
  'a real draw of 10 men': '8/8/4p1p1/3k1p1p/3P1P1P/3K2P1/8/8 w',
  'a win through queen endings': '5K2/8/p1pPk3/2P5/1p6/8/8/8 w',
  'a draw through queen endings': '8/5p2/2p1kP2/p7/3K2P1/8/P7/8 w',
  'a real draw with free pawns': '8/pp5p/8/3k4/3P4/8/P1K4P/8 w',
};

export function run() {
  for (const [name, fen] of Object.entries(ENDINGS)) {
    const solve = ['solve', fen, '--threads', '1', '--time', '300'];
    const proof = inEmptyHome((home) => runCommand(solve, home));
    inEmptyHome((home) => {
      const file = join(home, 'proof.jsonl');
      const [written, verified] = [
        runCommand([...solve, '--certificate', file], home),
        runCommand(['verify', file], home),
      ];
      const sizes = `${(statSync(file).size / 1e6).toFixed(2)} MB, verified in ${verified.peakMegabytes} MB`;
      const times = [proof, written, verified].map(({ seconds }) => seconds.toFixed(1));
      console.log(
        `${name}: ${sizes}; ${times[0]} s to solve, ${times[1]} s with the certificate, ${times[2]} s to verify`,
      );
    });
  }
}
