import fc from 'fast-check';
import { ZugzwangError } from '../base/errors.js';
import { fromSetup } from '../chess/setup.js';
import { BLACK_BIT, KING, PAWN, ROOK } from '../chess/types.js';

/** Every board of 3 to 64 squares; half of the draws are eight files wide or tall enough for double steps. */
export const smallSizes = fc.oneof(
  fc.integer({ min: 1, max: 32 }).chain((width) => {
    const heights = fc.integer({ min: Math.ceil(3 / width), max: Math.floor(64 / width) });
    return heights.chain((height) => fc.constantFrom({ width, height }, { width: height, height: width }));
  }),
  fc.record({ width: fc.constant(8), height: fc.integer({ min: 2, max: 8 }) }),
  fc.record({ width: fc.integer({ min: 2, max: 8 }), height: fc.integer({ min: 6, max: 8 }) }),
);

function scatter({ width, height }, men, kings, atHome, turn) {
  const board = new Uint8Array(width * height);
  for (const [place, role, black] of men) {
    const square = place % board.length;
    const onEdge = square < width || square >= board.length - width;
    if (role !== PAWN || !onEdge) board[square] = role | (black ? BLACK_BIT : 0);
  }
  for (const [side, color] of [0, BLACK_BIT].entries()) {
    const corner = side * (board.length - width);
    if (width === 8 && atHome[side]) board[corner] = board[corner + 7] = ROOK | color;
    board[width === 8 && atHome[side] ? corner + 4 : kings[side] % board.length] = KING | color;
  }
  try {
    return fromSetup({ width, height, board, turn, castling: 15 });
  } catch (error) {
    if (error instanceof ZugzwangError) return undefined;
    throw error;
  }
}

/** Legal positions with men thrown on the board, rich in pawns and castling rights. */
export function scatteredPositions(sizes, { least = 0, most = 16 } = {}) {
  const place = fc.noBias(fc.nat(1 << 20));
  const man = fc.tuple(place, fc.constantFrom(1, 1, 1, 2, 3, 4, 5), fc.boolean());
  const men = fc.array(man, { minLength: least, maxLength: most, size: 'max' });
  const turn = fc.constantFrom('white', 'black');
  return fc
    .noBias(fc.tuple(sizes, men, fc.tuple(place, place), fc.tuple(fc.boolean(), fc.boolean()), turn))
    .map((parts) => scatter(...parts))
    .filter((position) => position !== undefined);
}
