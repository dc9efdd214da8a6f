// The result of a compiled board, and the certificate that proves it.
import type { Certificate } from '../../base/certificate.js';
import { makeFen } from '../../chess/fen.js';
import { PIECE_LETTERS, type Result } from '../../chess/types.js';
import type { Advice } from '../../games/arena/strategy.js';
import type { G3Player } from '../../games/g3/format.js';
import type { G3Board } from './compile.js';

/** What the compiler's own checks leave open. Checking the board's certificate settles it. */
export const INDEPENDENCE = 'A player who is losing a race gains nothing by other moves, such as firing more switches.';

export function resultOf(winner: G3Player | 'draw'): Result {
  return winner === 'I' ? 'white' : winner === 'II' ? 'black' : 'draw';
}

/** A certificate of kind `g3-board`, from the result and the whole strategy of `board.game`. */
export function certifyG3Board(
  { position, game, plan }: G3Board,
  result: Result,
  strategy: readonly Advice[],
): Certificate {
  const counts = new Float64Array(PIECE_LETTERS.length);
  const { board } = position;
  for (let square = 0; square < board.length; square++) counts[board[square]]++;
  return { claim: { kind: 'g3-board', result, men: [...counts], game, plan, fen: makeFen(position) }, steps: strategy };
}
