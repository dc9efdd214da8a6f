// The moves that leave a slice, and the slices that they lead to: captures, and every move of a pawn.
import { doubleStepRank } from '../chess/rules.js';
import { fileOf, rankOf, squareAt } from '../chess/squares.js';
import { BLACK_BIT, PAWN, type Piece, PROMOTIONS, roleOf, type Square } from '../chess/types.js';
import { byRank, isAttacking, type Man, type Placed, placeSlice, type Slice } from './slice.js';
import type { Mover } from './store.js';

/** Men are numbered as in kernels/tablebase/shape.ts: the movers, then the pawns. */
const DEFENDING_KING = -1;
/** No man, or no square. */
export const ABSENT = -1;

/** A slice that an exit leads to. */
export interface Destination extends Placed {
  /** For each of its movers, the man on whose square it stands. One past the last man is the pawn's new square. */
  readonly origins: readonly number[];
}

/** A conversion: a capture or a pawn's move, for all the positions of a slice that allow it. */
export interface Exit {
  readonly byAttacker: boolean;
  readonly mover: number;
  readonly victim: number;
  /** Where a pawn goes, and the square that its double step passes. */
  readonly to: Square;
  readonly passed: Square;
  /** Its own destination, then one for each pawn that stands ready to take en passant. */
  readonly destinations: readonly Destination[];
}

interface MovingMan {
  readonly piece: Piece;
  readonly origin: number;
}

/** The men of a slice as a move changes them. */
interface Men {
  readonly movers: readonly MovingMan[];
  readonly pawns: readonly Man[];
}

function destination(slice: Slice, { movers, pawns }: Men): Destination {
  const sorted = movers.toSorted(byRank);
  const pieces = sorted.map(({ piece }) => piece);
  const { slice: next, mirrored, symmetric } = placeSlice(slice, pieces, pawns);
  return { slice: next, mirrored, symmetric, origins: sorted.map(({ origin }) => origin) };
}

/** The men of a slice, by their numbers. */
export function menIn({ movers, pawns }: Slice): Piece[] {
  return [...movers, ...pawns.map(({ piece }) => piece)];
}

/** A piece among the pawns becomes a mover, unless `keepsStanding` and all movers are left. */
function without(slice: Slice, gone: readonly number[], keepsStanding: boolean): Men {
  const first = slice.movers.length;
  const stays = keepsStanding && gone.every((man) => man === ABSENT || man >= first);
  const left = menIn(slice)
    .map((piece, origin) => ({ piece, origin }))
    .filter(({ origin }) => !gone.includes(origin));
  const stands = ({ piece, origin }: MovingMan): boolean => origin >= first && (stays || roleOf(piece) === PAWN);
  return {
    movers: left.filter((man) => !stands(man)),
    pawns: left.filter(stands).map(({ origin }) => slice.pawns[origin - first]),
  };
}

function addCaptures(slice: Slice, men: readonly Piece[], keepsStanding: boolean, exits: Exit[]): void {
  for (let victim = 1; victim < men.length; victim++) {
    const byAttacker = !isAttacking(men[victim]);
    const { movers, pawns } = without(slice, [victim], keepsStanding);
    const takers = movers.filter(({ piece }) => isAttacking(piece) === byAttacker).map(({ origin }) => origin);
    for (const mover of byAttacker ? takers : [DEFENDING_KING, ...takers]) {
      const moved = movers.map((man) => (man.origin === mover ? { piece: man.piece, origin: victim } : man));
      const destinations = [destination(slice, { movers: moved, pawns })];
      exits.push({ byAttacker, mover, victim, to: ABSENT, passed: ABSENT, destinations });
    }
  }
}

function addPawnMoves(slice: Slice, men: readonly Piece[], mover: number, keepsStanding: boolean, exits: Exit[]): void {
  const { piece, square } = slice.pawns[mover - slice.movers.length];
  const byAttacker = isAttacking(piece);
  const forward = byAttacker ? 1 : -1;
  const [file, rank] = [fileOf(slice, square), rankOf(slice, square)];
  const pawnOn = (at: Square | undefined): number => {
    const index = slice.pawns.findIndex((pawn) => pawn.square === at);
    return index < 0 ? ABSENT : slice.movers.length + index;
  };
  const isEnemy = (man: number): boolean => man > 0 && isAttacking(men[man]) !== byAttacker;
  const withPawn = (gone: number[], pawn: Man): Destination => {
    const { movers, pawns } = without(slice, gone, keepsStanding);
    return destination(slice, { movers, pawns: [...pawns, pawn] });
  };
  const step = (to: Square, victim: number): void => {
    const add = (next: Destination): number =>
      exits.push({ byAttacker, mover, victim, to, passed: ABSENT, destinations: [next] });
    if (rank + forward !== (byAttacker ? slice.height - 1 : 0)) add(withPawn([mover, victim], { piece, square: to }));
    else {
      const { movers, pawns } = without(slice, [mover, victim], keepsStanding);
      for (const role of PROMOTIONS) {
        add(
          destination(slice, { movers: [...movers, { piece: role | (piece & BLACK_BIT), origin: men.length }], pawns }),
        );
      }
    }
  };

  for (const sideways of [-1, 1]) {
    const to = squareAt(slice, file + sideways, rank + forward);
    if (to === undefined) continue;
    const victims = pawnOn(to) === ABSENT ? [...slice.movers.keys()] : [pawnOn(to)];
    for (const victim of victims.filter(isEnemy)) step(to, victim);
  }
  const passed = square + forward * slice.width;
  if (pawnOn(passed) !== ABSENT) return;
  step(passed, ABSENT);
  const to = passed + forward * slice.width;
  if (rank !== doubleStepRank(slice, byAttacker ? 'white' : 'black') || pawnOn(to) !== ABSENT) return;
  const takers = [-1, 1]
    .map((sideways) => pawnOn(squareAt(slice, file + sideways, rank + 2 * forward)))
    .filter(isEnemy);
  const replies = takers.map((taker) => withPawn([mover, taker], { piece: men[taker], square: passed }));
  const destinations = [withPawn([mover], { piece, square: to }), ...replies];
  exits.push({ byAttacker, mover, victim: ABSENT, to, passed, destinations });
}

/** Every exit of a slice. With `keepsStanding`, a piece that stands among the pawns takes only a mover. */
export function exitsOf(slice: Slice, keepsStanding = false): Exit[] {
  const men = menIn(slice);
  const exits: Exit[] = [];
  addCaptures(slice, men, keepsStanding, exits);
  for (let pawn = slice.movers.length; pawn < men.length; pawn++)
    if (roleOf(men[pawn]) === PAWN) addPawnMoves(slice, men, pawn, keepsStanding, exits);
  return exits;
}

/** Who is to move in one of an exit's destinations. After a reply en passant, that is again the side that made the exit. */
export function moverAfter({ byAttacker }: Exit, destination: number): Mover {
  return byAttacker === (destination === 0) ? 'defender' : 'attacker';
}

/** What a pawn becomes by an exit; undefined if it is no promotion. */
export function newPieceOf(slice: Slice, { destinations: [{ slice: next, origins }] }: Exit): Piece | undefined {
  return next.movers[origins.indexOf(slice.movers.length + slice.pawns.length)];
}

/** Only the positions just after such a promotion: a slice of the same size, in which the new piece stands still. */
export function justPromoted(slice: Slice, { mover, to }: Exit, piece: Piece): Destination {
  const { movers, pawns } = without(slice, [mover], true);
  return destination(slice, { movers, pawns: [...pawns, { piece, square: to }] });
}
