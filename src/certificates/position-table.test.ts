import { expect, test } from 'vitest';
import { randomBelow } from '../testing/playouts.js';
import { PositionTable } from './position-table.js';

test('it numbers keys as a Map does, and keeps their moves and marks as it grows', () => {
  const below = randomBelow(1);
  const [table, numbers] = [new PositionTable(), new Map()];
  for (let trial = 0; trial < 20_000; trial++) {
    const key = Array.from({ length: below(8) }, () => 'k1/♞'[below(4)]).join('');
    if (!numbers.has(key)) {
      const number = numbers.set(key, numbers.size).size - 1;
      expect([table.numberOf(key), table.move(number), table.mark(number)]).toEqual([number, 0, 0]);
      table.setMove(number, number + 1);
      table.setMark(number, -number - 1);
    }
  }
  const found = [...numbers.keys()].map((key) => table.numberOf(key)).map((at) => [at, table.move(at), table.mark(at)]);
  expect(found).toEqual([...numbers.values()].map((number) => [number, number + 1, -number - 1]));
});

test('keys with the same hash stay apart', () => {
  const table = new PositionTable();
  const below = randomBelow(2);
  // Among this many keys, about ten pairs share all 32 bits of a hash.
  const keys = Array.from({ length: 300_000 }, (_, index) => `${below(2 ** 31).toString(36)} ${index}`);
  expect(keys.findIndex((key, index) => table.numberOf(key) !== index)).toBe(-1);
});
