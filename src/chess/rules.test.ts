import { Chess } from 'chess.js';
import { expect, test } from 'vitest';
import { playout, randomBelow } from '../testing/playouts.js';
import { INITIAL_FEN, makeFen, parseFen } from './fen.js';
import { inCheck, isMate, isStalemate, legalMoves, play } from './rules.js';
import { makeSan } from './san.js';
import { makeUci } from './uci.js';

function movesOf(fen) {
  const position = parseFen(fen);
  return legalMoves(position)
    .map((move) => makeUci(position, move))
    .sort();
}

test.each([
  INITIAL_FEN,
  'r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1',
  'r3k2r/1P4P1/8/2b5/5B2/8/1p4p1/R3K2R w KQkq - 0 1',
  '4k3/p1p1p1p1/8/KP1P1P1r/8/8/8/8 b - - 0 1',
  '7k/8/1Q1Q4/8/1Q3n2/8/5n1n/K7 b - - 0 1',
])('moves, SAN and FEN agree with chess.js in random games from %s', (fen) => {
  const below = randomBelow(fen.length);
  for (let game = 0; game < 6; game++) {
    const peer = new Chess(fen);
    for (const { position, moves, move } of playout(below, parseFen(fen), 24)) {
      expect(makeFen(position)).toBe(peer.fen());
      expect(moves.map((legal) => makeSan(position, legal)).sort()).toEqual(peer.moves().sort());
      peer.move(makeSan(position, move));
      const next = play(position, move);
      const expected = [peer.isCheck(), peer.isCheckmate(), peer.isStalemate()];
      expect([inCheck(next), isMate(next), isStalemate(next)]).toEqual(expected);
    }
  }
});

test('en passant may not uncover the king', () => {
  expect(movesOf('7k/6b1/8/4pP2/8/8/1K6/8 w - e6 0 1')).not.toContain('f5e6');
  expect(movesOf('7k/8/8/4pP2/8/8/1K6/8 w - e6 0 1')).toContain('f5e6');
});

test('a pawn steps twice only on boards of six ranks or more', () => {
  expect(movesOf('2k/3/3/3/P2/2K')).toContain('a2a4');
  expect(movesOf('2k/3/3/P2/2K')).not.toContain('a2a4');
});

test('castling needs eight files, and any number of ranks', () => {
  expect(movesOf('4k2r/8/8/8/8/8/8/8/8/K7 b k')).toContain('e10g10');
  expect(movesOf('k8/9/9/4K2R1 w K')).not.toContain('e1g1');
});
