import { g3Gadgets } from '../../constructions/exptime/gadgets.js';
import type { GadgetSet } from '../../constructions/gadgets/gadget.js';

export const set: GadgetSet = {
  summary:
    "The gadgets of G3 on a chessboard. The plan is Fraenkel and Lichtenstein's; the gadgets are zugzwang's own.",
  gadgets: g3Gadgets,
};
