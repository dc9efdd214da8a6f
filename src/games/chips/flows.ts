// Flows in the chip-and-switch game, and Lemma 2.1 for every closed walk at once.
import type { Meter } from '../../base/budget.js';
import { gcd } from '../../base/gcd.js';
import { KeyIndex } from '../../search/storage.js';
import {
  type ChipMove,
  type ChipPuzzle,
  type ChipState,
  chipMoves,
  type Layout,
  lapsOf,
  pairCount,
  playChip,
  vertexOf,
} from './rules.js';

/** What the states that can be reached from a puzzle's start have in common. */
interface Survey {
  readonly states: number;
  /** Whether each triangle's flow is `corners - 2` times the ring's on every closed walk. For 3, this is Lemma 2.1. */
  readonly flowLaw: boolean;
  /** The net laps of closed walks are the multiples of this. */
  readonly lapStep: number;
  /** The net laps of one walk to the target, if there is one. */
  readonly lapsToTarget: number | undefined;
}

const POLL_EVERY = 1024;
/** A state, its record and their bigints, roughly. */
export const STATE_BYTES = 200;

/** The flow through each vertex, by cycle and place: half of the net forward jumps into it and out of it. */
export function flowsOf(layout: Layout, moves: readonly ChipMove[]): number[][] {
  const lengths = [pairCount(layout), ...new Array<number>(layout.triangles).fill(layout.corners)];
  const flows = lengths.map((length) => new Array<number>(length).fill(0));
  for (const { from, to, direction } of moves) {
    for (const [cycle, place] of [vertexOf(layout, from), vertexOf(layout, to)])
      flows[cycle][place - 1] += direction / 2;
  }
  return flows;
}

/** Spots are below 2^11. */
export function stateKey({ chip, raised }: ChipState): string {
  return ((raised << 11n) | BigInt(chip)).toString(32);
}

/** For each triangle, twice its flow less what the law asks, both taken at its second pair. */
function excessAfter({ corners }: Layout, excess: readonly number[], move: ChipMove): readonly number[] {
  const spot = [move.from, move.to].find((end) => (end >> 1) % corners === 1);
  if (spot === undefined || move.direction === 0) return excess;
  const triangle = Math.floor((spot >> 1) / corners);
  return excess.with(triangle, excess[triangle] + move.direction * (spot % 2 === 1 ? 1 : 2 - corners));
}

/**
 * Visits every state once. A closed walk is a sum of the cycles that moves to known states close, so what holds for
 * those holds for all. Undefined if the budget ends.
 */
export function survey(puzzle: ChipPuzzle, meter: Meter): Survey | undefined {
  const index = new KeyIndex();
  const records = [{ state: puzzle.from, laps: 0, excess: new Array(puzzle.triangles).fill(0) as readonly number[] }];
  index.add(stateKey(puzzle.from));
  let [flowLaw, lapStep] = [true, 0];
  for (const [done, { state, laps, excess }] of records.entries()) {
    const bytes = index.bytes + records.length * (STATE_BYTES + 8 * puzzle.triangles);
    if (done % POLL_EVERY === 0 && meter.spent(bytes)) return undefined;
    for (const move of chipMoves(puzzle, state)) {
      const next = {
        state: playChip(state, move),
        laps: laps + lapsOf(move),
        excess: excessAfter(puzzle, excess, move),
      };
      const key = stateKey(next.state);
      const known = index.find(key);
      if (known === undefined) records[index.add(key)] = next;
      else {
        flowLaw &&= next.excess.every((value, triangle) => value === records[known].excess[triangle]);
        lapStep = gcd(lapStep, next.laps - records[known].laps);
      }
    }
  }
  const target = index.find(stateKey(puzzle.to));
  return {
    states: records.length,
    flowLaw,
    lapStep,
    lapsToTarget: target === undefined ? undefined : records[target].laps,
  };
}
