// The kernel's loop against its plain twin: the same fixed point, found a position at a time by the rules.
import { expect, test } from 'vitest';
import { kingAttacked } from '../../chess/attacks.js';
import { countMen } from '../../chess/count-men.js';
import { positionKey } from '../../chess/fen.js';
import { COLORS, inCheck, KING, legalMoves, makeFen, makePiece, opposite, parseFen, play } from '../../chess/index.js';
import { cellsOf } from './cells.js';
import { SweepKernel } from './kernel.js';

const ALL_PUSHES = 200;

/** Every legal placement of the kings among the pawns of a position, with either side to move. */
function* placements(position) {
  const pawns = position.board.map((man) => (COLORS.some((side) => man === makePiece(side, KING)) ? 0 : man));
  const free = [...pawns.keys()].filter((square) => pawns[square] === 0);
  for (const white of free) {
    for (const black of free.filter((square) => square !== white)) {
      const board = pawns.with(white, makePiece('white', KING)).with(black, makePiece('black', KING));
      for (const turn of COLORS)
        if (!kingAttacked({ ...position, board, turn }, opposite(turn))) yield { ...position, board, turn };
    }
  }
}

/** Where `side` reaches its goal in a slice, by key. `isGoodBehind` values the positions after a capture or a pawn move. */
function plainSlice(positions, side, goal, isGoodBehind) {
  const good = new Map(positions.map((position) => [positionKey(position), goal === 'hold']));
  const nodes = positions.map((position) => {
    const after = legalMoves(position).map((move) => play(position, move));
    const exits = after.filter(({ halfmoves }) => halfmoves === 0).map(isGoodBehind);
    const steps = after.filter(({ halfmoves }) => halfmoves > 0).map((next) => positionKey(next));
    const end = after.length > 0 ? undefined : inCheck(position) ? position.turn !== side : goal === 'hold';
    return { key: positionKey(position), isOwn: position.turn === side, exits, steps, end };
  });
  for (let hasChanged = true; hasChanged; ) {
    hasChanged = false;
    for (const { key, isOwn, exits, steps, end } of nodes) {
      const values = [...exits, ...steps.map((next) => good.get(next))];
      const value = end ?? (isOwn ? values.includes(true) : !values.includes(false));
      hasChanged ||= value !== good.get(key);
      good.set(key, value);
    }
  }
  return good;
}

test.for([
  ['8/8/3p4/2pP4/2P5/8/8/K6k w', 'white', 'win'],
  ['8/1p6/8/P7/8/8/6P1/K6k w', 'black', 'hold'],
  ['8/8/8/5p2/4p3/8/3P4/K6k w', 'black', 'win'],
  ['8/8/p7/1p6/1P6/P7/8/K6k w', 'white', 'hold'],
])('the sweep of %s, for %s to %s, is the plain fixed point', async ([fen, side, goal]) => {
  const [root, kernel] = [parseFen(fen), await SweepKernel.open(2 ** 28, 1)];
  const [[white, black, tag]] = cellsOf(root, side, goal);
  kernel.makeRoom();
  kernel.exports.offerQueenAgainstRunners(Number(goal === 'hold'), 0n);
  kernel.exports.offer(white, black, tag, ALL_PUSHES);
  kernel.start('sweep');
  while (kernel.step());
  const isSwept = (position) =>
    (goal === 'hold' || countMen(position, side) > 1) &&
    kernel.exports.isHopeful(...cellsOf(position, side, goal)[0]) !== 0;
  const positions = [...placements(root)];
  const plain = plainSlice(positions, side, goal, isSwept);
  const differing = positions.filter((position) => isSwept(position) !== plain.get(positionKey(position)));
  expect(differing.slice(0, 3).map((position) => makeFen(position))).toEqual([]);
  expect(new Set(plain.values()).size).toBe(2);
});
