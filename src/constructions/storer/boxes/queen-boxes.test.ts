import { expect, test } from 'vitest';
import { checkGadget } from '../../gadgets/check.js';
import { QUEEN_BOX_GADGETS } from './queen-boxes.js';

const GADGETS = QUEEN_BOX_GADGETS.gadgets();

test.each(GADGETS)('$name does as recorded', (gadget) => {
  expect(checkGadget(gadget).holds).toBe(!gadget.refuted);
});

test('loose guards play alike with longer moves, and a king that strides out of its box is not mated', () => {
  const holds = (name, stride) => checkGadget({ ...GADGETS.find((gadget) => gadget.name === name), stride }).holds;
  expect([holds('loose-guards', 2), holds('king-box', 9)]).toEqual([true, false]);
});
