// The restricted game, which brings queen endings of six to eight men within reach. One side, the prover, does without
// most moves that would open a new slice, and concedes some of its opponent's. What it reaches there, it reaches in chess.
//
// Against a queen, a winner pushes only its foremost passed pawn, and the second queen stands where it was made: it
// guards, shields and takes a piece, so its slice is no larger than the others. A holder with a queen pushes nothing.
// Against a queen no stalemate is counted on, nor risked, so that the same play beats or holds a rook or a bishop.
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
} from '../../chess/types.js';
import { ABSENT, type Exit, menIn, newPieceOf } from '../exits.js';
import { isAttacking, type Man, placeSlice, type Slice, wordOf } from '../slice.js';
import { MIRROR_FILES, transformSquare } from '../symmetry.js';

/**
 * What becomes of an exit: its slice is solved, with the new piece as a mover or standing; the prover has to reply by
 * taking the opponent's newest piece; the prover fails by it; or another exit already says all that it would.
 */
export type Treatment = 'solved' | 'standing' | 'reply' | 'failure' | 'redundant';

function isPiece(piece: Piece): boolean {
  return roleOf(piece) !== PAWN && roleOf(piece) !== KING;
}

/** Whether the prover's opponent has a queen in a slice. */
export function facesQueen({ movers }: Slice, wins: boolean): boolean {
  return movers.some((piece) => roleOf(piece) === QUEEN && isAttacking(piece) !== wins);
}

/** The position with a queen for each rook and bishop of a side; itself if there is none. */
export function withQueenFor<Placed extends Board>(position: Placed, side: Color): Placed {
  const isLesser = (man: Piece): boolean => (roleOf(man) === ROOK || roleOf(man) === BISHOP) && colorOf(man) === side;
  if (!position.board.some(isLesser)) return position;
  return { ...position, board: position.board.map((man) => (isLesser(man) ? makePiece(side, QUEEN) : man)) };
}

/**
 * The number of a side's foremost passed pawn among the men, if it has one. A slice that is its own mirror image is read
 * in both images, which must agree, so there the pawn's image is a runner too.
 */
function runnersOf(slice: Slice, attacking: boolean): number[] {
  const height = ({ square }: Man): number => (attacking ? 1 : -1) * rankOf(slice, square);
  const pawns = slice.pawns.filter(({ piece }) => roleOf(piece) === PAWN);
  const stops = (other: Man, pawn: Man): boolean =>
    isAttacking(other.piece) !== attacking &&
    height(other) > height(pawn) &&
    Math.abs(fileOf(slice, other.square) - fileOf(slice, pawn.square)) <= 1;
  const [runner] = pawns
    .filter((pawn) => isAttacking(pawn.piece) === attacking && !pawns.some((other) => stops(other, pawn)))
    .sort((a, b) => height(b) - height(a));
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
  ) {
    this.men = menIn(slice);
    this.ownPieces = this.men.filter((man) => isPiece(man) && isAttacking(man) === wins).length;
    this.enemyPiece = this.men.findLastIndex((man) => isPiece(man) && isAttacking(man) !== wins);
    this.facesQueen = facesQueen(slice, wins);
    this.runners = runnersOf(slice, wins);
  }

  /** Where only a reply is looked at. Since it takes the new piece, it is the same whatever the pawn became. */
  isReply({ byAttacker, victim }: Exit): boolean {
    return byAttacker === this.wins && victim === this.enemyPiece;
  }

  treatmentOf(exit: Exit): Treatment {
    const piece = newPieceOf(this.slice, exit);
    if (piece && roleOf(piece) !== QUEEN) return 'redundant';
    return exit.byAttacker === this.wins ? this.ofProver(exit, piece) : this.ofOpponent(exit, piece);
  }

  private ofProver({ mover, victim }: Exit, piece: Piece | undefined): Treatment {
    const { ownPieces, runners } = this;
    if (victim !== ABSENT) return piece && ownPieces > 1 ? 'failure' : 'solved';
    if (ownPieces === 0) return runners.length === 0 || runners.includes(mover) ? 'solved' : 'failure';
    const needsSecondQueen = this.wins && ownPieces === 1 && this.facesQueen;
    if (!needsSecondQueen || !runners.includes(mover)) return 'failure';
    return piece ? 'standing' : 'solved';
  }

  private ofOpponent({ victim }: Exit, piece: Piece | undefined): Treatment {
    if (piece) return victim === ABSENT ? 'reply' : 'failure';
    if (victim === ABSENT || this.enemyPiece === ABSENT) return 'solved';
    return isPiece(this.men[victim]) || this.isVital(victim) ? 'reply' : 'solved';
  }

  /** Whether a winner must keep one of its pawns: against a queen its only runner or its last, and otherwise one that blocks. */
  private isVital(man: number): boolean {
    const { slice, men, runners } = this;
    if (!this.wins) return false;
    if (this.facesQueen)
      return (runners.length === 1 && man === runners[0]) || men.filter((piece) => piece === PAWN).length === 1;
    const ahead = slice.pawns[man - slice.movers.length].square + slice.width;
    return slice.pawns.some(({ piece, square }) => square === ahead && !isAttacking(piece));
  }

  /** About how many placements of the pawns the game has, with these pieces. */
  countPlacements(): number {
    const { slice, wins } = this;
    const first = slice.movers.length;
    const placesOf = (pawn: Man, index: number): number => {
      const forward = isAttacking(pawn.piece) ? 1 : -1;
      const steps = forward > 0 ? slice.height - 1 - rankOf(slice, pawn.square) : rankOf(slice, pawn.square);
      if (isAttacking(pawn.piece) === wins) {
        if (wins && this.facesQueen && this.runners.includes(first + index)) return steps + 1;
        return this.isVital(first + index) ? 1 : 2;
      }
      const blocker = slice.pawns.findIndex(({ square }) => square === pawn.square + forward * slice.width);
      const isHeld = blocker >= 0 && slice.pawns[blocker].piece === PAWN && this.isVital(first + blocker);
      // Once it is gone, its blocker runs.
      return isHeld ? 2 + (this.facesQueen ? slice.height - 1 - steps : 0) : steps + 1;
    };
    return slice.pawns.reduce((count, pawn, index) => count * placesOf(pawn, index), 1);
  }
}

/**
 * About how many slices with a piece on each side the game has, which is most of its cost. Undefined unless the prover
 * has a queen against one piece. Listing them would take far longer.
 */
export function countRestrictedSlices(position: Position, prover: Color, wins: boolean): number | undefined {
  const { slice } = wordOf(withQueenFor(position, opposite(prover)), wins ? prover : opposite(prover));
  const [own, other] = [wins, !wins].map((side) =>
    slice.movers.filter((man) => isPiece(man) && isAttacking(man) === side),
  );
  const suits = own.length === 1 && roleOf(own[0]) === QUEEN && other.length === 1;
  return suits ? new Restriction(slice, wins).countPlacements() : undefined;
}
