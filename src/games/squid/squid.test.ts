import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readCases } from '../../testing/cases.js';
import { formatValue, Game, parseValue, thermograph, Values } from '../../values/index.js';
import { PLAIN_RULES } from '../domineering/game.js';
import { makeGrid, parseGrid } from '../domineering/index.js';
import { CHAIN_RULES, graphRules } from './game.js';
import { bumpsToSquid, makeSquid, parseSquid, ringGraph, squidToBumps, squidValue } from './index.js';

const values = new Values();
const SEED = { seed: 6, numRuns: 80 };
const word = (minLength, maxLength) => fc.string({ unit: fc.constantFrom('B', 'R', 'G'), minLength, maxLength });
const searched = (graph) => new Game(values, graphRules(graph)).value([...graph.colors].map((_, vertex) => vertex));
const graph = word(1, 6).chain((colors) => {
  const vertex = fc.nat(colors.length - 1);
  return fc
    .array(fc.tuple(vertex, vertex), { maxLength: 8 })
    .map((edges) => ({ colors, edges: edges.filter(([a, b]) => a !== b) }));
});

test.each(readCases('squid.tsv'))('%s', (text, value) => {
  expect(formatValue(squidValue(values, parseSquid(text)))).toBe(value);
  expect(formatValue(squidValue(values, parseSquid(makeSquid(parseSquid(text)))))).toBe(value);
});

test('paths and cycles by their colours agree with the search on vertices', () => {
  const chain = fc.tuple(fc.constantFrom('path', 'cycle'), word(3, 9)).map((parts) => parseSquid(parts.join(' ')));
  fc.assert(
    fc.property(fc.oneof(chain, graph), (position) => squidValue(values, position) === searched(position)),
    SEED,
  );
});

describe("the paper's results, by search without them", () => {
  /** Adds a blue tail, on one of the blue vertices or apart. */
  function withTail({ colors, edges }, length, choice) {
    const anchors = [...colors].flatMap((color, vertex) => (color === 'B' ? [vertex] : []));
    const anchor = anchors[choice % (anchors.length + 1)];
    const tail = Array.from({ length }, (_, index) => colors.length + index);
    const links = tail
      .map((vertex, index) => [tail[index - 1] ?? anchor, vertex])
      .filter(([from]) => from !== undefined);
    return { colors: colors + 'B'.repeat(length), edges: [...edges, ...links] };
  }
  const gain = (before, after) => values.subtract(searched(after), searched(before));

  test('Lemma 1', () => {
    fc.assert(
      fc.property(graph, fc.nat(), (position, choice) => {
        expect(formatValue(gain(position, withTail(position, 2, choice)))).toBe('{1|0}');
        expect(values.leq(values.zero, gain(position, withTail(position, 3, choice)))).toBe(true);
      }),
      SEED,
    );
  });

  test('Corollary 1', () => {
    fc.assert(
      fc.property(graph, fc.nat(), fc.nat(), (position, first, second) => {
        expect(formatValue(gain(position, withTail(position, 4, first)))).toBe('1');
        expect(formatValue(gain(position, withTail(withTail(position, 2, first), 2, second)))).toBe('1');
      }),
      SEED,
    );
  });

  test('Proposition 1', () => {
    const chains = new Game(values, CHAIN_RULES);
    fc.assert(
      fc.property(word(0, 4), word(0, 4), fc.boolean(), (before, after, closed) => {
        const [short, long] = [5, 9].map((length) =>
          chains.value({ word: before + 'B'.repeat(length) + after, closed }),
        );
        expect(formatValue(values.subtract(long, short))).toBe('1');
      }),
      SEED,
    );
  });
});

test.each([
  [5, 5, '*2'],
  [5, 9, '2*2'],
  [11, 7, '-2'],
  [1001, 2001, '500*2'],
])('the ring %i by %i is %s', (height, width, value) => {
  expect(squidValue(values, ringGraph(height, width))).toBe(parseValue(values, value));
});

test('a ring with mixed sides is hot', () => {
  expect(`${thermograph(squidValue(values, ringGraph(5, 7))).temperature}`).toBe('1/2');
});

test('rings translate to the bump shapes of the paper, and back', () => {
  expect(makeGrid(squidToBumps(ringGraph(5, 5)))).toBe('##.#.##|#.....#|..#.#..|#..#..#|..#.#..|#.....#|##.#.##');
  expect(makeSquid(bumpsToSquid(squidToBumps(ringGraph(7, 9))))).toMatch(
    /^cycle G (B7 G R5 G B7 G R5|R5 G B7 G R5 G B7)$/,
  );
  expect(squidToBumps(parseSquid('cycle G B R G'))).toBeUndefined();
  expect(bumpsToSquid(parseGrid('2x2'))).toBeUndefined();
});

test('a translation keeps the value', () => {
  const plain = new Game(values, PLAIN_RULES);
  let translated = 0;
  for (let cells = 1; cells < 2 ** 12; cells++) {
    const grid = { height: 3, width: 4, free: [...new Array(12).keys()].filter((cell) => (cells >> cell) & 1) };
    const position = bumpsToSquid(grid);
    if (position && ++translated) expect(squidValue(values, position)).toBe(plain.value(grid));
  }
  expect(translated).toBeGreaterThan(1000);
  const stairs = parseSquid('path B2 G R3 G B2');
  expect(plain.value(squidToBumps(stairs))).toBe(squidValue(values, stairs));
});

test.each([
  ['ring BBB', /"ring" is not path/],
  ['path B\npath BX', /"X" is not one of the colours.*line 2/],
  ['path B0', /count after B is 0/],
  ['cycle BR', /three vertices/],
  ['vertex a B; vertex a R', /declared twice/],
  ['vertex a B; edge a b', /"b" is not declared/],
  ['vertex a B; edge a a', /to itself/],
  ['path B99999999999', /limit/],
])('%j is refused', (text, message) => {
  expect(() => parseSquid(text)).toThrow(message);
});
