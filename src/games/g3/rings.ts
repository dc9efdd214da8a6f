// A family of games whose forced win is exponentially long: the Chinese rings, played as G3.
import { G3Builder } from './builder.js';
import { type G3, negate } from './format.js';

/**
 * Player I may flip a ring only while the one before it is on and all earlier ones are off, and wins by putting the
 * last one on. Player II only copies each flip. The game has `2 * rings` variables and lasts `2 ** rings - 1` plies.
 */
export function ringsGame(rings: number): G3 {
  const builder = new G3Builder();
  const names = Array.from({ length: rings }, (_, index) => builder.declare(0, `x${index + 1}`));
  names.forEach((ring, index) => {
    const copy = builder.declare(1, `y${index + 1}`);
    builder.keepEqual(1, ring, copy);
    for (let earlier = 0; earlier < index; earlier++) {
      builder.keepEqual(0, ring, copy, [earlier === index - 1 ? negate(names[earlier]) : names[earlier]]);
    }
    if (index === rings - 1) builder.forbid(1, [ring, copy]);
  });
  return builder.finish(0);
}
