// Lists the states that can be reached from the roots, breadth first, with their moves as arrays of numbers.
import type { Meter } from '../base/budget.js';
import { bytesOfState, type Game, type Value, winnerWhenStuck } from './game.js';
import type { Edges, Seed } from './retrograde.js';
import { IntList, KeyIndex, POLL_EVERY_BYTES } from './storage.js';

export interface Graph {
  readonly index: KeyIndex;
  readonly edges: Edges;
  /** For each expanded state, the place in `game.players` of the player to move. */
  readonly movers: Int32Array;
  /** The leaves that each player has won. */
  readonly seeds: readonly [Seed[], Seed[]];
  /** The states from this number on were seen but not expanded, because the budget ended. */
  readonly expanded: number;
  /** No state nearer to the roots than this many plies is left to expand. */
  readonly depth: number;
  /** Whether every won leaf came with its distance. */
  readonly distancesKnown: boolean;
}

/** What the backward pass will need, beside the graph itself. */
const BYTES_A_STATE_LATER = 32;
const BYTES_AN_EDGE_LATER = 6;
const BYTES_A_SEED = 80;

export function explore<State, Move, Player extends string>(
  game: Game<State, Move, Player>,
  roots: Iterable<State>,
  meter: Meter,
): Graph {
  const index = new KeyIndex();
  const [first, targets, movers] = [new IntList(), new IntList(), new IntList()];
  const seeds: [Seed[], Seed[]] = [[], []];
  const stateBytes = bytesOfState(game);
  let distancesKnown = true;
  let nextLayer: State[] = [];
  let unpolledBytes = 0;

  const numberOf = (state: State): number => {
    const key = game.key(state);
    const known = index.find(key);
    if (known !== undefined) return known;
    nextLayer.push(state);
    return index.add(key);
  };
  const spent = (): boolean => {
    unpolledBytes += stateBytes;
    if (unpolledBytes < POLL_EVERY_BYTES) return false;
    unpolledBytes = 0;
    meter.report({ stage: 'positions', done: index.size });
    const held = index.bytes + first.bytes + targets.bytes + movers.bytes + (index.size - movers.length) * stateBytes;
    const later = index.size * BYTES_A_STATE_LATER + targets.length * BYTES_AN_EDGE_LATER;
    return meter.spent(held + later + (seeds[0].length + seeds[1].length) * BYTES_A_SEED);
  };
  /** Returns false, and leaves the state unexpanded, if the budget ends. */
  const expand = (state: State): boolean => {
    if (spent()) return false;
    const known = game.oracle?.(state);
    const moves = known ? [] : game.moves(state);
    const start = targets.length;
    for (const move of moves) {
      targets.push(numberOf(game.play(state, move)));
      if (!spent()) continue;
      targets.length = start;
      return false;
    }
    first.push(start);
    if (moves.length === 0) {
      const { winner, plies }: Value<Player> = known ?? { winner: winnerWhenStuck(game, state), plies: 0 };
      if (winner !== 'draw') seeds[game.players.indexOf(winner)].push([movers.length, plies ?? 0]);
      if (winner !== 'draw' && plies === undefined) distancesKnown = false;
    }
    movers.push(game.turn(state) === game.players[0] ? 0 : 1);
    return true;
  };

  for (const root of roots) numberOf(root);
  let depth = 0;
  for (; nextLayer.length > 0; depth++) {
    // Popping lets go of each state as soon as it is expanded.
    const layer = nextLayer.reverse();
    nextLayer = [];
    while (layer.length > 0 && expand(layer[layer.length - 1])) layer.pop();
    if (layer.length > 0) break;
  }
  const expanded = movers.length;
  while (first.length <= index.size) first.push(targets.length);
  const edges = { first: first.view(), targets: targets.view() };
  return { index, edges, movers: movers.view(), seeds, expanded, depth, distancesKnown };
}
