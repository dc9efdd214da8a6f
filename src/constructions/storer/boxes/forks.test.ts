import { expect, test } from 'vitest';
import { assemble, setUp } from '../../../../scripts/fork-board.mjs';
import { newHistory, ThreatSearch } from '../../../../scripts/fork-proof.mjs';
import { findProof, trialsOf } from '../../../../scripts/queen-forks.mjs';
import { isLegal, legalMovesFrom, playInPlace } from '../../../chess/rules.js';
import { randomBelow } from '../../../testing/playouts.js';
import { frameOf, openingPosition, squareIn } from '../../gadgets/gadget.js';

/** The men that the paper's text names: three guards, two protectors, two enemy queens and a pawn. */
const FORK = [
  [-2, 0, 'Q'],
  [0, 3, 'Q'],
  [0, -3, 'Q'],
  [-2, 3, 'Q'],
  [-2, -3, 'Q'],
  [1, 1, 'q'],
  [2, 2, 'q'],
  [1, -1, 'p'],
];

const isWhite = (letter) => letter === 'Q' || letter === 'P';
const isBlack = (letter) => letter === 'q' || letter === 'p';

function movesOf(squares, board, isOwn) {
  return board.flatMap((man, from) => {
    if (!isOwn(man)) return [];
    const { rays, pawnTarget } = squares[from];
    const pawnTargets = pawnTarget === undefined || board[pawnTarget] === '.' ? [] : [pawnTarget];
    const seen = (ray) => ray.slice(0, ray.findIndex((to) => board[to] !== '.') + 1 || ray.length);
    const targets = /q/i.test(man) ? rays.flatMap(seen) : pawnTargets;
    return targets.filter((to) => !isOwn(board[to])).map((to) => [from, to]);
  });
}

/** Plain minimax, with every move of both sides and Black's pass. */
function whiteWins(squares, start, plies) {
  const known = new Map();
  function wins(board, whiteMoves, left) {
    if (board.some((man, at) => squares[at].isAisle && man === (whiteMoves ? 'Q' : 'q'))) return whiteMoves;
    if (left === 0) return false;
    const key = board.join('') + left;
    if (known.has(key)) return known.get(key);
    const after = ([from, to]) => wins(board.with(from, '.').with(to, board[from]), !whiteMoves, left - 1);
    const won = whiteMoves
      ? wins(board, true, left - 2) || movesOf(squares, board, isWhite).some(after)
      : wins(board, true, left - 1) && movesOf(squares, board, isBlack).every(after);
    known.set(key, won);
    return won;
  }
  return wins(start, true, plies);
}

test('a proof holds by plain minimax wherever it forbids nothing', () => {
  const below = randomBelow(1);
  const pick = (list) => list[below(list.length)];
  // START, its port and a small FORK without its exits.
  const squares = assemble('FDD', 1)
    .filter((_, at) => at < 25)
    .map((square) => ({
      ...square,
      rays: square.rays.map((ray) => ray.filter((at) => at < 25)).filter((ray) => ray.length > 0),
    }));
  const lettersOf = ({ isAisle, pawnTarget }) => [...(isAisle ? '.' : pawnTarget ? '.QqPp' : '.Qq')];
  const history = newHistory();
  let proofs = 0;
  while (proofs < 1000) {
    const board = squares.map((square) => (below(5) < 2 ? pick(lettersOf(square)) : '.'));
    const search = new ThreatSearch(squares, board, 'white', history);
    const zone = !search.prove(1, 0, 100) && search.prove(2, 2, 100);
    if (!zone) continue;
    proofs++;
    expect(board.filter((letter, at) => zone[at].includes(letter))).toEqual([]);
    // As bad for White as the zone allows.
    const other = squares.map((square, at) => {
      const allowed = lettersOf(square).filter((letter) => !zone[at].includes(letter));
      const worst = allowed.filter((letter) => !isWhite(letter));
      return pick(worst.length > 0 ? worst : allowed);
    });
    expect(whiteWins(squares, other, 14), `${board.join('')} ${other.join('')}`).toBe(true);
  }
});

test("the paper's FORK plays right alone, and gives the wrong winner with two in series", () => {
  const [alone, series] = trialsOf(3);
  expect(findProof([alone], 'winner', FORK, 1_000_000)?.tree).toBe('FDD');
  expect(findProof([series], 'loser', FORK, 1_000_000)?.tree).toBe('FFDDD');
});

test('on a real board the queens have the same moves, and a line of that proof frees a queen', () => {
  const { squares } = trialsOf(3)[1];
  const board = setUp(squares, FORK);
  const men = squares.map(({ point }, at) => [...point, board[at]]);
  const frame = frameOf(men, 4);
  const { left, bottom, width, height } = frame;
  // Black's queens could take these walls, which the search leaves out.
  const walls = Array.from({ length: width * (height - 2) }, (_, at) => [
    left + (at % width),
    bottom + 1 + Math.floor(at / width),
    'P',
  ]);
  const kings = [
    [left, bottom, 'K'],
    [left + 2, bottom, 'k'],
  ];
  const position = openingPosition({ men, harness: [...walls, ...kings], frame }, { turn: 'white' });
  const real = (point) => squareIn(frame, point);
  const moves = men.filter((man) => man[2] === 'Q').flatMap((man) => legalMovesFrom(position, real(man)));
  const modelled = movesOf(squares, board, (letter) => isWhite(letter)).filter(([from]) => board[from] === 'Q');
  expect(moves.map(({ from, to }) => `${from} ${to}`).sort()).toEqual(
    modelled.map((move) => move.map((at) => real(men[at])).join(' ')).sort(),
  );
  const line = '11,1-10,0 8,0-10,0 0,0-10,0 10,3-10,0 10,10-10,0 10,-3-10,0 10,-10-10,0 8,-3-8,0 10,0-10,6';
  for (const move of line.split(' ')) {
    const [from, to] = move.split(/(?<=\d)-/).map((point) => real(point.split(',').map(Number)));
    expect(isLegal(position, { from, to }), move).toBe(true);
    playInPlace(position, { from, to });
  }
  const takers = men.flatMap((man) => legalMovesFrom(position, real(man))).filter(({ to }) => to === real([10, 6]));
  expect(takers).toEqual([]);
});
