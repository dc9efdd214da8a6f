// Helpers for the strategies and the writer.
import { ONLY, type PathMove } from '../certificates/sets/squares.js';
import { ALL_DIRECTIONS } from '../chess/attacks.js';
import { fileOf, rankOf, squareAt } from '../chess/squares.js';
import { EMPTY, PAWN, roleOf, type Square } from '../chess/types.js';
import type { Frame, Layer, Row } from './strategy.js';

export { listOf, ONLY, type PathMove, setOf } from '../certificates/sets/squares.js';

const kingMoves = new WeakMap<object, PathMove[][]>();

/** The steps of a king from a square of the frame's board, whatever stands there. */
function kingMovesFrom(frame: Frame, from: Square): readonly PathMove[] {
  const { geometry } = frame.frames;
  const bySquare = kingMoves.get(geometry) ?? [];
  if (bySquare[from]) return bySquare[from];
  bySquare[from] = ALL_DIRECTIONS.flatMap(({ files, ranks }) => {
    const to = squareAt(frame, fileOf(frame, from) + files, rankOf(frame, from) + ranks);
    return to === undefined ? [] : geometry.move({ from, to });
  });
  kingMoves.set(geometry, bySquare);
  return bySquare[from];
}

/** Every move that a row `has`. */
export function movesIn(row: Row): PathMove[] {
  const { frame, king } = row;
  const moves = frame.moves.filter(({ path }) => !path.includes(king));
  for (const move of kingMovesFrom(frame, king)) if (row.has(move)) moves.push(move);
  return moves;
}

/** Whether a move is a capture or a pawn's, and so can never be undone. */
export function leavesSlice({ board }: Frame, { from, to }: PathMove): boolean {
  return board[to] !== EMPTY || roleOf(board[from]) === PAWN;
}

/** Groups squares by their ranks. One without a rank is left out. */
export function layersBy(squares: readonly Square[], rankAt: (square: Square) => number | undefined): Layer[] {
  const layers: { rank: number; squares: bigint }[] = [];
  for (const square of squares) {
    const rank = rankAt(square);
    if (rank === undefined) continue;
    const layer = layers.find((each) => each.rank === rank);
    if (layer) layer.squares |= ONLY[square];
    else layers.push({ rank, squares: ONLY[square] });
  }
  return layers;
}
