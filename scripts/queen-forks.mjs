// Searches for Storer's FORK. CaDiCaL proposes men, and a proof that the wrong side wins a trial rules out every
// placement that has nothing which the proof forbids.
//   node scripts/queen-forks.mjs RADIUS [--protectors N] [--enemies N] [--any-play] [--alone] [--positions N]
// The room reaches RADIUS squares from the centre. `--alone` asks only that one FORK between dead ends plays right.
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { assemble, colored, range, setUp } from './fork-board.mjs';
import { encodeFork } from './fork-formula.mjs';
import { newHistory, ThreatSearch } from './fork-proof.mjs';
import { findModel } from './sat.mjs';

/** The guards of a FORK choose the exit, and who enters a DEADEND loses. A mirror image fails the mirrored trial. */
const TRIALS = [
  { tree: 'FDD', winner: 'white', loser: 'black' },
  { tree: 'FFDDD', winner: 'black', loser: 'white' },
  { tree: 'FDFDD', winner: 'black', loser: 'white' },
];
/** The orders of threats and the depths that are tried, cheapest first. */
const EFFORTS = [
  [2, 1],
  [2, 2],
  [3, 2],
  [2, 3],
  [3, 3],
  [4, 3],
  [3, 5],
  [4, 5],
  [4, 8],
];
/** Propose as many men as fit: a proof against many defenders also holds against fewer. */
const MOST_MEN = ['--plain', '--forcephase', '--reverse', '--no-lucky', '--no-bump', '--no-score'];

export const trialsOf = (radius) =>
  TRIALS.map((trial) => ({
    ...trial,
    squares: assemble(trial.tree, radius),
    histories: { winner: newHistory(), loser: newHistory() },
  }));

/** A trial that its `side`, `winner` or `loser`, is proved to win, and the men and gaps that the proof forbids. */
export function findProof(trials, side, placement, positions) {
  const searches = trials.map(
    (trial) => new ThreatSearch(trial.squares, setUp(trial.squares, placement), trial[side], trial.histories[side]),
  );
  for (let limit = 250; limit < 4 * positions; limit *= 4) {
    for (const [index, { tree, squares }] of trials.entries()) {
      for (const [order, depth] of EFFORTS) {
        const zone = searches[index].prove(order, depth, Math.min(limit, positions));
        if (!zone) continue;
        const forbidden = squares.flatMap(({ place, guards }, square) =>
          [...(place ? '.Qqp' : '')]
            .filter((letter) => zone[square].includes(colored(letter, guards) ?? '.'))
            .map((letter) => [...place, letter]),
        );
        return { tree, forbidden };
      }
    }
  }
}

/** Yields each proposal with its verdict, until no placement of `shape` is left. */
export function* searchForks(shape, trials, positions) {
  const { cnf, men, holds, read } = encodeFork(shape);
  for (;;) {
    const model = findModel(cnf.variables, cnf.clauses, MOST_MEN);
    if (!model) return;
    const placement = read(model);
    const refutation = findProof(trials, 'loser', placement, positions);
    const passes = !refutation && trials.every((trial) => findProof([trial], 'winner', placement, positions));
    for (const side of shape.arms[1] === shape.arms[2] ? [1, -1] : [1]) {
      const literal = ([ahead, left, letter]) => holds([ahead, side * left], letter);
      const differs = (man) => (placement.includes(man) ? -literal(man) : literal(man));
      cnf.add(...new Set(refutation ? refutation.forbidden.map(literal) : men.map(differs)));
    }
    yield { placement, verdict: refutation ? `fails ${refutation.tree}` : passes ? 'passes' : 'undecided' };
  }
}

function main() {
  const [count, flag] = [{ type: 'string' }, { type: 'boolean' }];
  const options = { protectors: count, enemies: count, positions: count, 'any-play': flag, alone: flag };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const numbers = [positionals[0], values.protectors ?? 99, values.enemies ?? 99, values.positions ?? 16_000_000];
  const [radius, protectors, enemies, positions] = numbers.map(Number);
  if (!numbers.every((each) => /^\d+$/.test(each)) || radius < 1 || radius > 6)
    throw new Error('Give a radius from 1 to 6, and whole numbers for the limits.');
  const trials = trialsOf(radius).slice(0, values.alone ? 1 : undefined);
  const tally = {};
  const lengths = range(1, radius);
  for (const arms of lengths.flatMap((entry) =>
    lengths.flatMap((left) => range(1, left).map((right) => [entry, left, right])),
  )) {
    const shape = { radius, arms, protectors, enemies, anyPlay: values['any-play'] };
    for (const { placement, verdict } of searchForks(shape, trials, positions)) {
      console.log(placement.map(([ahead, left, letter]) => `${letter}${ahead},${left}`).join(' '), verdict);
      tally[verdict] = (tally[verdict] ?? 0) + 1;
    }
    console.log(`The arms ${arms} are done. So far:`, JSON.stringify(tally));
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  try {
    main();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
}
