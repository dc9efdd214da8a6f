import { expect, test } from 'vitest';
import { checkGadget } from '../../gadgets/check.js';
import { QUEEN_BOX_GADGETS } from './queen-boxes.js';

test.each(QUEEN_BOX_GADGETS.gadgets())('$name does as recorded', (gadget) => {
  expect(checkGadget(gadget).holds).toBe(!gadget.refuted);
});
