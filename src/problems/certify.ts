// Writes a problem's keys out as a `stipulation` certificate (docs/problems.md).
import type { Meter } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { makeFen } from '../chess/fen.js';
import { legalMoves, play } from '../chess/rules.js';
import { type Move, type Position, sameMove } from '../chess/types.js';
import { makeUci } from '../chess/uci.js';
import { Evidence } from './evidence.js';
import { type Searcher, within } from './searcher.js';
import { makeStipulation, pliesOf, type Stipulation } from './stipulation.js';

/** That the keys work and, with `only`, that no other move does. Undefined if the budget ends first. */
export function certifyKeys(
  searcher: Searcher,
  root: Position,
  stipulation: Stipulation,
  { keys, only }: { readonly keys: readonly Move[]; readonly only: boolean },
  meter: Meter,
): Certificate | undefined {
  return within(searcher, Number.POSITIVE_INFINITY, () => {
    const evidence = new Evidence(searcher, meter);
    const plies = pliesOf(stipulation) - 1;
    for (const move of legalMoves(root)) {
      if (keys.some((key) => sameMove(key, move))) evidence.prove(play(root, move), plies);
      else if (only) evidence.refute(play(root, move), plies);
    }
    const claim = {
      kind: 'stipulation',
      fen: makeFen(root),
      stipulation: makeStipulation(stipulation),
      keys: keys.map((key) => makeUci(root, key)).sort(),
      only,
    };
    return { claim, steps: evidence.steps(root) };
  });
}
