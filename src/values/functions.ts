// The functions that an expression may call. A function's `length` is its number of arguments.
import { ZugzwangError } from '../base/errors.js';
import { atomicWeight, birthday, reducedForm } from './measures.js';
import { companion, cool, freeze, heat, nortonProduct, ordinalSum, overheat, pow, powTo, tiny } from './operators.js';
import { thermograph } from './thermograph.js';
import type { Value } from './value.js';

function weightOf(g: Value): Value {
  const weight = atomicWeight(g);
  if (!weight) throw new ZugzwangError('bad-argument', 'AtomicWeight needs a game that is all-small.');
  return weight;
}

export const FUNCTIONS: Readonly<Record<string, (...args: Value[]) => Value>> = {
  Tiny: tiny,
  Miny: (g) => g.owner.negate(tiny(g)),
  Cool: cool,
  Freeze: freeze,
  Heat: heat,
  Overheat: overheat,
  NortonProduct: nortonProduct,
  OrdinalSum: ordinalSum,
  Companion: companion,
  Pow: pow,
  PowTo: powTo,
  LeftStop: (g) => g.leftStop,
  RightStop: (g) => g.rightStop,
  Temperature: (g) => g.owner.number(thermograph(g).temperature),
  Mean: (g) => g.owner.number(thermograph(g).mean),
  Birthday: (g) => g.owner.number(birthday(g)),
  AtomicWeight: weightOf,
  ReducedCanonicalForm: reducedForm,
};
