// The moves within a slice, and the least fixed point over them: a position is lost if every move leads to a won one,
// and won if some move leads to a lost one. A move onto another man leads to a word that is empty in every set.
import { colorOf, EMPTY, type Square } from '../../chess/types.js';
import type { Slice } from './slice.js';
import { NOWHERE, pair } from './words.js';

/** The numbers of one side's pieces that move. */
function moversOf({ men, terms }: Slice, byAttacker: boolean): number[] {
  return [1, 2].filter((man) => men[man] !== EMPTY && (colorOf(men[man]) === terms.attacker) === byAttacker);
}

function lowestSquare(bits: number, half: number): Square {
  return 32 * half + 31 - Math.clz32(bits & -bits);
}

export class Retrograde {
  /** The word that `findStuck` has found. */
  private low = 0;
  private high = 0;
  private readonly attackers: number[];
  private readonly defenders: number[];
  /** The defender's moves stay within a group of words, so a group needs another look only after a new win in it. */
  private readonly groupShift: number;
  private readonly newWins: Int32Array;
  /** By the attacking king's square: where it may have come from, in each image that has it in its range. */
  private readonly kingSteps: { readonly king: Square; readonly symmetry: number }[][];

  /** `open` has legal positions with the defender to move, and `unwon` with the attacker. It takes from both. */
  constructor(
    private readonly slice: Slice,
    private readonly open: Int32Array,
    private readonly unwon: Int32Array,
  ) {
    const { words, men, ranges, symmetries, length } = slice;
    this.attackers = moversOf(slice, true);
    this.defenders = moversOf(slice, false);
    this.groupShift = 1 + words.squareBits * this.defenders.length;
    this.newWins = new Int32Array(length >> this.groupShift);
    this.kingSteps = words.rays[men[0]].map((rays) => {
      const steps = [];
      for (const [symmetry, images] of symmetries.entries())
        for (const [to] of rays) if (ranges[0].includes(images[to])) steps.push({ king: images[to], symmetry });
      return steps;
    });
  }

  /** Finds the open positions of the placed word from which no move of the king or of `movers` leads to an unwon one. */
  private findStuck(at: number, movers: readonly number[]): boolean {
    const { slice, open, unwon } = this;
    const { words, squares, strides } = slice;
    const { between } = words;
    let low = open[at] & ~words.kingSteps(unwon[at], unwon[at + 1], 0);
    let high = open[at + 1] & ~words.kingSteps(unwon[at], unwon[at + 1], 1);
    for (let index = 0; index < movers.length; index++) {
      const man = movers[index];
      const from = squares[man];
      const stride = strides[man];
      for (let half = 0; half < 2 && (low | high) !== 0; half++) {
        for (let bits = slice.attacks(man, half); bits !== 0 && (low | high) !== 0; bits &= bits - 1) {
          const to = lowestSquare(bits, half);
          const after = at + stride * (to - from);
          // The defending king may stand in the way.
          low &= ~unwon[after] | between[pair(from, to)];
          high &= ~unwon[after + 1] | between[pair(from, to) + 1];
        }
      }
    }
    this.low = low;
    this.high = high;
    return (low | high) !== 0;
  }

  /** While both sets are whole: where the defender is not in check, and cannot move its king nor, `withPieces`, a piece. */
  findConfined(withPieces: boolean): Int32Array {
    const { slice, unwon } = this;
    const movers = withPieces ? this.defenders : [];
    const confined = new Int32Array(slice.length);
    slice.forEach((at) => {
      if (!this.findStuck(at, movers)) return;
      confined[at] = this.low & unwon[at];
      confined[at + 1] = this.high & unwon[at + 1];
    });
    return confined;
  }

  private win(at: number, low: number, high: number): void {
    const { unwon } = this;
    const wonLow = unwon[at] & low;
    const wonHigh = unwon[at + 1] & high;
    unwon[at] ^= wonLow;
    unwon[at + 1] ^= wonHigh;
    this.newWins[at >> this.groupShift] |= wonLow | wonHigh;
  }

  /** Wins the positions from which a move leads to these of the placed word. */
  private winBefore(at: number, low: number, high: number): void {
    const { slice, attackers } = this;
    const { words, squares, strides, men, symmetries } = slice;
    const { between } = words;
    for (const { king, symmetry } of this.kingSteps[squares[0]]) {
      if (symmetry === 0) this.win(at + strides[0] * (king - squares[0]), low, high);
      else {
        const images = symmetries[symmetry];
        const before = slice.at(king, men[1] ? images[squares[1]] : NOWHERE, men[2] ? images[squares[2]] : NOWHERE);
        this.win(before, words.image(symmetry, low, high, 0), words.image(symmetry, low, high, 1));
      }
    }
    for (const man of attackers) {
      const to = squares[man];
      const stride = strides[man];
      for (let half = 0; half < 2; half++) {
        for (let bits = slice.attacks(man, half); bits !== 0; bits &= bits - 1) {
          const from = lowestSquare(bits, half);
          this.win(at + stride * (from - to), low & ~between[pair(to, from)], high & ~between[pair(to, from) + 1]);
        }
      }
    }
  }

  /** Moves the positions that are lost by now from `open` to `lost`, for the attacking king on one square. */
  private lose(king: Square, lost: Int32Array): void {
    const { slice, open, newWins, groupShift, defenders } = this;
    const [, firsts, seconds] = slice.ranges;
    let group = -1;
    let isLookedAt = false;
    for (const first of firsts) {
      for (let index = 0; index < seconds.length; index++) {
        const at = slice.at(king, first, seconds[index]);
        if (at >> groupShift !== group) {
          group = at >> groupShift;
          isLookedAt = newWins[group] !== 0;
          newWins[group] = 0;
        }
        if (!isLookedAt && defenders.length > 0) break;
        if (!isLookedAt || (open[at] | open[at + 1]) === 0) continue;
        slice.place(king, first, seconds[index]);
        if (!this.findStuck(at, defenders)) continue;
        const { low, high } = this;
        open[at] ^= low;
        open[at + 1] ^= high;
        lost[at] |= low;
        lost[at + 1] |= high;
        this.winBefore(at, low, high);
      }
    }
  }

  /** Once `open` has only what no exit saves, and `unwon` only what no exit wins. */
  findLosses(): Int32Array {
    const { slice, newWins } = this;
    const lost = new Int32Array(slice.length);
    slice.forEach((at) => {
      newWins[at >> this.groupShift] = 1;
    });
    while (newWins.some((wins) => wins !== 0)) for (const king of slice.ranges[0]) this.lose(king, lost);
    return lost;
  }
}
