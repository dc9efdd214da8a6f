// What each pass takes for granted. Only the last pass, which takes nothing, gives a proof.
import { KING, QUEEN } from '../../chess/types.js';
import { addWonRaces, fastestBlack, openRaces } from './races.js';
import type { Cells } from './sets.js';
import { type Shape, type Turn, WHITE } from './slices.js';
import type { Workspace } from './workspace.js';

export interface Pass {
  /**
   * When a queen reaches White's goal: once it is `safe` (it cannot be taken, and no black pawn is about to promote),
   * once it is `ahead` (as safe, but two or more black pawns need only be short of their last step), or `always` as
   * soon as it cannot be taken. Left out, it has to be played to the end.
   */
  readonly queen?: 'safe' | 'ahead' | 'always';
  /** A pawn that wins its race by the rule of the square reaches the goal. */
  readonly races?: boolean;
  /** So does a lead of this many pawns. */
  readonly lead?: number;
}

/** A black pawn this many moves from promotion, or fewer, makes a queen unsafe. */
const DANGER_MOVES = 2;

export function queenDecides(space: Workspace, { queen }: Pass, shape: Shape): boolean {
  if (queen === undefined || queen === 'always') return queen === 'always';
  // A lone pawn can draw against a queen by stalemate, which a second pawn usually spoils.
  const lenient = queen === 'ahead' && shape.black.squares.length > 1;
  return fastestBlack(space, shape) > (lenient ? DANGER_MOVES - 1 : DANGER_MOVES);
}

/** The cells of a slice that a pass takes as won. They may include illegal ones. */
export function assumedCells(space: Workspace, pass: Pass, shape: Shape, turn: Turn): Cells {
  if (shape.rover === QUEEN) {
    const decided = turn === WHITE && !shape.black.attacks(shape.king) && queenDecides(space, pass, shape);
    return decided ? space.all : space.none;
  }
  if (!pass.races || shape.rover !== KING) return space.none;
  const cells = space.emptyScratch();
  const ahead = pass.lead !== undefined && shape.white.squares.length - shape.black.squares.length >= pass.lead;
  if (ahead && turn === WHITE && fastestBlack(space, shape) > 1) return openRaces(space, cells, shape, turn);
  addWonRaces(space, cells, shape, turn, DANGER_MOVES + 1);
  return cells;
}
