// Finds the nodes that say something of a position. A restricted one may hold it with a queen standing still, or with a
// queen in the place of a rook or a bishop.
import { kingOf } from '../../chess/attacks.js';
import { type Board, type Color, makePiece, opposite, QUEEN, type Square } from '../../chess/types.js';
import { type Address, addressIn, type Word, wordOf } from '../slice.js';
import type { BitCache, Solved } from './cache.js';
import { withQueenFor } from './restriction.js';

/** One way to read a board as a slice, and the nodes at hand for it. */
export interface Reading {
  readonly word: Word;
  readonly standing: Square | undefined;
  readonly nodes: readonly Solved[];
}

/** A node, and where a position is in it. */
export interface Holder extends Solved {
  readonly address: Address;
}

/** The squares on which a second queen could stand still: none, or those of two. */
export function standingSquares({ board }: Board, attacker: Color): Square[] {
  const queen = makePiece(attacker, QUEEN);
  const [first, last] = [board.indexOf(queen), board.lastIndexOf(queen)];
  return first === last ? [] : [first, last];
}

/** The readings that have any node, for the attack of one side. The defending king may be missing. */
export function readingsOf(cache: BitCache, board: Board, attacker: Color): Reading[] {
  const read = (seen: Board, only?: 'lower' | 'upper', standing?: Square): Reading => {
    const word = wordOf(seen, attacker, standing);
    const nodes = cache.boundsOf(word.slice);
    return {
      word,
      standing,
      nodes: nodes.filter(({ node }) => !only || (node.bound.isRestricted && node.bound.kind === only)),
    };
  };
  const readings = [read(board)];
  if (cache.hasRestricted) {
    const [forWin, forHold] = [withQueenFor(board, opposite(attacker)), withQueenFor(board, attacker)];
    if (forWin !== board) readings.push(read(forWin, 'lower'));
    if (forHold !== board) readings.push(read(forHold, 'upper'));
    for (const square of standingSquares(board, attacker)) readings.push(read(forWin, 'lower', square));
  }
  return readings.filter(({ nodes }) => nodes.length > 0);
}

/** The nodes at hand that hold a position, for the attack of one side. */
export function holdersOf(cache: BitCache, position: Board, attacker: Color): Holder[] {
  return readingsOf(cache, position, attacker).flatMap(({ word, nodes }) => {
    const address = addressIn(word, kingOf(position, opposite(attacker)));
    return nodes.map((solved) => ({ ...solved, address }));
  });
}
