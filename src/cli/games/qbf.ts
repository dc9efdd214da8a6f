// Quantified Boolean formulas: QDIMACS, or the same text as the `qdimacs` field of a JSON file.
import type { Budget } from '../../base/budget.js';
import { counted } from '../../base/counted.js';
import { type Formula, makeQdimacs, parseQdimacs, QUANTIFIERS } from '../../games/qbf/format.js';
import { solveFormula } from '../../games/qbf/solve.js';
import { certifyFormula, lineOf, nodesOf, replies } from '../../games/qbf/strategy.js';
import type { GameKind, Match } from '../game-kind.js';
import { abridge, decisionLines, STRATEGY_LEFT_OUT, spellLiteral, unknownWinner } from '../print/strategy.js';

const MOST_NODES_UNASKED = 64;

function sizeOf({ prefix, clauses }: Formula): string {
  return `${counted(prefix.length, 'variable')} and ${counted(clauses.length, 'clause')}`;
}

function matchOf(formula: Formula, budget: Budget): Match {
  let { prefix, clauses } = formula;
  return {
    sides: QUANTIFIERS,
    show: () => `Clauses left: ${abridge(clauses.map((clause) => `(${clause.join(' ')})`))}`,
    turn: () => prefix[0].quantifier,
    moves: () => [`${prefix[0].variable}`, `-${prefix[0].variable}`],
    best() {
      const solution = solveFormula({ prefix, clauses }, budget);
      const { variable } = prefix[0];
      return `${solution.status === 'proved' && replies(solution.strategy, new Set()).has(variable) ? variable : -variable}`;
    },
    play(move) {
      const literal = Number(move);
      prefix = prefix.slice(1);
      clauses = clauses.filter((clause) => !clause.includes(literal)).map((rest) => rest.filter((l) => l !== -literal));
    },
    ending() {
      if (clauses.length === 0) return 'Every clause is true: exists wins.';
      return clauses.some((clause) => clause.length === 0) ? 'A clause is false: forall wins.' : undefined;
    },
  };
}

export const kind: GameKind<Formula> = {
  async read(json) {
    const [v, { readJson }] = await Promise.all([import('valibot'), import('../../games/json-format.js')]);
    return parseQdimacs(readJson(v.object({ qdimacs: v.string() }), json).qdimacs);
  },
  write: (formula) => ({
    json: { game: 'qbf', qdimacs: makeQdimacs(formula) },
    file: () => makeQdimacs(formula),
    summary: `A formula of ${sizeOf(formula)}.`,
  }),
  solve(formula, { budget, colors, certify }, request) {
    const solution = solveFormula(formula, budget);
    if (solution.status === 'unknown') return unknownWinner(solution.stopped);
    const { status, winner, strategy } = solution;
    certify(certifyFormula(formula, winner, strategy));
    const moves = lineOf(formula, strategy);
    const shown = request.strategy || [...nodesOf(strategy)].length <= MOST_NODES_UNASKED;
    const verdict = winner === 'exists' ? 'true: exists wins' : 'false: forall wins';
    return {
      json: { status, winner, moves, strategy: shown ? strategy : null },
      text: () =>
        [
          `The formula of ${sizeOf(formula)} is ${colors.bold(verdict)}.`,
          ...(shown
            ? ['The strategy, in which other variables do not matter:', ...decisionLines(strategy)]
            : [`One game: ${abridge(moves.map(spellLiteral))}.`, STRATEGY_LEFT_OUT]),
        ].join('\n'),
    };
  },
  draw: async (formula) => (await import('../../render/storer-games.js')).renderFormula(formula),
  play: (formula, { budget }) => matchOf(formula, budget),
  reductions: {
    geography: async (formula) => (await import('../../constructions/storer/index.js')).formulaToGeography(formula),
    chess: async (formula) => (await import('../../constructions/storer/index.js')).formulaToChess(formula),
  },
};
