// Searches for the write-up's local 2CL gadgets. CaDiCaL proposes men, and the gadget checker refutes them. After a build:
//   node scripts/find-local-gadget.mjs KIND WALL FIRST LAST [--corridor] [--locked] [--seconds N]
// as in `or black 3 8 --corridor`. It tries the square windows of side FIRST to LAST, and stops at a design, which it
// prints for src/constructions/exptime/local-gadgets.ts. `--seconds` limits each call of the solver.
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { fileOf, rankOf } from '../dist/chess/squares.js';
import { parseUci } from '../dist/chess/uci.js';
import { LOCAL_KINDS, localGadget } from '../dist/constructions/exptime/local-contract.js';
import { checkGadget } from '../dist/constructions/gadgets/check.js';
import { encodeWindow, shapeOf } from './local-formula.mjs';
import { findModel } from './sat.mjs';

/** A window is given up after this many designs have failed only in a race. */
const MOST_RACES = 10;
const WALLS = ['white', 'black', 'frontier'];
const OPTIONS = { corridor: { type: 'boolean' }, locked: { type: 'boolean' }, seconds: { type: 'string' } };
const USAGE = `Give KIND WALL FIRST LAST [--corridor] [--locked] [--seconds N], with whole numbers and FIRST <= LAST.
KIND is one of ${Object.keys(LOCAL_KINDS).join(', ')}. WALL is one of ${WALLS.join(', ')}.`;

/** The shapes of the moves by which the checker refutes the clauses. The races are left out. */
export function refutingShapes(gadget) {
  const point = (square) => [fileOf(gadget.frame, square), rankOf(gadget.frame, square)];
  const shapes = gadget.contract.flatMap((clause) => {
    const breach = !clause.survive && checkGadget({ ...gadget, contract: [clause] }).breach;
    if (!breach) return [];
    const { from, to } = parseUci(gadget.frame, breach.line[0]);
    return [shapeOf(point(from), point(to))];
  });
  return new Set(shapes);
}

/** A design that passes the checker, `null` if there is none, or `undefined`. `learned` holds the formula's shapes. */
export function findDesign(formula, learned, solve, report = () => {}) {
  for (let races = 0; races < MOST_RACES; ) {
    const model = solve(formula.variables(), formula.clauses);
    if (!model) return model;
    const design = formula.read(model);
    const gadget = localGadget(design);
    const shapes = refutingShapes(gadget);
    for (const shape of shapes) {
      if (learned.has(shape)) throw new Error(`The formula and the checker disagree on ${JSON.stringify(design)}`);
      learned.add(shape);
      formula.learn(shape);
    }
    if (shapes.size > 0) continue;
    const { breach } = checkGadget(gadget);
    if (!breach) return design;
    // A race may depend on any square, so it excludes this design alone.
    report(`a design loses the race ${breach.line.join(' ')}`);
    formula.exclude(design);
    races++;
  }
}

function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const { corridor = false, locked = false, seconds } = values;
  const [kind, wall, first, last] = positionals;
  const whole = [first, last, seconds ?? '1'].every((number) => /^[1-9]\d*$/.test(number));
  if (!Object.hasOwn(LOCAL_KINDS, kind) || !WALLS.includes(wall) || !whole || +first > +last) throw new Error(USAGE);
  const solve = (variables, clauses) => findModel(variables, clauses, seconds ? ['-t', seconds] : []);
  const learned = new Set();
  for (let side = Number(first); side <= Number(last); side++) {
    const report = (text) => console.error(`${side} x ${side}: ${text}`);
    const formula = encodeWindow({ kind, wall, corridor, locked, width: side, height: side });
    for (const shape of learned) formula.learn(shape);
    const design = findDesign(formula, learned, solve, report);
    report(design ? 'found' : design === null ? 'there is none' : 'given up');
    if (design) return design;
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  try {
    const design = main();
    if (design) console.log(JSON.stringify(design));
    else process.exitCode = 1;
  } catch (error) {
    console.error(error.message);
    process.exitCode = 2;
  }
}
