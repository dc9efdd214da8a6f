import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { LINES, roomOf } from '../../../../scripts/fork-board.mjs';
import { findProof, searchForks, trialsOf } from '../../../../scripts/queen-forks.mjs';

const [POSITIONS, FEW_POSITIONS] = [1_000_000, 4000];
const SHAPE = { radius: 3, arms: [2, 3, 1], protectors: 2, enemies: 1 };
const GUARDS = [
  [-2, 0, 'Q'],
  [0, 3, 'Q'],
  [0, -1, 'Q'],
];

const nameOf = (men) => men.map(String).sort().join(' ');
const seenFrom = (men, [x, y]) =>
  LINES.flatMap(([dx, dy]) =>
    [1, 2, 3, 4, 5, 6]
      .flatMap((step) => men.filter((man) => man[0] === x + step * dx && man[1] === y + step * dy))
      .slice(0, 1),
  );
const seesQueen = (men, place) => seenFrom(men, place).some((man) => man[2] === 'Q');

/** Every placement of the shape, without the solver. */
function* placements() {
  const [entry, ...exits] = GUARDS;
  const free = roomOf(3).filter(
    ([x, y]) => !['0,0', '-2,0', '-3,0', '0,3', '0,-1', '0,-2', '0,-3'].includes(`${x},${y}`),
  );
  const all = (letter) => free.map((place) => [...place, letter]);
  const queens = all('Q');
  const pawns = [
    [],
    ...all('p')
      .filter(([x, y]) => Math.abs(x * y) === 1)
      .map((pawn) => [pawn]),
  ];
  for (const protectors of queens.flatMap((one, at) => [[one], ...queens.slice(0, at).map((other) => [one, other])])) {
    for (const pawn of pawns) {
      const rest = [...GUARDS, ...protectors, ...pawn];
      const loosens = (chosen) =>
        protectors.some((retaker) => {
          const after = [...rest.filter((man) => man !== retaker), [0, 0, 'q']];
          return (
            seenFrom(rest, entry).includes(retaker) &&
            exits.every((exit) => seesQueen(after, exit) === (exit !== chosen))
          );
        });
      if (!exits.every(loosens)) continue;
      for (const enemy of all('q')) {
        const men = [...rest, enemy];
        if (new Set(men.map(([x, y]) => `${x},${y}`)).size < men.length || seesQueen(men, enemy)) continue;
        if (seenFrom(men, [0, 0]).includes(enemy)) yield men;
      }
    }
  }
}

describe.skipIf(spawnSync('cadical', ['--version']).error)('the search for a FORK', () => {
  const all = [...placements()];

  test('rules out only placements that fail when each is tried by itself', () => {
    const trials = trialsOf(3);
    const verdicts = [...searchForks(SHAPE, trials, POSITIONS)].map(({ verdict }) => verdict);
    expect(verdicts.filter((verdict) => !verdict.startsWith('fails'))).toEqual([]);
    expect(verdicts.length).toBeLessThan(all.length);
    expect(all.filter((men) => !findProof(trials, 'loser', men, POSITIONS))).toEqual([]);
  });

  test('finds every placement that enumeration finds, if one FORK alone must play right', () => {
    const trials = trialsOf(3).slice(0, 1);
    const left = [...searchForks(SHAPE, trials, FEW_POSITIONS)].filter(({ verdict }) => !verdict.startsWith('fails'));
    const passing = all.filter((men) => findProof(trials, 'winner', men, FEW_POSITIONS));
    expect(left.map(({ verdict }) => verdict)).toContain('passes');
    expect(passing.length).toBeGreaterThan(0);
    expect(left.map(({ placement }) => nameOf(placement))).toEqual(expect.arrayContaining(passing.map(nameOf)));
    expect(all.map(nameOf)).toEqual(expect.arrayContaining(left.map(({ placement }) => nameOf(placement))));
  });
});
