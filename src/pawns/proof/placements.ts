// Placements of one side's pawns. Each is made once and remembers its neighbours, so a pawn move costs one lookup.
import type { Square } from '../../chess/types.js';
import type { PawnMask } from './sets.js';
import type { Workspace } from './workspace.js';

const PAWN = 1;
const ATTACKED = 2;
const WATCHED = 4;
const BLOCKED = 8;
const OVERHEAD_BYTES = 700;

export class Placement {
  readonly mask: PawnMask;
  readonly attacked: readonly Square[];
  private readonly marks: Uint8Array;
  private readonly neighbours = new Map<number, Placement>();

  /** `squares` ascend. */
  constructor(
    private readonly family: Placements,
    readonly id: number,
    readonly squares: readonly Square[],
  ) {
    const { space, forward } = family;
    const marks = new Uint8Array(space.stride * space.height);
    const attacked: Square[] = [];
    for (const square of squares) {
      marks[square] |= PAWN;
      for (const sideways of [-1, 0, 1]) {
        const file = space.fileOf(square) + sideways;
        if (file < 0 || file >= space.width) continue;
        const first = square + forward + sideways;
        for (let ahead = first; ahead >= 0 && ahead < marks.length; ahead += forward) {
          marks[ahead] |= sideways === 0 ? WATCHED | BLOCKED : WATCHED;
          if (sideways === 0 || ahead !== first) continue;
          marks[ahead] |= ATTACKED;
          attacked.push(ahead);
        }
      }
    }
    this.marks = marks;
    this.attacked = attacked;
    this.mask = space.store.createPawnMask(squares, attacked);
    space.otherBytes += OVERHEAD_BYTES + marks.length;
  }

  has(square: Square): boolean {
    return (this.marks[square] & PAWN) !== 0;
  }

  attacks(square: Square): boolean {
    return (this.marks[square] & ATTACKED) !== 0;
  }

  /** Whether an enemy pawn on `square` still has one of these pawns to get past. */
  watches(square: Square): boolean {
    return (this.marks[square] & WATCHED) !== 0;
  }

  /** Whether an enemy pawn on `square` has one of these pawns before it on its own file. */
  blocks(square: Square): boolean {
    return (this.marks[square] & BLOCKED) !== 0;
  }

  without(square: Square): Placement {
    return this.moved(square, square);
  }

  /** The placement after a pawn's move; a move to its own square takes the pawn away. */
  moved(from: Square, to: Square): Placement {
    const key = from * this.marks.length + to;
    let next = this.neighbours.get(key);
    if (!next) {
      const others = this.squares.filter((square) => square !== from);
      next = this.family.of(from === to ? others : [...others, to].sort((a, b) => a - b));
      this.neighbours.set(key, next);
    }
    return next;
  }
}

/** All the placements of one side that have come up. */
export class Placements {
  private readonly known = new Map<string, Placement>();

  constructor(
    readonly space: Workspace,
    readonly forward: number,
  ) {}

  of(ascending: readonly Square[]): Placement {
    const key = String.fromCharCode(...ascending);
    let placement = this.known.get(key);
    if (!placement) {
      placement = new Placement(this, this.known.size, ascending);
      this.known.set(key, placement);
    }
    return placement;
  }
}
