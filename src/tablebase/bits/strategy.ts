// How a win in the tables of results is played.
//
// The winner takes a winning exit if it has one, and otherwise moves to the loss of the lowest level in the earliest node
// that has any. Each move thus leaves the slice, passes to an earlier node or lowers the level, so the game ends.
import { inCheck, legalMoves, play } from '../../chess/rules.js';
import { EMPTY, type Move, opposite, type Position, roleOf } from '../../chess/types.js';
import type { BitCache } from './cache.js';
import { type Holder, holdersOf } from './look-up.js';
import type { SetReader } from './sets.js';

const NEVER = Number.POSITIVE_INFINITY;

interface Tables {
  readonly cache: BitCache;
  /** Whether the winner is known to win a position. */
  wins(position: Position): boolean | undefined;
}

/** The winner's best moves, and how many it needs for mate or a winning exit. */
interface Progress {
  readonly moves: Move[];
  readonly level: number;
}

/** Roughly what an exit gains: what it takes and promotes to, less the best man that can be taken in reply. */
export function gain({ board }: Position, { to, promotion }: Move, after: Position): number {
  const worth = (piece: number): number => (piece === EMPTY ? 0 : roleOf(piece));
  return worth(board[to]) + (promotion ?? 0) - Math.max(0, ...legalMoves(after).map((it) => worth(after.board[it.to])));
}

/** The nodes that have a position as lost. */
function lossesOf(cache: BitCache, position: Position): Holder[] {
  return holdersOf(cache, position, opposite(position.turn)).filter(
    ({ node, sets, address }) => node.bound.kind !== 'upper' && cache.reader?.has(sets.lost, address),
  );
}

/** The levels of some positions in the earliest node that loses any of them; Infinity for the others. */
function levelsOf(cache: BitCache, positions: readonly Position[]): number[] {
  const losses = positions.map((position) => lossesOf(cache, position));
  const earliest = Math.min(...losses.flat().map(({ order }) => order));
  if (earliest === NEVER) return [];
  const levelOf = ({ node, address, order }: Holder): number =>
    order === earliest ? (cache.reader as SetReader).level(cache.digitsOf(node), address) : NEVER;
  // One node holds a position twice if its two queens stand on each other's mirror squares.
  return losses.map((own) => Math.min(...own.map(levelOf)));
}

function progress({ cache, wins }: Tables, position: Position): Progress {
  const all = legalMoves(position).map((move) => ({ move, after: play(position, move) }));
  const mates = all.filter(({ after }) => inCheck(after) && legalMoves(after).length === 0);
  if (mates.length > 0) return { moves: mates.map(({ move }) => move), level: 0 };
  const exits = all
    .filter(({ after }) => after.halfmoves === 0 && wins(after))
    .map(({ move, after }) => ({ move, gain: gain(position, move, after) }));
  if (exits.length > 0) return { moves: exits.sort((a, b) => b.gain - a.gain).map(({ move }) => move), level: 1 };
  const quiet = all.filter(({ after }) => after.halfmoves !== 0);
  const levels = levelsOf(
    cache,
    quiet.map(({ after }) => after),
  );
  const least = Math.min(...levels);
  return { moves: quiet.filter((_, index) => levels[index] === least).map(({ move }) => move), level: least + 1 };
}

/** The moves by which the side to move, which is known to win, gets on. */
export function winningMoves(tables: Tables, position: Position): Move[] {
  return progress(tables, position).moves;
}

/** A move of the side that is known to lose, after which the winner needs longest for an exit or mate. None in mate. */
export function longestDefence(tables: Tables, position: Position): Move[] {
  const [most = NEVER] = levelsOf(tables.cache, [position]);
  let longest: Progress = { moves: [], level: -1 };
  for (const move of legalMoves(position)) {
    const { level } = progress(tables, play(position, move));
    if (level > longest.level) longest = { moves: [move], level };
    if (level >= most) break;
  }
  return longest.moves;
}
