// Small random game graphs, and their values by the definition, for testing the general solvers.
import fc from 'fast-check';

const PLAYERS = ['left', 'right'];

/** Lists of states `{turn, next, end}`: `end` is the value of a state without moves. */
export const randomGraphs = fc.integer({ min: 1, max: 24 }).chain((size) => {
  const end = fc.record({ winner: fc.constantFrom(...PLAYERS, 'draw'), plies: fc.nat(4) });
  const state = fc.record({
    turn: fc.constantFrom(...PLAYERS),
    next: fc.array(fc.nat(size - 1), { maxLength: 3 }),
    end,
  });
  return fc.array(state, { minLength: size, maxLength: size });
});

export function graphGame(states) {
  return {
    players: PLAYERS,
    turn: (id) => states[id].turn,
    moves: (id) => states[id].next,
    play: (_, move) => move,
    key: (id) => id,
    oracle: (id) => (states[id].next.length === 0 ? states[id].end : undefined),
  };
}

/** Asks for each number of plies in turn who wins within it. */
export function valuesByDefinition(states) {
  const values = states.map(() => ({ winner: 'draw' }));
  for (let plies = 0; plies <= states.length + 4; plies++) {
    for (const [id, { turn, next, end }] of states.entries()) {
      for (const winner of values[id].winner === 'draw' ? PLAYERS : []) {
        const sooner = (to) => values[to].winner === winner && values[to].plies < plies;
        const forced = turn === winner ? next.some(sooner) : next.every(sooner);
        if (next.length === 0 ? end.winner === winner && end.plies === plies : forced) values[id] = { winner, plies };
      }
    }
  }
  return values;
}
