// Calls the SAT solver CaDiCaL, which must be on the PATH.
import { spawnSync } from 'node:child_process';

const SATISFIABLE = 10;
const UNSATISFIABLE = 20;

/**
 * The set of true literals in a model, `null` if there is none, or `undefined` if a limit in `options` stopped the
 * solver. A clause is an array of literals or a DIMACS line. `options` are CaDiCaL's, such as `['-c', '1000']`.
 */
export function findModel(variables, clauses, options = []) {
  const lines = clauses.map((clause) => (Array.isArray(clause) ? [...clause, 0].join(' ') : clause));
  const input = `p cnf ${variables} ${lines.length}\n${lines.join('\n')}\n`;
  const { error, status, stdout, stderr } = spawnSync('cadical', ['-q', ...options], { input, maxBuffer: 2 ** 30 });
  if (error) throw new Error(`cadical could not be run: ${error.message}`);
  if (status === SATISFIABLE) return new Set(`${stdout}`.match(/-?[1-9]\d*/g)?.map(Number));
  if (status === UNSATISFIABLE) return null;
  if (status !== 0) throw new Error(`cadical failed: ${stderr}`);
}
