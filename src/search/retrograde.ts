// The states from which one player forces a win, as a least fixed point: a state of that player is won when one move
// leads to a won state, and a state of the opponent when all do. Working backwards in order of distance finds each
// state at its exact distance, and takes time linear in the number of moves.

/** States are numbered from 0. The moves of state `s` lead to `targets[first[s]]` up to `targets[first[s + 1] - 1]`. */
export interface Edges {
  readonly first: Int32Array;
  readonly targets: Int32Array;
}

/** A state without moves that is won already, and its distance. */
export type Seed = readonly [state: number, plies: number];

export const NOT_WON = -1;

export function reverseEdges({ first, targets }: Edges): Edges {
  const states = first.length - 1;
  const starts = new Int32Array(states + 1);
  for (let edge = 0; edge < targets.length; edge++) starts[targets[edge]]++;
  for (let state = 1; state <= states; state++) starts[state] += starts[state - 1];
  const sources = new Int32Array(targets.length);
  for (let state = 0; state < states; state++) {
    for (let edge = first[state]; edge < first[state + 1]; edge++) sources[--starts[targets[edge]]] = state;
  }
  return { first: starts, targets: sources };
}

/** Each state's distance to a seed with best play by both, or `NOT_WON`. The winner moves where `chooses` holds. */
export function attract(
  forward: Edges,
  backward: Edges,
  chooses: (state: number) => boolean,
  seeds: readonly Seed[],
): Int32Array {
  const states = forward.first.length - 1;
  const plies = new Int32Array(states).fill(NOT_WON);
  const movesNeeded = new Int32Array(states);
  for (let state = 0; state < states; state++) {
    movesNeeded[state] = chooses(state) ? 1 : forward.first[state + 1] - forward.first[state];
  }
  const waitingSeeds = seeds.toSorted((a, b) => b[1] - a[1]);
  for (const [state, distance] of seeds) plies[state] = distance;
  const queue = new Int32Array(states);
  let head = 0;
  let tail = 0;
  while (head < tail || waitingSeeds.length > 0) {
    const seed = waitingSeeds.at(-1);
    const seedIsNearer = seed !== undefined && (head === tail || seed[1] <= plies[queue[head]]);
    if (seedIsNearer) waitingSeeds.pop();
    const state = seedIsNearer ? seed[0] : queue[head++];
    for (let edge = backward.first[state]; edge < backward.first[state + 1]; edge++) {
      const source = backward.targets[edge];
      if (--movesNeeded[source] !== 0) continue;
      plies[source] = plies[state] + 1;
      queue[tail++] = source;
    }
  }
  return plies;
}
