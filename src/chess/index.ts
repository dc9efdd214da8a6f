export { type Epd, epdMoves, makeEpd, parseEpd, readPosition } from './epd.js';
export { INITIAL_FEN, makeBoardFen, makeFen, parseFen, parseSetup } from './fen.js';
export { type Perft, perft } from './perft.js';
export { makePgn, type PgnGame, type PgnMove } from './pgn.js';
export { type PgnEntry, parsePgn, readPgn } from './pgn-read.js';
export { inCheck, isLegal, isMate, isStalemate, legalMoves, play } from './rules.js';
export { makeLine, makeSan, parseMove } from './san.js';
export { fromSetup, type Setup } from './setup.js';
export { fileOf, parseSquare, rankOf, squareAt, squareName } from './squares.js';
export {
  BISHOP,
  type Board,
  type Color,
  colorOf,
  EMPTY,
  KING,
  KNIGHT,
  type Move,
  makePiece,
  opposite,
  PAWN,
  type Piece,
  type Position,
  QUEEN,
  type Result,
  ROOK,
  type Role,
  roleOf,
  type Size,
  type Square,
} from './types.js';
export { makeUci, parseUci } from './uci.js';
