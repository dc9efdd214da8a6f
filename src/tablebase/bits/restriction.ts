// The restricted game, which brings queen endings of six to eight men within reach. One side, the prover, does without
// most moves that would open a new slice, and concedes some of its opponent's. What it reaches there, it reaches in chess.
//
// Against a queen, a winner's second queen stands where it was made: it guards, shields and takes a piece, so its slice
// is no larger than the others. A holder with a queen pushes nothing. Against a queen no stalemate is counted on, nor
// risked, so that the same play beats or holds a rook or a bishop.
//
// Each pawn makes up to six times as many slices. So the first games allow few concessions: once they are used up, a pawn
// of the opponent's that moves must be taken at once, and none may be lost. In those a winner pushes only its best pawn.
import { fileOf, rankOf } from '../../chess/squares.js';
import {
  BISHOP,
  type Board,
  type Color,
  colorOf,
  KING,
  makePiece,
  opposite,
  PAWN,
  type Piece,
  type Position,
  QUEEN,
  ROOK,
  roleOf,
  type Square,
} from '../../chess/types.js';
import { ABSENT, type Exit, menIn, newPieceOf } from '../exits.js';
import { isAttacking, type Man, placeSlice, type Slice, wordOf } from '../slice.js';
import { MIRROR_FILES, transformSquare } from '../symmetry.js';

/**
 * What becomes of an exit: its slice is solved, with the new piece as a mover or standing; the prover has to reply by
 * taking the opponent's newest piece or the pawn that moved; the prover fails by it; or another exit already says all that it would.
 */
export type Treatment = 'solved' | 'standing' | 'reply' | 'failure' | 'redundant';

/** The slices of a game with a piece on each side, and those with one piece or none. */
export interface SliceCounts {
  readonly large: number;
  readonly small: number;
}

/** In ranks, what a passed pawn is worth against a queen by its distance from the edge. A rook's pawn seldom wins. */
const FILE_WORTHS = [0, 2.5, 3.6, 3.3];
/** Of the pawns on their own files. Captures by pawns and a queen on either side make the rest. */
const SMALL_SLICES_A_PLACEMENT = 4;

function convolve(a: readonly number[], b: readonly number[]): number[] {
  const sums = Array<number>(a.length + b.length - 1).fill(0);
  for (const [i, x] of a.entries()) for (const [j, y] of b.entries()) sums[i + j] += x * y;
  return sums;
}

function isPiece(piece: Piece): boolean {
  return roleOf(piece) !== PAWN && roleOf(piece) !== KING;
}

/** Whether the prover's opponent has a queen in a slice. */
export function facesQueen({ movers }: Slice, wins: boolean): boolean {
  return movers.some((piece) => roleOf(piece) === QUEEN && isAttacking(piece) !== wins);
}

/** Whether concessions are limited in a slice. Others are small, or few, and are shared by all limits. */
export function countsConcessions({ movers, pawns }: Slice): boolean {
  return movers.filter(isPiece).length > 1 && pawns.filter(({ piece }) => roleOf(piece) === PAWN).length > 1;
}

/** The position with a queen for each rook and bishop of a side; itself if there is none. */
export function withQueenFor<Placed extends Board>(position: Placed, side: Color): Placed {
  const isLesser = (man: Piece): boolean => (roleOf(man) === ROOK || roleOf(man) === BISHOP) && colorOf(man) === side;
  if (!position.board.some(isLesser)) return position;
  return { ...position, board: position.board.map((man) => (isLesser(man) ? makePiece(side, QUEEN) : man)) };
}

/**
 * The number of a side's best passed pawn among the men, if it has one. A slice that is its own mirror image is read
 * in both images, which must agree, so there the pawn's image is a runner too.
 */
function runnersOf(slice: Slice, attacking: boolean): number[] {
  const height = ({ square }: Man): number => (attacking ? 1 : -1) * rankOf(slice, square);
  const fromEdge = ({ square }: Man): number =>
    Math.min(fileOf(slice, square), slice.width - 1 - fileOf(slice, square), FILE_WORTHS.length - 1);
  const byFile = facesQueen(slice, attacking);
  const worth = (pawn: Man): number => height(pawn) + (byFile ? FILE_WORTHS[fromEdge(pawn)] : 0);
  const pawns = slice.pawns.filter(({ piece }) => roleOf(piece) === PAWN);
  const stops = (other: Man, pawn: Man): boolean =>
    isAttacking(other.piece) !== attacking &&
    height(other) > height(pawn) &&
    Math.abs(fileOf(slice, other.square) - fileOf(slice, pawn.square)) <= 1;
  const [runner] = pawns
    .filter((pawn) => isAttacking(pawn.piece) === attacking && !pawns.some((other) => stops(other, pawn)))
    .sort((a, b) => worth(b) - worth(a));
  if (!runner) return [];
  const { symmetric } = placeSlice(slice, slice.movers, slice.pawns);
  const image = symmetric ? transformSquare(slice, MIRROR_FILES, runner.square) : runner.square;
  return pawns
    .filter(({ square }) => square === runner.square || square === image)
    .map((pawn) => slice.movers.length + slice.pawns.indexOf(pawn));
}

/** The rules of one slice. The prover is the attacker if it is to win. */
export class Restriction {
  private readonly men: readonly Piece[];
  private readonly ownPieces: number;
  /** The number of the opponent's piece, or of its newer one; ABSENT if it has none. */
  private readonly enemyPiece: number;
  private readonly facesQueen: boolean;
  private readonly runners: readonly number[];

  constructor(
    private readonly slice: Slice,
    private readonly wins: boolean,
    private readonly concessions = Number.POSITIVE_INFINITY,
  ) {
    this.men = menIn(slice);
    this.ownPieces = this.men.filter((man) => isPiece(man) && isAttacking(man) === wins).length;
    this.enemyPiece = this.men.findLastIndex((man) => isPiece(man) && isAttacking(man) !== wins);
    this.facesQueen = facesQueen(slice, wins);
    this.runners = runnersOf(slice, wins);
  }

  /**
   * Where only a reply is looked at, after a move of the pawn on `moved` or of none. Since it takes a new piece, it is the
   * same whatever the pawn became.
   */
  isReply({ byAttacker, victim }: Exit, moved: Square | undefined): boolean {
    const { movers, pawns } = this.slice;
    const takesMoved = moved !== undefined && pawns[victim - movers.length]?.square === moved;
    return byAttacker === this.wins && victim !== ABSENT && (victim === this.enemyPiece || takesMoved);
  }

  treatmentOf(exit: Exit): Treatment {
    const piece = newPieceOf(this.slice, exit);
    if (piece && roleOf(piece) !== QUEEN) return 'redundant';
    return exit.byAttacker === this.wins ? this.ofProver(exit, piece) : this.ofOpponent(exit, piece);
  }

  /** Whether one of the prover's pawns may go for a second queen. */
  private mayRun(man: number): boolean {
    const isAllowed = this.concessions === Number.POSITIVE_INFINITY || this.runners.includes(man);
    return isAllowed && this.wins && this.ownPieces === 1 && this.facesQueen;
  }

  private ofProver({ mover, victim }: Exit, piece: Piece | undefined): Treatment {
    const { ownPieces, runners } = this;
    if (victim !== ABSENT) return ownPieces > 1 && this.men[mover] === PAWN ? 'failure' : 'solved';
    if (ownPieces === 0) return runners.length === 0 || runners.includes(mover) ? 'solved' : 'failure';
    if (!this.mayRun(mover)) return 'failure';
    return piece ? 'standing' : 'solved';
  }

  private ofOpponent({ victim }: Exit, piece: Piece | undefined): Treatment {
    if (piece) return victim === ABSENT ? 'reply' : 'failure';
    const hasPiece = this.enemyPiece !== ABSENT;
    if (this.takesPiece(victim)) return hasPiece ? 'reply' : 'solved';
    return this.concessions === 0 || (hasPiece && victim !== ABSENT && this.isVital(victim)) ? 'reply' : 'solved';
  }

  private takesPiece(victim: number): boolean {
    return victim !== ABSENT && isPiece(this.men[victim]);
  }

  /** Whether the prover may reply to an exit by taking the pawn that made it. That would not make up for a queen. */
  exposesPawn({ to, victim }: Exit): boolean {
    return to !== ABSENT && !this.takesPiece(victim);
  }

  /** Whether a winner must keep one of its pawns: against a queen its last, and otherwise one that blocks. */
  private isVital(man: number): boolean {
    const { slice, men } = this;
    if (!this.wins) return false;
    if (this.facesQueen) return men.filter((piece) => piece === PAWN).length === 1;
    const ahead = slice.pawns[man - slice.movers.length].square + slice.width;
    return slice.pawns.some(({ piece, square }) => square === ahead && !isAttacking(piece));
  }

  /** About how many slices the game has: with the pieces of this one, and after they are gone. */
  countSlices(): SliceCounts {
    const { slice, wins } = this;
    const first = slice.movers.length;
    /** By the concessions made. */
    let placements = [1];
    let small = SMALL_SLICES_A_PLACEMENT;
    for (const [index, pawn] of slice.pawns.entries()) {
      const forward = isAttacking(pawn.piece) ? 1 : -1;
      const steps = forward > 0 ? slice.height - 1 - rankOf(slice, pawn.square) : rankOf(slice, pawn.square);
      const blocker = slice.pawns.findIndex(({ square }) => square === pawn.square + forward * slice.width);
      const isHeld = blocker >= 0 && slice.pawns[blocker].piece === PAWN && this.isVital(first + blocker);
      let places: number[];
      // Once a pawn that is held is gone, its blocker runs.
      if (isHeld) places = [2 + (this.facesQueen ? slice.height - 1 - steps : 0)];
      else if (isAttacking(pawn.piece) !== wins) places = [2, ...Array(steps - 1).fill(1)];
      else if (this.mayRun(first + index)) places = [steps + 1, 1];
      else places = this.isVital(first + index) ? [1] : [1, 1];
      placements = convolve(placements, places);
      small *= steps + 1;
    }
    const allowed = countsConcessions(slice) ? placements.slice(0, this.concessions + 1) : placements;
    return { large: allowed.reduce((sum, count) => sum + count), small };
  }
}

/** Undefined unless the prover has a queen against one piece. Listing the slices would take far longer. */
export function countRestrictedSlices(
  position: Position,
  prover: Color,
  wins: boolean,
  concessions?: number,
): SliceCounts | undefined {
  const { slice } = wordOf(withQueenFor(position, opposite(prover)), wins ? prover : opposite(prover));
  const [own, other] = [wins, !wins].map((side) =>
    slice.movers.filter((man) => isPiece(man) && isAttacking(man) === side),
  );
  const suits = own.length === 1 && roleOf(own[0]) === QUEEN && other.length === 1;
  return suits ? new Restriction(slice, wins, concessions).countSlices() : undefined;
}
