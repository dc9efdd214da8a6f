// Decides every first move of a problem.
import type { Meter } from '../base/budget.js';
import { legalMoves, play } from '../chess/rules.js';
import type { Move, Position } from '../chess/types.js';
import { type Searcher, within } from './searcher.js';

export interface Key {
  readonly move: Move;
  /** The plies that it needs, its own included. */
  readonly plies: number;
}

export interface Keys {
  readonly keys: readonly Key[];
  /** The first moves that the budget left open. */
  readonly undecided: readonly Move[];
}

/** Deepens over all first moves together, so that a spent budget still leaves the short solutions. */
export function findKeys(searcher: Searcher, root: Position, plies: number, meter: Meter): Keys {
  const keys: Key[] = [];
  const open = new Set(legalMoves(root));
  within(searcher, Number.POSITIVE_INFINITY, () => {
    for (let depth = 2 - (plies % 2); depth <= plies; depth += 2) {
      const moves = [...open];
      for (const [done, move] of moves.entries()) {
        meter.report({ stage: `first moves, ${Math.ceil(depth / 2)} deep`, done, total: moves.length });
        const { holds } = searcher.ask(play(root, move), depth - 1);
        if (holds) keys.push({ move, plies: depth });
        if (holds || depth === plies) open.delete(move);
      }
    }
  });
  return { keys, undecided: [...open] };
}
