// Formulas to boards: the side, and the CPU time to compile, solve and verify, against the reference prover and
// against the formula's size. Solving and verifying both start from the FEN. The reference is timed on the same boards,
// search against search. The peak of memory is that of the whole run so far.
import { check } from '../dist/certificates/kinds/king-hunt.js';
import { makeFen, parseFen } from '../dist/chess/fen.js';
import { PIECE_LETTERS } from '../dist/chess/types.js';
import { formulaToChess, proveKingHunt } from '../dist/constructions/storer/index.js';
import { parseQdimacs, solveFormula } from '../dist/games/qbf/index.js';
import { findBaseline, readRows, timed } from './measure.mjs';

/** Variables, and as many clauses of three literals. The cases have four or five of each on average. */
const SIZES = [4, 8, 16, 40];
const SECONDS_A_BOARD = 20;
/** White's proof has a branch for each value of each ∀ that matters, so the true formulas have this many at most. */
const MOST_FORALLS = 4;

async function measure(formula) {
  const compiled = await timed(() => formulaToChess(formula).position);
  const fen = makeFen(compiled.value);
  const read = await timed(() => parseFen(fen));
  const searched = await timed(() => proveKingHunt(read.value, { seconds: SECONDS_A_BOARD }));
  const proof = searched.value;
  const row = { position: read.value, result: proof.result, compile: compiled.cpuSeconds, search: searched.cpuSeconds };
  if (proof.status !== 'proved') return row;
  if ((proof.result === 'white') !== (solveFormula(formula).winner === 'exists'))
    throw new Error('The winner is wrong.');
  const written = await timed(() => [...proof.certificate().steps]);
  const verified = await timed(() => check({ fen, result: proof.result }, written.value));
  return { ...row, solve: read.cpuSeconds + searched.cpuSeconds, verify: verified.cpuSeconds };
}

async function referenceSeconds(reference, { position, result }) {
  const board = position.board.map((man) => man && PIECE_LETTERS.charCodeAt(man));
  const { value, cpuSeconds } = await timed(() => reference.prove({ w: position.width, board }));
  if (value.winner !== result) throw new Error('The reference prover disagrees.');
  return cpuSeconds;
}

async function runCases() {
  const path = findBaseline('reference/storer/hunt.mjs');
  const reference = path && (await import(path));
  const total = { compile: 0, solve: 0, verify: 0 };
  const race = { ours: 0, theirs: 0, boards: 0 };
  const sides = [];
  for (const [, , , text] of readRows('qbf.tsv')) {
    const row = await measure(parseQdimacs(text));
    sides.push(row.position.width);
    for (const step of Object.keys(total)) total[step] += row[step];
    if (!reference) continue;
    try {
      race.theirs += await referenceSeconds(reference, row);
      race.ours += row.search;
      race.boards++;
    } catch (error) {
      // The reference recurses once a ply; `node --stack-size=7000` lets it finish more boards.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  sides.sort((a, b) => a - b);
  console.log(`${sides.length} cases: sides ${sides[0]} to ${sides.at(-1)}, median ${sides[sides.length >> 1]}`);
  console.log(
    Object.entries(total)
      .map(([step, seconds]) => `${step} ${seconds.toFixed(2)} s`)
      .join(', '),
  );
  console.log(`verifying costs ${(total.verify / total.solve).toFixed(2)} times solving, both from the FEN`);
  if (reference)
    console.log(
      `on ${race.boards} of these boards, ${(race.theirs / race.ours).toFixed(1)} times as fast as the reference prover`,
    );
}

/** Each clause is drawn from a few neighbouring variables, as in encodings of circuits. Every `period`th variable is ∀. */
function formulaOf(size, period = 2, seed = 1983) {
  const random = (below) => {
    seed = (seed * 48271) % 2147483647;
    return seed % below;
  };
  const prefix = Array.from({ length: size }, (_, place) => ({
    variable: place + 1,
    quantifier: place % period ? 'exists' : 'forall',
  }));
  const clauses = prefix.map(() => {
    const first = 1 + random(size - 2);
    return [first, first + 1, first + 2].map((variable) => (random(2) ? variable : -variable));
  });
  return { prefix, clauses };
}

function trueFormulaOf(size) {
  for (let seed = 1983; ; seed++) {
    const formula = formulaOf(size, Math.max(2, size / MOST_FORALLS), seed);
    if (solveFormula(formula).winner === 'exists') return formula;
  }
}

export async function run() {
  await runCases();
  for (const formula of [...SIZES.map((size) => formulaOf(size)), ...SIZES.slice(-2).map(trueFormulaOf)]) {
    const { position, result = 'unknown', compile, solve, verify } = await measure(formula);
    const foralls = formula.prefix.filter(({ quantifier }) => quantifier === 'forall').length;
    const times = Object.entries({ compile, solve, verify }).map(
      ([step, seconds]) => `${step} ${seconds?.toFixed(3) ?? '-'} s`,
    );
    const peak = Math.round(process.resourceUsage().maxRSS / 1024);
    console.log(
      `${formula.prefix.length} variables (${foralls} ∀) and clauses: side ${position.width}, ${result}, ${times.join(', ')}, peak ${peak} MB`,
    );
  }
}
