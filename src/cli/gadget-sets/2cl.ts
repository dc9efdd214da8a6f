import { writeUpGadgets } from '../../constructions/exptime/write-up-gadgets.js';
import type { GadgetSet } from '../../constructions/gadgets/gadget.js';

export const set: GadgetSet = {
  summary:
    "The EXPTIME write-up's gadgets for 2CL, in zugzwang's reading of its text. Each is refuted by a line of play.",
  gadgets: writeUpGadgets,
};
