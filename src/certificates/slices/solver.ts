// Solves the slices that a certificate lists. Whatever leads out of the list counts against the prover, but for a
// capture that leads straight back into it. So a list can be too short for a claim, and cannot make a false one pass.
//
// A slice that covers lesser pieces gives the opponent's rook or bishop the moves of a queen, which can only harm the
// prover, except by a stalemate. There a holder does not count on its own, and a winner does not risk the other's.
import { colorOf, PAWN, roleOf } from '../../chess/types.js';
import { type Exit, exitsOf, type Reader, readLegal, readSet, removeWithExit, type Target } from './exits.js';
import { Retrograde } from './retrograde.js';
import type { Man, Slice } from './slice.js';

/** With the attacker to move, the legal positions that it does not win; with the defender to move, the lost ones. */
export interface Solution {
  readonly unwon: Int32Array;
  readonly lost: Int32Array;
}

function isBare({ men, terms }: Slice): boolean {
  return !men.some((piece, man) => man > 0 && piece && colorOf(piece) === terms.attacker);
}

/** `retrograde` has all the legal positions of the slice. */
function findStalemates(slice: Slice, exits: readonly Exit[], retrograde: Retrograde): Int32Array {
  const stalemates = retrograde.findConfined(true);
  for (const exit of exits)
    if (!exit.byAttacker) removeWithExit(slice, stalemates, exit, readLegal(slice, exit.target));
  return stalemates;
}

export class SliceSolver {
  /** Past `mostBytes`, the one that has gone unused the longest is dropped, and found again if it is needed. */
  private readonly solutions = new Map<string, Solution>();
  private bytes = 0;

  constructor(
    private readonly listed: ReadonlySet<string>,
    private readonly mostBytes: number,
  ) {}

  /** Only a winner's piece may stand. An opponent would lose moves by it, and a holder could be stalemated. */
  private isListed({ name, terms: { prover, attacker, standing } }: Slice): boolean {
    const mayStand = ({ piece }: Man): boolean =>
      roleOf(piece) === PAWN || (colorOf(piece) === prover && prover === attacker);
    return this.listed.has(name) && standing.every(mayStand);
  }

  solutionOf(slice: Slice): Solution {
    if (!this.isListed(slice)) return this.solve(slice);
    const { solutions } = this;
    const solution = solutions.get(slice.name) ?? this.solve(slice);
    if (!solutions.delete(slice.name)) this.bytes += 2 * solution.lost.byteLength;
    solutions.set(slice.name, solution);
    for (const [name, { lost }] of solutions) {
      if (this.bytes <= this.mostBytes) break;
      solutions.delete(name);
      this.bytes -= 2 * lost.byteLength;
    }
    return solution;
  }

  /** The positions after an exit that are as its side wants them: lost after the attacker's, unwon after the defender's. */
  private readWanted(slice: Slice, { byAttacker, target, replies }: Exit): Reader {
    const read = (after: Target, set: keyof Solution): Reader =>
      readSet(slice, after, this.solutionOf(after.slice)[set]);
    let wanted = read(target, byAttacker ? 'lost' : 'unwon');
    for (const reply of byAttacker ? replies : []) {
      // A capture en passant lifts a stalemate, and is then forced.
      const next = target.slice;
      const found = findStalemates(
        next,
        exitsOf(next, this.listed),
        new Retrograde(next, next.legalSet(false), next.legalSet(true)),
      );
      const [lost, stalemates, legal] = [wanted, readSet(slice, target, found), readLegal(slice, reply)];
      wanted = (half) => lost(half) | (stalemates(half) & legal(half));
    }
    for (const reply of replies) {
      const [without, refuting] = [wanted, read(reply, byAttacker ? 'unwon' : 'lost')];
      wanted = (half) => without(half) & ~refuting(half);
    }
    return wanted;
  }

  private solve(slice: Slice): Solution {
    const { prover, attacker, coversLesser } = slice.terms;
    const [wins, isListed] = [prover === attacker, this.isListed(slice)];
    const none = (): Int32Array => new Int32Array(slice.length);
    if (isBare(slice)) return { unwon: slice.withImages(slice.legalSet(true)), lost: none() };
    const exits = exitsOf(slice, this.listed);
    const follows = ({ byAttacker, victim, target }: Exit): boolean =>
      byAttacker === wins
        ? (isListed || victim >= 0) && (this.isListed(target.slice) || isBare(target.slice))
        : isListed;
    const unwon = isListed || wins ? slice.legalSet(true) : none();
    const open = isListed || !wins ? slice.legalSet(false) : none();
    const retrograde = isListed && new Retrograde(slice, open, unwon);
    if (retrograde && (wins || !coversLesser)) {
      const spared = coversLesser ? retrograde.findConfined(false) : findStalemates(slice, exits, retrograde);
      for (let at = 0; at < open.length; at++) open[at] &= ~spared[at];
    }
    for (const exit of exits.filter(follows))
      removeWithExit(slice, exit.byAttacker ? unwon : open, exit, this.readWanted(slice, exit));
    const lost = retrograde ? retrograde.findLosses() : open;
    return { unwon: slice.withImages(unwon), lost: slice.withImages(lost) };
  }
}
