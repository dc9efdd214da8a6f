// The test harness of the gadgets: a small board of two solid halves, with each king walled in out of the way.
import { type Color, EMPTY, opposite, PIECE_LETTERS } from '../../chess/types.js';
import type { Clause, Gadget, Goal, Man } from '../gadgets/gadget.js';
import { Half, type Point, solidBoard } from './half.js';

const [WIDTH, ROWS] = [22, 14];
const cellHole = (width: number, rows: number): Point => [width - 6, rows - 3];
/** The hole from which a knight would mate. It is dug only where a gadget needs it. */
export const CELL_HOLE = cellHole(WIDTH, ROWS);

/** White's coordinates are the gadget's own. The frontier runs under row 1, with `rows` on each side. */
export function inHarness(
  name: string,
  summary: string,
  draw: (white: Half, black: Half) => void,
  contract: readonly Clause[],
  { width, rows } = { width: WIDTH, rows: ROWS },
): Gadget {
  const board = solidBoard(width, 2 * rows);
  const [white, black] = [0, 1].map((side) => new Half(board, side));
  for (const half of [white, black]) half.drawMate(cellHole(width, rows));
  const bare = board.board.slice();
  draw(white, black);
  const squares = [...bare.keys()];
  const man = (square: number): Man => [
    square % width,
    Math.floor(square / width) + 1 - rows,
    PIECE_LETTERS[board.board[square]],
  ];
  const own = (square: number): boolean => board.board[square] !== bare[square];
  return {
    name,
    summary,
    men: squares.filter(own).map(man),
    harness: squares.filter((square) => !own(square) && bare[square] !== EMPTY).map(man),
    frame: { left: 0, bottom: 1 - rows, width, height: 2 * rows },
    contract,
  };
}

export const BLACK_IS_FROZEN: Clause = { says: 'Black has no move', turn: 'black', legal: [] };

export function goal(name: string, ...men: Man[]): Goal {
  return { name, men, any: true };
}

/** `side`, to move, meets the goal with his move number `moves` against every reply, and cannot do so sooner. */
export function takesExactly(
  side: Color,
  moves: number,
  target: Goal,
  when: string,
  place: readonly Man[] = [],
): Clause[] {
  const says = `${when}, ${target.name} takes ${moves} ${moves === 1 ? 'move' : 'moves'} at most`;
  const other = opposite(side);
  const enough: Clause = { says, place, turn: side, side, plies: 2 * moves - 1, reach: [target], mayPass: [other] };
  return moves === 1 ? [enough] : [enough, takesMore(side, moves - 1, target, when, place)];
}

/** Whatever `side` does in his first `moves` moves, the opponent can keep him from the goal. */
export function takesMore(side: Color, moves: number, target: Goal, when: string, place: readonly Man[] = []): Clause {
  const other = opposite(side);
  const says = `${when}, ${target.name} takes more than ${moves} ${moves === 1 ? 'move' : 'moves'}`;
  return {
    says,
    place,
    turn: side,
    side: other,
    plies: 2 * moves - 1,
    reach: [],
    avoid: [target],
    survive: true,
    mayPass: [other],
  };
}
