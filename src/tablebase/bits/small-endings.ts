// Leaves the endings of up to four men to a certificate's checker, which solves them exactly. It needs no table: a sound
// strategy comes only to positions in which its goal is reached.
import { type Color, PAWN, roleOf } from '../../chess/types.js';
import { attackerOf, type Goal, type Row, type SetStrategy, type Squares } from '../../king-sets/strategy.js';
import { withAttackingKing } from '../numbering.js';
import { hasBareKing, wordOf } from '../slice.js';
import { EXACT } from './bound.js';
import { nodeOf } from './graph.js';
import { SliceList } from './slice-list.js';

/** Beside the kings. */
const MOST_MEN = 2;
/** A short strategy is checked sooner than its slices are solved. */
const ROWS_BEFORE_LISTING = 4000;

export class SmallEndings implements SetStrategy {
  private readonly attacker: Color;
  private readonly slices: SliceList;
  private rows = 0;

  constructor(
    side: Color,
    goal: Goal,
    private readonly rowsBeforeListing = ROWS_BEFORE_LISTING,
  ) {
    this.attacker = attackerOf(side, goal);
    this.slices = new SliceList(side, this.attacker);
  }

  list({ frame }: Row, squares: Squares): Squares {
    const { men, board } = frame;
    // Where only pawns are left, few rows rest on many slices.
    if (men.length > MOST_MEN || men.every((square) => roleOf(board[square]) === PAWN)) return 0n;
    if (this.rows++ < this.rowsBeforeListing) return 0n;
    const { slice, symmetry } = wordOf(withAttackingKing(frame, this.attacker), this.attacker);
    const node = nodeOf(slice, EXACT);
    if (hasBareKing(slice) || !this.slices.admits(node)) return 0n;
    this.slices.add(node, symmetry);
    return squares;
  }

  takeSlices(): string[] {
    return this.slices.take();
  }

  layers(): [] {
    return [];
  }

  choices(): [] {
    return [];
  }
}
