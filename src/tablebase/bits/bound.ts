// Bounds on a slice that do without some promotions, whose tables cost far more than the slice itself.
//
// After a promotion that is left unsolved, only the captures in reply are looked at. What they do not decide counts
// against the attacker in a lower bound, whose wins are therefore proved, and for it in an upper bound, whose other
// positions are proved not to be won.
import { PAWN, type Piece, QUEEN, roleOf } from '../../chess/types.js';
import { isAttacking, type Slice } from '../slice.js';
import { countsConcessions, facesQueen } from './restriction.js';

/** Which of a side's promotions are solved. */
type Promotions = 'none' | 'queen' | 'all';

/** How far a slice is solved. */
export interface Bound {
  readonly kind: 'lower' | 'upper' | 'exact';
  readonly attacker: Promotions;
  readonly defender: Promotions;
  /** Set for the game of restriction.ts, which has its own rules for promotions. */
  readonly isRestricted?: boolean;
  /** There, how often the opponent may still move a pawn or take one while two pieces are left. Unset for no limit. */
  readonly concessions?: number;
}

/** Every promotion is solved. */
export const EXACT: Bound = { kind: 'exact', attacker: 'all', defender: 'all' };
/** With fewer men, all promotions together take a fraction of a second. */
const LEAST_MEN = 5;

/** In the order in which they are tried. Each is at least as tight as the earlier ones of its kind. */
export const BOUNDS: readonly Bound[] = [
  { kind: 'upper', attacker: 'none', defender: 'none' },
  { kind: 'lower', attacker: 'queen', defender: 'none' },
  { kind: 'upper', attacker: 'none', defender: 'queen' },
  { kind: 'lower', attacker: 'queen', defender: 'all' },
  { kind: 'upper', attacker: 'all', defender: 'queen' },
  EXACT,
];

/** The bound that can show that the attacker wins, or that it does not, by the restricted game. */
export function restrictedBound(wins: boolean, concessions?: number): Bound {
  return { kind: wins ? 'lower' : 'upper', attacker: 'none', defender: 'none', isRestricted: true, concessions };
}

/** Whether what a bound shows of a slice holds with a rook or a bishop for the queen of the prover's opponent. */
export function coversLesserPieces(slice: Slice, { kind, isRestricted }: Bound): boolean {
  return isRestricted === true && facesQueen(slice, kind === 'lower');
}

/** The same bound in its one form for a slice: a side without pawns has no promotion left unsolved. */
export function boundFor(slice: Slice, bound: Bound): Bound {
  const { movers, pawns } = slice;
  if (bound.concessions !== undefined && !countsConcessions(slice))
    return boundFor(slice, { ...bound, concessions: undefined });
  if (coversLesserPieces(slice, bound)) return bound;
  if (1 + movers.length + pawns.length < LEAST_MEN) return EXACT;
  if (bound.isRestricted) return bound;
  const hasPawn = (attacking: boolean): boolean =>
    pawns.some(({ piece }) => roleOf(piece) === PAWN && isAttacking(piece) === attacking);
  const attacker = hasPawn(true) ? bound.attacker : 'all';
  const defender = hasPawn(false) ? bound.defender : 'all';
  return attacker === 'all' && defender === 'all' ? EXACT : { kind: bound.kind, attacker, defender };
}

/** Whether a bound solves the promotion to a piece. */
export function solvesPromotion(bound: Bound, piece: Piece): boolean {
  const promotions = isAttacking(piece) ? bound.attacker : bound.defender;
  return promotions === 'all' || (promotions === 'queen' && roleOf(piece) === QUEEN);
}
