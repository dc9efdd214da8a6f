import { kingAttacked } from '../chess/attacks.js';
import { KING, makePiece, opposite, PAWN } from '../chess/types.js';

/** A legal pawn ending with the given numbers of pawns. `below(n)` is a seeded whole number under n. */
export function randomEnding(below, width, height, whitePawns, blackPawns) {
  for (;;) {
    const board = new Uint8Array(width * height);
    const place = (piece, first, count) => {
      const free = Array.from({ length: count }, (_, index) => first + index).filter((square) => !board[square]);
      board[free[below(free.length)]] = piece;
    };
    for (const [color, pawns] of [
      ['white', whitePawns],
      ['black', blackPawns],
    ]) {
      for (let pawn = 0; pawn < pawns; pawn++) place(makePiece(color, PAWN), width, width * (height - 2));
    }
    for (const color of ['white', 'black']) place(makePiece(color, KING), 0, width * height);
    const turn = below(2) === 0 ? 'white' : 'black';
    const position = { width, height, board, turn, castling: 0, enPassant: undefined, halfmoves: 0, fullmoves: 1 };
    if (!kingAttacked(position, opposite(turn))) return position;
  }
}
