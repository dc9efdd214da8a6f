// The cases of machines, G3 and constraint logic, and seeded random ones.
import { readFileSync } from 'node:fs';
import { casePath } from './cases.js';

export function readGameCases(kind) {
  return readFileSync(casePath(`${kind}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const startValue = (solution) => solution.value(solution.arena.start);

const list = (length, make) => Array.from({ length }, (_, index) => make(index));

/** With small sizes this gives empty sides, empty and contradictory terms, and starts that break a formula. */
export function randomG3(below, most = 3, terms = 4, widest = 4) {
  const [x, y] = ['x', 'y'].map((letter) => list(below(12) ? 1 + below(most) : 0, (index) => letter + index));
  const names = [...x, ...y];
  const literal = () => (below(2) ? '' : '-') + names[below(names.length)];
  const formula = () =>
    list(below(terms + 1), () => list(names.length > 0 && below(40) ? 1 + below(widest) + below(2) : 0, literal));
  return {
    game: 'g3',
    x,
    y,
    iLose: formula(),
    iiLose: formula(),
    true: names.filter(() => below(2)),
    turn: below(2) ? 'I' : 'II',
  };
}

export function randomMachine(below) {
  const working = list(1 + below(3), (index) => `q${index}`);
  const states = Object.fromEntries(working.map((name) => [name, below(2) ? 'exists' : 'forall']));
  const pick = (from) => from[below(from.length)];
  const alphabet = ['0', '_'];
  const rules = list(2 + below(9), () => ({
    state: pick([...working, ...working, 'yes']),
    read: pick(alphabet),
    next: pick([...working, ...working, 'yes', 'no']),
    write: pick(alphabet),
    move: pick('LRS'),
  }));
  const space = 1 + below(3);
  const input = '0'.repeat(below(space + 1));
  return {
    game: 'atm',
    states: { ...states, yes: 'accept', no: 'reject' },
    start: 'q0',
    alphabet,
    blank: '_',
    rules,
    input,
    space,
  };
}

/** Loops, bounded games, missing targets and targets that the opponent owns all occur. */
export function randomTwoCl(below) {
  const count = 2 + below(3);
  const edges = list(2 + below(6), (index) => ({
    id: `e${index}`,
    from: `v${below(count)}`,
    to: `v${below(count)}`,
    weight: 1 + below(2),
    owner: below(2) ? 'white' : 'black',
  }));
  const inflow = (name) => edges.reduce((sum, { to, weight }) => sum + (to === name ? weight : 0), 0);
  const vertices = Object.fromEntries(
    list(count, (index) => [`v${index}`, Math.max(0, inflow(`v${index}`) - below(3))]),
  );
  const targets = { ...(below(3) && { white: 'e0' }), ...(below(3) && { black: 'e1' }) };
  return {
    game: '2cl',
    vertices,
    edges,
    targets,
    turn: below(2) ? 'white' : 'black',
    pass: !below(3),
    bounded: !below(3),
  };
}
