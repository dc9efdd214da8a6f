// Solves the slices that a certificate lists. Whatever leads out of the list counts against the prover, but for a
// capture that leads straight back into it. So a list can be too short for a claim, and cannot make a false one pass.
//
// A slice that covers lesser pieces gives the opponent's rook or bishop the moves of a queen, which can only harm the
// prover, except by a stalemate. There a holder does not count on its own, and a winner does not risk the other's.
import { colorOf, PAWN, roleOf } from '../../chess/types.js';
import { type Exit, exitsOf, type Reader, readLegal, readSet, removeWithExit, type Target } from './exits.js';
import { Retrograde } from './retrograde.js';
import { type Man, Slice, type Terms } from './slice.js';
import type { Words } from './words.js';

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

/** Solutions that nothing waits for are kept up to this, for the next claim. */
const MOST_BYTES = 300 * 2 ** 20;

export class SliceSolver {
  private readonly solutions = new Map<string, Solution>();
  private bytes = 0;

  constructor(
    private readonly words: Words,
    private readonly listed: ReadonlySet<string>,
    private readonly mostBytes = MOST_BYTES,
  ) {}

  /** Only a winner's piece may stand. An opponent would lose moves by it, and a holder could be stalemated. */
  private isListed({ name, terms: { prover, attacker, standing } }: Slice): boolean {
    const mayStand = ({ piece }: Man): boolean =>
      roleOf(piece) === PAWN || (colorOf(piece) === prover && prover === attacker);
    return this.listed.has(name) && standing.every(mayStand);
  }

  /** In a slice that is not listed, only the prover's captures count. */
  private follows(slice: Slice, { byAttacker, victim, target }: Exit): boolean {
    if (byAttacker !== (slice.terms.prover === slice.terms.attacker)) return this.isListed(slice);
    return (this.isListed(slice) || victim >= 0) && (this.isListed(target.slice) || isBare(target.slice));
  }

  private sourcesOf(slice: Slice): Slice[] {
    return (isBare(slice) ? [] : exitsOf(slice, this.listed))
      .flatMap((exit) => (this.follows(slice, exit) ? [exit.target, ...exit.replies] : []))
      .flatMap((target) => (this.isListed(target.slice) ? target.slice : this.sourcesOf(target.slice)));
  }

  /** Gives the solution of each listed slice among `wanted`, and of all that they rest on. None is solved twice. */
  *solveAll(wanted: readonly Terms[]): Generator<[Slice, Solution]> {
    const { solutions } = this;
    const jobs = new Map<string, Terms>();
    const lastUse = new Map<string, number>();
    const plan = (slice: Slice): void => {
      if (jobs.has(slice.name)) return;
      const sources = solutions.has(slice.name) ? [] : this.sourcesOf(slice);
      for (const source of sources) plan(source);
      for (const { name } of [...sources, slice]) lastUse.set(name, jobs.size);
      jobs.set(slice.name, slice.terms);
    };
    for (const slice of wanted.map((terms) => new Slice(this.words, terms))) if (this.isListed(slice)) plan(slice);
    for (const [index, terms] of [...jobs.values()].entries()) {
      const slice = new Slice(this.words, terms);
      const solution = solutions.get(slice.name) ?? this.solve(slice);
      if (!solutions.has(slice.name)) this.bytes += 2 * solution.lost.byteLength;
      solutions.set(slice.name, solution);
      yield [slice, solution];
      for (const [name, { lost }] of solutions) {
        if (this.bytes <= this.mostBytes) break;
        if ((lastUse.get(name) ?? 0) <= index && solutions.delete(name)) this.bytes -= 2 * lost.byteLength;
      }
    }
  }

  private solutionOf(slice: Slice): Solution {
    return this.isListed(slice) ? (this.solutions.get(slice.name) as Solution) : this.solve(slice);
  }

  /** The positions after an exit that are as its side wants them: lost after the attacker's, unwon after the defender's. */
  private readWanted(slice: Slice, { byAttacker, target, replies }: Exit): Reader {
    const read = (after: Target, set: keyof Solution): Reader =>
      readSet(slice, after, this.solutionOf(after.slice)[set]);
    let wanted = read(target, byAttacker ? 'lost' : 'unwon');
    if (byAttacker && replies.length > 0) {
      // A capture en passant lifts a stalemate, and is then forced.
      const next = target.slice;
      const retrograde = new Retrograde(next, next.legalSet(false), next.legalSet(true));
      const stalemates = readSet(slice, target, findStalemates(next, exitsOf(next, this.listed), retrograde));
      for (const reply of replies) {
        const [lost, legal] = [wanted, readLegal(slice, reply)];
        wanted = (half) => lost(half) | (stalemates(half) & legal(half));
      }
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
    const unwon = isListed || wins ? slice.legalSet(true) : none();
    const open = isListed || !wins ? slice.legalSet(false) : none();
    const retrograde = isListed && new Retrograde(slice, open, unwon);
    if (retrograde && (wins || !coversLesser)) {
      const spared = coversLesser ? retrograde.findConfined(false) : findStalemates(slice, exits, retrograde);
      for (let at = 0; at < open.length; at++) open[at] &= ~spared[at];
    }
    for (const exit of exits.filter((it) => this.follows(slice, it)))
      removeWithExit(slice, exit.byAttacker ? unwon : open, exit, this.readWanted(slice, exit));
    const lost = retrograde ? retrograde.findLosses() : open;
    return { unwon: slice.withImages(unwon), lost: slice.withImages(lost) };
  }
}
