// The moves that leave a slice: captures, and all moves of pawns. A piece that stands has no other move.
import { doubleStepRank } from '../../chess/rules.js';
import { rankOf } from '../../chess/squares.js';
import {
  colorOf,
  EMPTY,
  makePiece,
  opposite,
  PAWN,
  type Piece,
  PROMOTIONS,
  roleOf,
  type Square,
} from '../../chess/types.js';
import { byPlace, MOVERS, Slice, sliceName } from './slice.js';
import { hasSquare, NOWHERE, pair } from './words.js';

/** In place of a man's number. */
const [DEFENDING_KING, NOBODY] = [-1, -2];

/** The slice after an exit. */
export interface Target {
  readonly slice: Slice;
  /** The square of each of its movers, or below 0 the `~number` of the mover from which it takes its square. */
  readonly origins: readonly number[];
}

export interface Exit {
  readonly byAttacker: boolean;
  readonly mover: number;
  readonly victim: number;
  /** Where a pawn goes, and the square that its double step passes; NOWHERE for the others. */
  readonly to: Square;
  readonly passed: Square;
  readonly target: Target;
  /** After each capture en passant in reply. */
  readonly replies: readonly Target[];
}

/** A man after an exit, with its origin as in `Target`. */
interface Placed {
  readonly piece: Piece;
  readonly origin: number;
  readonly wasMover?: boolean;
}

/** Which men move in the slice after an exit: all pieces, or those that did, or only those whose squares vary. */
const READINGS: readonly ((man: Placed) => boolean)[] = [
  ({ piece }) => roleOf(piece) !== PAWN,
  ({ origin, wasMover }) => origin < 0 || wasMover === true,
  ({ origin }) => origin < 0,
];

/** By the first reading that is listed, or else by the last. */
function targetOf({ words, terms }: Slice, [king, ...men]: Placed[], listed: ReadonlySet<string>): Target {
  const order = byPlace(terms.attacker);
  for (let reading = 0; ; reading++) {
    const movers = men.filter(READINGS[reading]).sort((a, b) => order(a.piece, b.piece));
    const standing = men.filter((man) => !movers.includes(man)).map(({ piece, origin }) => ({ piece, square: origin }));
    const next = { ...terms, pieces: movers.map(({ piece }) => piece), standing };
    const isLast = reading === READINGS.length - 1;
    if (!isLast && (movers.length >= MOVERS || !listed.has(sliceName(words.geometry.size, next)))) continue;
    const origins = [NOWHERE, NOWHERE, ...movers.map(({ origin }) => origin)].slice(-2);
    return { slice: new Slice(words, next), origins: [king.origin, ...origins] };
  }
}

export function exitsOf(slice: Slice, listed: ReadonlySet<string>): Exit[] {
  const { men, squares, board, words, terms } = slice;
  const { size } = words.geometry;
  const all = [...men.keys()].filter((man) => men[man] !== EMPTY);
  const originOf = (man: number): number => (man < MOVERS ? ~man : squares[man]);
  const after = (mover: number, gone: number, moved: Placed): Target => {
    const left = all.filter((man) => man !== gone);
    const placed = left.map((man) => (man === mover ? moved : { piece: men[man], origin: originOf(man) }));
    return targetOf(slice, placed, listed);
  };
  const exits: Exit[] = [];
  for (const mover of [DEFENDING_KING, ...all]) {
    const piece = men[mover] ?? EMPTY;
    const color = piece ? colorOf(piece) : opposite(terms.attacker);
    const victims = all.filter((man) => man > 0 && colorOf(men[man]) !== color);
    const add = (victim: number, moved: Placed, to = NOWHERE, passed = NOWHERE, replies: Target[] = []): number => {
      const target = after(mover, victim, moved);
      return exits.push({ byAttacker: color === terms.attacker, mover, victim, to, passed, target, replies });
    };
    if (roleOf(piece) !== PAWN) {
      for (const victim of victims) add(victim, { piece, origin: originOf(victim), wasMover: mover < MOVERS });
      continue;
    }
    const [from, forward] = [squares[mover], color === 'white' ? size.width : -size.width];
    const step = (victim: number, to: Square): void => {
      const roles = to + forward in words.squares ? [roleOf(piece)] : PROMOTIONS;
      for (const role of roles) add(victim, { piece: makePiece(color, role), origin: to }, to);
    };
    for (const to of words.rays[piece][from].flat())
      for (const victim of victims)
        if (victim < MOVERS ? board[to] === EMPTY : squares[victim] === to) step(victim, to);
    const [passed, to] = [from + forward, from + 2 * forward];
    if (board[passed] !== EMPTY) continue;
    step(NOBODY, passed);
    if (rankOf(size, from) !== doubleStepRank(size, color) || board[to] !== EMPTY) continue;
    const takers = victims.filter(
      (man) => roleOf(men[man]) === PAWN && words.rays[men[man]][squares[man]].flat().includes(passed),
    );
    const replies = takers.map((taker) => after(taker, mover, { piece: men[taker], origin: passed }));
    add(NOBODY, { piece, origin: to }, to, passed, replies);
  }
  return exits;
}

/** Gives a half of a word of a target's positions, for the movers as they are placed in the slice before it. */
export type Reader = (half: number) => number;

function squareOf({ squares }: Slice, origin: number): Square {
  return origin < 0 ? squares[~origin] : origin;
}

export function readSet(before: Slice, { slice, origins: [king, first, second] }: Target, set: Int32Array): Reader {
  return (half) => set[slice.at(squareOf(before, king), squareOf(before, first), squareOf(before, second)) + half];
}

export function readLegal(before: Slice, { slice, origins: [king, first, second] }: Target): Reader {
  return (half) => {
    slice.place(squareOf(before, king), squareOf(before, first), squareOf(before, second));
    return slice.legal(true, half);
  };
}

/** Takes from a set the positions in which an exit leads to one that `read` gives. Those must all be legal. */
export function removeWithExit(slice: Slice, set: Int32Array, exit: Exit, read: Reader): void {
  const { mover, victim, to, passed } = exit;
  const { squares, words, men } = slice;
  const { between, only, attacks } = words;
  const near = attacks[men[0]];
  const isPossible = (man: number, square: Square): boolean => {
    if (to !== NOWHERE) return man === victim ? square === to : square !== passed || men[man] === EMPTY;
    // This only saves time.
    return man !== mover || victim < MOVERS || hasSquare(attacks[men[man]], 2 * square, squares[victim]);
  };
  const [kings, firsts, seconds] = slice.ranges.map((range, man) => range.filter((square) => isPossible(man, square)));
  for (const king of kings) {
    for (const first of firsts) {
      for (let index = 0; index < seconds.length; index++) {
        const at = slice.at(king, first, seconds[index]);
        if ((set[at] | set[at + 1]) === 0) continue;
        slice.place(king, first, seconds[index]);
        const square = to === NOWHERE ? squares[victim] : to;
        if (to !== NOWHERE) {
          for (let half = 0; half < 2; half++) set[at + half] &= ~read(half) | only[2 * passed + half];
        } else if (mover === DEFENDING_KING) {
          if ((read(square >> 5) >> square) & 1)
            for (let half = 0; half < 2; half++) set[at + half] &= ~near[2 * square + half];
        } else if ((slice.attacks(mover, square >> 5) >> square) & 1) {
          for (let half = 0; half < 2; half++)
            set[at + half] &= ~read(half) | between[pair(squares[mover], square) + half];
        }
      }
    }
  }
}
