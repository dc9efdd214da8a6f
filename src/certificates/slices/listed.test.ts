// The checker's slices against the tables of distances, which share no code with them.
import { expect, test, vi } from 'vitest';
import { kingAttacked } from '../../chess/attacks.js';
import { makeFen, parseFen } from '../../chess/fen.js';
import { COLORS, colorOf, opposite, PAWN, roleOf } from '../../chess/types.js';
import { Tablebase } from '../../tablebase/index.js';
import { playout, randomBelow, randomPosition } from '../../testing/playouts.js';
import { Refusal } from '../checker.js';
import { Frames } from '../sets/frames.js';
import { listOf, ONLY, setOf } from '../sets/squares.js';
import { ListedSlices } from './listed.js';
import { byPlace } from './slice.js';
import { SliceSolver } from './solver.js';
import { hasSquare, NOWHERE, Words } from './words.js';

const tables = new Tablebase();
const hasNoStandingPiece = (name) => !/ [NBRQnbrq][a-z]\d/.test(name.replace(/^\S+ \S+ \S+/, ''));

/** Every position of the root's slice with `prover` to move, and whether the solver shows its goal there. */
function* shownIn(root, prover, goal, has, coversLesser = false) {
  const frames = new Frames(root, prover);
  const [{ frame }] = frames.locate(root);
  const attacker = goal === 'win' ? prover : opposite(prover);
  const men = frame.men.map((square) => ({ piece: frame.board[square], square }));
  const standing = men.filter(({ piece }) => roleOf(piece) === PAWN);
  const real = men.flatMap(({ piece }) => (roleOf(piece) === PAWN ? [] : piece)).sort(byPlace(attacker));
  const isLesser = (piece) => coversLesser && colorOf(piece) !== prover && 'BR'.includes('.PNBRQ'[roleOf(piece)]);
  const pieces = real.map((piece) => (isLesser(piece) ? (piece & 8) | 5 : piece));
  const solver = new SliceSolver(new Words(frames.geometry), { has }, 0);
  const solved = [...solver.solveAll([{ prover, attacker, pieces, standing, coversLesser }])];
  if (solved.length === 0) return;
  const [slice, { unwon, lost }] = solved.at(-1);
  const below = randomBelow(1);
  for (let trial = 0; trial < 1500; trial++) {
    const [attacking, defending, ...placed] = [0, 0, ...real].map(() => below(root.board.length));
    const squares = [attacking, defending, ...placed, ...standing.map(({ square }) => square)];
    if (new Set(squares).size < squares.length) continue;
    const codes = [
      ...placed.map((square, man) => 16 * square + real[man]),
      ...standing.map((it) => 16 * it.square + it.piece),
    ];
    const kings = goal === 'win' ? [attacking, defending] : [defending, attacking];
    const position = frames.frame(codes.sort((a, b) => a - b)).position(...kings, prover);
    if (kingAttacked(position, opposite(prover))) continue;
    const at = slice.at(attacking, ...[NOWHERE, NOWHERE, ...placed].slice(-2));
    yield [position, !hasSquare(goal === 'win' ? unwon : lost, at, defending)];
  }
}

function reaches(position, goal) {
  const attacker = goal === 'win' ? position.turn : opposite(position.turn);
  return Number.isFinite(tables.mateIn(position, attacker)) === (goal === 'win');
}

async function prepared(fen) {
  const root = parseFen(fen);
  await tables.prepare(root);
  return root;
}

test.each([
  ['double steps and en passant', 'k2/3/1p1/3/P2/2K w'],
  ['the same for Black', 'k1/1p/P1/2/2/1K w'],
  ['mirror images on a square board', 'k4/5/2r2/5/KQ3 w'],
  ['mirror images on an oblong board', 'k3/4/1n2/4/K2R w'],
  ['two pieces of one side', 'k4/5/5/5/KBN2 w'],
  ['equal pieces', '3k/4/4/KRR1 b'],
  ['a capture with promotion', 'k3/4/2p1/KB2 w'],
  ['both halves of a word', '7k/8/8/8/8/8/8/KR6 w'],
  ['ranks that cross the halves', '6k/7/7/7/2p4/7/KQ5 w'],
])('with every slice listed, the results are exact: %s', async (_, fen) => {
  const root = await prepared(fen);
  const faults = [];
  const seen = new Set();
  for (const prover of COLORS) {
    for (const goal of ['win', 'hold']) {
      for (const [position, isShown] of shownIn(root, prover, goal, hasNoStandingPiece)) {
        if (isShown !== reaches(position, goal)) faults.push([makeFen(position), goal]);
        seen.add(isShown);
      }
    }
  }
  expect([faults.slice(0, 3), seen.size]).toEqual([[], 2]);
});

test('no list, however it is chosen, shows what is false', async () => {
  const below = randomBelow(6);
  const cases = [
    [4, 4, 'QPr'],
    [3, 5, 'QPb'],
    [2, 6, 'PPp'],
    [3, 6, 'Pp'],
    [4, 4, 'Rp'],
    [3, 4, 'QPq'],
    [4, 4, 'Qr'],
  ];
  const faults = [];
  let [shown, missed] = [0, 0];
  for (let trial = 0; trial < 28; trial++) {
    const root = randomPosition(below, ...cases[trial % cases.length]);
    await tables.prepare(root);
    const chosen = new Map();
    const has = (name) => chosen.get(name) ?? chosen.set(name, below(10) >= trial % 4).get(name);
    for (const prover of COLORS) {
      for (const goal of ['win', 'hold']) {
        for (const [position, isShown] of shownIn(root, prover, goal, has, below(2) === 0)) {
          if (isShown && !reaches(position, goal)) faults.push([makeFen(position), goal]);
          shown += Number(isShown);
          missed += Number(!isShown && reaches(position, goal));
        }
      }
    }
  }
  expect(faults.slice(0, 3)).toEqual([]);
  expect(Math.min(shown, missed)).toBeGreaterThan(1000);
});

test('however little may be kept, no slice is solved twice for one claim, nor for the next where there is room', () => {
  const { geometry } = new Frames(parseFen('k2/1p1/3/P2/2K w'), 'white');
  const standing = [
    { piece: 1, square: 3 },
    { piece: 9, square: 10 },
  ];
  const wanted = [{ prover: 'white', attacker: 'white', pieces: [], standing, coversLesser: false }];
  const [tight, roomy] = [0, undefined].map((bytes) => {
    const solver = new SliceSolver(new Words(geometry), { has: hasNoStandingPiece }, bytes);
    const solve = vi.spyOn(solver, 'solve');
    const claims = [1, 2].map(() => [...solver.solveAll(wanted)].length);
    return { claims, solves: solve.mock.calls.length };
  });
  const [count] = tight.claims;
  expect(count).toBeGreaterThan(30);
  expect([tight, roomy]).toEqual([
    { claims: [count, count], solves: 2 * count },
    { claims: [count, 1], solves: count },
  ]);
});

/** Whether the checker accepts a goal of the side to move by these slices. */
function accepts(position, goal, names) {
  const slices = new ListedSlices();
  for (const name of names) slices.list(name);
  const [row, other] = new Frames(position, position.turn).locate(position);
  try {
    return slices.take(row, ONLY[other], goal) && slices.finish() === undefined;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

test.each([
  ['a win by its slice', '8/8/8/4k3/8/8/8/KQ6 w', 'win', ['white wins Q'], true],
  ['a hold by a win', '8/8/8/4k3/8/8/8/KQ6 w', 'hold', ['white wins Q'], true],
  ['a win by a hold', '8/8/8/4k3/8/8/8/KQ6 w', 'win', ['white holds Q'], false],
  ['the slice of another piece', '8/8/8/4k3/8/8/8/KB6 w', 'win', ['white wins Q'], false],
  ['a draw as a win', '8/8/8/4k3/8/8/8/KB6 w', 'win', ['white wins B'], false],
  ['a loss as a hold', '8/8/8/4k3/8/8/8/KQ6 b', 'hold', ['black holds Q'], false],
  ['a win without the ending after the capture', 'k4/5/2r2/5/KQ3 w', 'win', ['white wins Qr'], false],
  ['the same with it', 'k4/5/2r2/5/KQ3 w', 'win', ['white wins Qr', 'white wins Q'], true],
  ['a rook that is made to stand', '8/8/8/4k3/8/8/7r/K7 w', 'hold', ['white holds - rh2'], false],
  ['a right to take en passant', '8/8/8/k2pP3/8/8/8/7K w - d6', 'hold', ['white holds - Pe5 pd5'], false],
])('%s', (_, fen, goal, names, isAccepted) => {
  expect(accepts(parseFen(fen), goal, names)).toBe(isAccepted);
});

test('the slices that the tables list show all that the tables do', async () => {
  const below = randomBelow(8);
  const cases = [
    [4, 5, 'QPq'],
    [3, 6, 'QPqp'],
    [4, 5, 'QPnp'],
    [3, 6, 'QPPr'],
    [2, 7, 'QPbpp'],
    [4, 4, 'RPr'],
    [3, 6, 'Qpp'],
  ];
  let listed = 0;
  for (let trial = 0; trial < 14; trial++) {
    const { results } = new Tablebase();
    const [width, height, letters] = cases[trial % cases.length];
    const side = COLORS[trial % 2];
    const swapped = letters.replace(/./g, (letter) => (letter < 'a' ? letter.toLowerCase() : letter.toUpperCase()));
    const root = randomPosition(below, width, height, side === 'white' ? letters : swapped);
    for (const goal of ['win', 'hold']) {
      const attacker = goal === 'win' ? side : opposite(side);
      if (letters.length > 3 || letters === 'QPq') await results.restricted(root, attacker, goal === 'win').solve({});
      else await results.prepare(root, {}, { side: attacker });
      const [strategy, frames, rows] = [results.setStrategy(side, goal), new Frames(root, side), []];
      for (let game = 0; game < 40; game++) {
        for (const { position } of playout(below, root, 30)) {
          if (position.turn !== side || position.enPassant !== undefined) continue;
          const [row] = frames.locate(position);
          const isLegal = (other) =>
            row.frame.board[other] === 0 && !kingAttacked(row.position(other, side), frames.opponent);
          rows.push([row, strategy.list(row, setOf(listOf(row.safeSquares), isLegal))]);
        }
      }
      const slices = new ListedSlices();
      for (const name of strategy.takeSlices()) slices.list(name);
      for (const [row, squares] of rows) if (squares) listed += Number(slices.take(row, squares, goal));
      expect(() => slices.finish(), `${makeFen(root)} ${goal}`).not.toThrow();
    }
  }
  expect(listed).toBeGreaterThan(3000);
});
