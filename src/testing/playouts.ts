// Seeded random positions and games, on boards of any size.
import { ZugzwangError } from '../base/errors.js';
import { legalMoves, play } from '../chess/rules.js';
import { fromSetup } from '../chess/setup.js';
import { PIECE_LETTERS } from '../chess/types.js';

export { randomBelow } from '../../bench/random.mjs';

/** A legal position with the two kings and the men that `letters` names, such as `QRp`. */
export function randomPosition(below, width, height, letters) {
  for (;;) {
    const board = new Uint8Array(width * height);
    for (const letter of `${letters}Kk`) board[below(board.length)] = PIECE_LETTERS.indexOf(letter);
    try {
      return fromSetup({ width, height, board, turn: below(2) ? 'white' : 'black' });
    } catch (error) {
      if (!(error instanceof ZugzwangError)) throw error;
    }
  }
}

/** Each position of a random game, with its legal moves and the one that was played. */
export function* playout(below, start, plies) {
  let position = start;
  for (let ply = 0; ply < plies; ply++) {
    const moves = legalMoves(position);
    if (moves.length === 0) return;
    const move = moves[below(moves.length)];
    yield { position, moves, move };
    position = play(position, move);
  }
}

/** The typed error that `work` throws; anything else is thrown on. */
export function refusalOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof ZugzwangError) return error;
    throw error;
  }
  return undefined;
}

/** The text with a few characters dropped, doubled or replaced. */
export function mutate(below, text, alphabet) {
  const characters = [...text];
  for (let edits = 1 + below(3); edits > 0; edits--) {
    characters.splice(below(characters.length), below(2), ...(below(3) ? [alphabet[below(alphabet.length)]] : []));
  }
  return characters.join('');
}
