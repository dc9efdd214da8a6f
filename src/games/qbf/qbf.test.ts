import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../certificates/kinds/qbf-strategy.js';
import { expand, formulas, QBF_CASES } from '../../testing/formulas.js';
import { makeQdimacs, parseQdimacs } from './format.js';
import { solveFormula } from './solve.js';
import { certifyFormula, lineOf } from './strategy.js';

function checkedTruth(formula) {
  const { winner, strategy } = solveFormula(formula);
  const { claim, steps } = certifyFormula(formula, winner, strategy);
  check(claim, [...steps]);
  const line = lineOf(formula, strategy);
  expect(formula.clauses.every((clause) => clause.some((literal) => line.includes(literal)))).toBe(winner === 'exists');
  return winner === 'exists';
}

test('the cases hold', () => {
  expect(QBF_CASES.map(({ formula }) => checkedTruth(formula))).toEqual(QBF_CASES.map(({ truth }) => truth));
});

test('the solver agrees with full expansion, and QDIMACS survives a round trip', () => {
  const agree = (formula) => {
    expect(checkedTruth(formula)).toBe(expand(formula));
    expect(parseQdimacs(makeQdimacs(formula))).toEqual(formula);
  };
  fc.assert(fc.property(formulas(8, 10), agree), { seed: 1983, numRuns: 400 });
});

test('comments, free variables, empty clauses, broken lines, a BOM and CRLF', () => {
  const text =
    '\uFEFFc made; somehow\r\np  cnf 4 3\r\na 2\r\n 0\r\ne 0\r\nc more\r\n 1 -2\r\n\t3 3 0 0\r\n\r\n-1 0\r\n%\r\n0\r\n';
  expect(makeQdimacs(parseQdimacs(text))).toBe('p cnf 3 3\ne 1 3 0\na 2 0\n1 -2 3 0\n0\n-1 0');
});

test.each([
  ['p cnf 2 1\ne 1 2 0\n1 -3 0', 'qdimacs-range', 3],
  ['p cnf 2 1\ne 1 2 0\na 1 0\n1 0', 'qdimacs-requantified', 3],
  ['c nothing\ne 1 0\n1 0', 'qdimacs-header', 2],
  ['', 'qdimacs-header', 1],
  ['p cnf 1 1\n1 0\ne 1 0', 'qdimacs-order', 3],
  ['p cnf 1 1\n1 x 0', 'qdimacs-token', 2],
  ['p cnf 1 1\n\n1', 'qdimacs-unterminated', 3],
  ['p cnf 1 2\n1 0', 'qdimacs-count', 1],
])('%j is refused with its line', (text, code, line) => {
  expect(() => parseQdimacs(text)).toThrow(expect.objectContaining({ code, place: { line } }));
});

test('a spent budget is unknown', () => {
  expect(solveFormula(QBF_CASES[0].formula, { seconds: 0 })).toEqual({ status: 'unknown', stopped: 'time' });
});

test('a strategy may not peek, skip a branch or lose at a leaf', () => {
  const claim = (prefix) => ({ winner: 'exists', qdimacs: `p cnf 2 2;${prefix};1 2 0;-1 -2 0` });
  const steps = [[1], [-2, 0], [2, 0]];
  expect(check(claim('a 1 0;e 2 0'), steps)).toMatch(/is true/);
  expect(() => check(claim('e 2 0;a 1 0'), steps)).toThrow(/later variable/);
  expect(() => check(claim('a 1 0;e 2 0'), steps.slice(0, 2))).toThrow(/ends before/);
  expect(() => check(claim('a 1 0;e 2 0'), [[1], [2, 0], [2, 0]])).toThrow(/not won/);
  expect(() => check(claim('a 1 0;e 2 0'), [[1, -2, 0]])).toThrow(/not an open variable/);
});
