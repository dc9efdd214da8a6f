// The order in which the methods are tried, and the share of the budget that each gets.
// Nothing tells beforehand which search suits a position, so they take turns, with more time in each round.
import type { Budget, Meter } from '../base/budget.js';
import { type Color, opposite, type Position } from '../chess/types.js';
import { byGraph, looksLocked } from './by-graph.js';
import { byHunt } from './by-hunt.js';
import { byMate } from './by-mate.js';
import { byFortress, byProof } from './by-proof.js';
import { countMen } from './chess-game.js';
import type { Finding, Learnt } from './method.js';

const MEGABYTE = 2 ** 20;
/** The mate kernel's memory is never given back, and a proof of one half of a draw is kept beside the next search. */
const MEMORY_SHARES = { mate: 0.35, search: 0.3, certificate: 0.35 };
const FIRST_ROUND_SECONDS = 0.5;
const ROUND_GROWTH = 6;
/** How long to go on, once the result is known, for the distance with best play. */
const SECONDS_FOR_DISTANCE = 10;
/** A first mate that is longer than this is seldom shown to be, or replaced by, the shortest. */
const PLIES_WITHIN_REACH = 61;

type Attempt = Promise<Finding | undefined> | Finding | undefined;

interface Turn {
  /** Its part of a round. */
  readonly weight: number;
  readonly name: string;
  run(seconds: number): Attempt;
}

export class Schedule {
  readonly learnt: Learnt = { holds: new Map(), noMateWithin: { white: 0, black: 0 } };
  /** The turns that ended before their time did, and so have nothing more to give. */
  private readonly finished = new Set<string>();

  constructor(
    private readonly root: Position,
    private readonly certificate: boolean,
    private readonly meter: Meter,
  ) {}

  /** One finding after another, until the budget ends or every method has given up. */
  async *findings(): AsyncGenerator<Finding> {
    const { root, meter } = this;
    const hunted = byHunt(root, meter.share());
    if (hunted) yield hunted;
    for (let round = FIRST_ROUND_SECONDS; !meter.spent(); round *= ROUND_GROWTH) {
      const turns = this.turns().filter(({ name }) => !this.finished.has(name));
      if (turns.length === 0) return;
      // A round that would leave less than the next one needs is the last, and takes all that is left.
      let left = meter.secondsLeft < 3 * round ? meter.secondsLeft : round;
      let weights = turns.reduce((sum, { weight }) => sum + weight, 0);
      for (const { name, weight, run } of turns) {
        const [seconds, start] = [(left * weight) / weights, performance.now()];
        const finding = await run(seconds);
        const used = (performance.now() - start) / 1000;
        if (finding || used < seconds) this.finished.add(name);
        if (finding) yield finding;
        if (meter.spent()) return;
        [left, weights] = [left - Math.min(used, seconds), weights - weight];
      }
    }
  }

  /** A finding of the same win with its exact distance, or at least a nearer mate, if one comes soon. */
  async sharpen({ method, result, plies, within = Number.POSITIVE_INFINITY }: Finding): Promise<Finding | undefined> {
    if (result === 'draw' || plies !== undefined || method === 'king-hunt') return undefined;
    const hopeful = within <= PLIES_WITHIN_REACH;
    const seconds = Math.min(hopeful ? SECONDS_FOR_DISTANCE : FIRST_ROUND_SECONDS, this.meter.secondsLeft / 2);
    const mate = await this.mate(result, true, seconds);
    return mate && (mate.within ?? 0) < within ? mate : undefined;
  }

  budgetForCertificate(): Budget {
    return this.budget(Number.POSITIVE_INFINITY, MEMORY_SHARES.certificate);
  }

  private budget(seconds: number, memoryShare: number): Budget {
    return { ...this.meter.share(1, seconds), megabytes: (this.meter.bytes / MEGABYTE) * memoryShare };
  }

  private mate(attacker: Color, shortest: boolean, seconds: number): Promise<Finding | undefined> {
    const question = { attacker, shortest, certificate: this.certificate };
    return byMate(this.root, question, this.learnt, this.budget(seconds, MEMORY_SHARES.mate));
  }

  /** A round. A side's turns are passed over once it is proved not to win. */
  private turns(): Turn[] {
    const { root, learnt } = this;
    const search = (seconds: number): Budget => this.budget(seconds, MEMORY_SHARES.search);
    const forEachSide = (name: string, weight: number, run: (side: Color, seconds: number) => Attempt): Turn[] =>
      [root.turn, opposite(root.turn)]
        .filter((side) => !learnt.holds.has(side))
        .map((side) => ({
          name: `${name} ${side}`,
          weight,
          run: (seconds) => (learnt.holds.has(side) ? undefined : run(side, seconds)),
        }));
    const graph: Turn = { name: 'graph', weight: 3, run: (seconds) => byGraph(root, search(seconds)) };
    return [
      ...(looksLocked(root) ? [graph] : []),
      ...forEachSide('mate', 4, (side, seconds) => (countMen(root, side) > 1 ? this.mate(side, false, seconds) : undefined)),
      ...forEachSide('fortress', 1, (side, seconds) => byFortress(root, side, learnt, search(seconds))),
      ...forEachSide('proof', 2, (side, seconds) => byProof(root, side, learnt, search(seconds))),
    ];
  }
}
