import { expect, test } from 'vitest';
import { findDesign } from '../../../scripts/find-local-gadget.mjs';
import { crosses, encodeWindow, LETTERS, shapeOf } from '../../../scripts/local-formula.mjs';
import { checkGadget } from '../gadgets/check.js';
import { localGadget } from './local-contract.js';
import { LOCAL_DESIGNS } from './local-gadgets.js';

const designOf = (kind) => {
  const { summary, ...design } = LOCAL_DESIGNS.find((each) => each.kind === kind);
  return design;
};
const formulaOf = (design) => encodeWindow({ ...design, width: design.rows[0].length, height: design.rows.length });
const squaresOf = ({ rows }) => rows.flatMap((row, y) => [...row].map((_, x) => [x, y]));

/** The design with each letter on one square, unless a rook, a queen or an output is there. */
function variantsOf(design, [x, y]) {
  if ([...design.edges, ...design.signals].flat().some((point) => `${point}` === `${[x, y]}`)) return [design];
  const down = design.rows.length - 1 - y;
  const rowWith = (letter) => [...design.rows[down]].with(x, letter).join('');
  return LETTERS.map((letter) => ({ ...design, rows: design.rows.with(down, rowWith(letter)) }));
}

/** The model that spells a design, or null. Clauses define a variable before they use it, so one pass is enough. */
function modelOf(formula, design) {
  const values = new Int8Array(formula.variables() + 1);
  const truth = (literal) => Math.sign(literal) * values[Math.abs(literal)];
  for (const literal of formula.spell(design)) values[literal] = 1;
  for (const clause of formula.clauses) {
    if (clause.some((literal) => truth(literal) > 0)) continue;
    const open = clause.filter((literal) => truth(literal) === 0);
    if (open.length === 0) return null;
    if (open.length === 1) values[Math.abs(open[0])] = Math.sign(open[0]);
  }
  return { has: (literal) => truth(literal) > 0 };
}

test.each(LOCAL_DESIGNS)('the $kind found by search keeps its contract', (design) => {
  expect(checkGadget(localGadget(design))).toMatchObject({ status: 'proved', holds: true });
});

test('the wires of the crossover cross', () => {
  expect(crosses(...designOf('crossover').signals)).toBe(true);
  expect(crosses(designOf('crossover').signals[0], designOf('crossover').edges[0])).toBe(false);
});

test('the contract refuses a capture that goes unpunished, and a race that is lost', () => {
  const lineOf = (design) => checkGadget(localGadget(design)).breach.line.join(' ');
  expect(lineOf({ ...designOf('wire'), rows: ['P.P', 'p.p', 'Q.p'] })).toBe('d11f11');
  const crossover = {
    ...designOf('crossover'),
    rows: ['brbrbrb', '.p.p.p.', 'bp.P.P.', '.p..p.p', '.Q.pP.p', '.Q.P.pp', 'pPp..pp'],
    edges: JSON.parse('[[[4,0],[4,1]],[[2,3],[2,4]]]'),
    signals: JSON.parse('[[[1,2],[3,0]],[[1,1],[3,3]]]'),
  };
  // It keeps the first three promises.
  expect(lineOf(crossover)).toBe('e7c7 h6h8 c7e9 f9f7 e9g9');
});

test('the search lists the same designs as plain enumeration', () => {
  const wire = { ...designOf('wire'), locked: false };
  const free = squaresOf(wire).filter(([x, y]) => x === 2 || (x === 0 && y === 2));
  const all = free.slice(1).reduce((designs, square) => designs.flatMap((each) => variantsOf(each, square)), [wire]);
  const [formula, learned, found] = [formulaOf(wire), new Set(), []];
  // Clauses are only ever added, so a design that they refuse need not be tried again.
  let next = 0;
  const solve = () => {
    while (next < all.length && !modelOf(formula, all[next])) next++;
    return next < all.length ? modelOf(formula, all[next]) : null;
  };
  for (let design = findDesign(formula, learned, solve); design; design = findDesign(formula, learned, solve)) {
    found.push(design);
    formula.exclude(design);
  }
  expect(found).toEqual(all.filter((design) => checkGadget(localGadget(design)).holds));
  expect([all.length, found.length]).toEqual([1331, 1]);
});

test.each(['wire', 'wire-black'])('the clauses agree with the checker on the %s with a man changed', (kind) => {
  const design = designOf(kind);
  const formula = formulaOf(design);
  // A slide may end in the wall, and a knight's move is among these.
  const ends = squaresOf({ rows: Array(design.rows.length + 1).fill(`${design.rows[0]}.`) }).slice(1);
  for (const shape of new Set(ends.map((end) => shapeOf([0, 0], end)))) formula.learn(shape);
  const verdicts = squaresOf(design)
    .flatMap((square) => variantsOf(design, square))
    .map((variant) => {
      const gadget = localGadget(variant);
      const { holds } = checkGadget({ ...gadget, contract: gadget.contract.filter((clause) => !clause.survive) });
      expect(modelOf(formula, variant) !== null, `${variant.rows}`).toBe(holds);
      return holds;
    });
  expect(new Set(verdicts).size).toBe(2);
});
