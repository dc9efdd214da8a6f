// Random formulas and graphs, and the slowest possible ways to solve them.
import fc from 'fast-check';
import { firstMarks, movesFrom, playerAfter, stuckPlayerWins } from '../games/geography/rules.js';
import { parseQdimacs } from '../games/qbf/format.js';
import { readCases } from './cases.js';

export const QBF_CASES = readCases('qbf.tsv').map(([name, , , text, truth]) => ({
  name,
  text,
  formula: parseQdimacs(text),
  truth: truth === 'true',
}));

/** Empty clauses, no clauses, tautologies and unused variables all occur. */
export function formulas(mostVariables, mostClauses) {
  return fc
    .array(fc.constantFrom('exists', 'exists', 'forall'), { minLength: 1, maxLength: mostVariables })
    .chain((quantifiers) => {
      const literal = fc.constantFrom(...quantifiers.flatMap((_, place) => [place + 1, -place - 1]));
      const clause = fc.oneof(
        { weight: 30, arbitrary: fc.uniqueArray(literal, { minLength: 1, maxLength: 3 }) },
        { weight: 1, arbitrary: fc.constant([]) },
      );
      const prefix = quantifiers.map((quantifier, place) => ({ quantifier, variable: place + 1 }));
      return fc.array(clause, { maxLength: mostClauses, size: 'max' }).map((clauses) => ({ prefix, clauses }));
    });
}

export function expand({ prefix, clauses }, literals = []) {
  const next = prefix[literals.length];
  if (!next) return clauses.every((clause) => clause.some((literal) => literals.includes(literal)));
  const holds = (literal) => expand({ prefix, clauses }, [...literals, literal]);
  return [next.variable, -next.variable][next.quantifier === 'exists' ? 'some' : 'every'](holds);
}

export function graphs(mostNodes) {
  return fc
    .integer({ min: 1, max: mostNodes })
    .chain((count) =>
      fc
        .array(fc.uniqueArray(fc.nat(count - 1), { maxLength: 3 }), { minLength: count, maxLength: count })
        .map((edges) => ({ game: 'geography', start: 0, nodes: edges.map((to, node) => ({ id: `n${node}`, to })) })),
    );
}

export function playOut(game, marks = firstMarks(game), last = game.start, ply = 0) {
  const moves = movesFrom(game, marks, last);
  const wins = (move) => playOut(game, marks.with(move, marks[move] + 1), move, ply + 1) === playerAfter(game, ply);
  return playerAfter(game, ply + Number(!(moves.length > 0 ? moves.some(wins) : stuckPlayerWins(game, marks, last))));
}
