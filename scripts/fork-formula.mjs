// "These men are laid out as Storer's text says of a FORK" as CNF. The unknowns are the men on each square of the room.
import { Cnf, TRUE } from './cnf.mjs';
import { LINES, range, roomOf } from './fork-board.mjs';

const CENTRE = [0, 0];
const PORTS = [
  [-1, 0],
  [0, 1],
  [0, -1],
];

/**
 * `arms` are the distances from the centre to the guards of the entry, the left and the right exit. `protectors` and
 * `enemies` limit the other queens. `anyPlay` admits men that cannot play the paper's moves.
 */
export function encodeFork({ radius, arms, protectors, enemies, anyPlay }) {
  const cnf = new Cnf();
  const room = roomOf(radius).filter(([x, y]) => x || y);
  const men = room.flatMap(([x, y]) => [...(Math.abs(x * y) === 1 ? 'Qqp' : 'Qq')].map((letter) => [x, y, letter]));
  const variables = new Map(men.map((man) => [`${man}`, cnf.fresh()]));
  const has = (place, letter) => variables.get(`${place},${letter}`) ?? -TRUE;
  const all = (letter) => room.map((place) => has(place, letter));
  const occupied = new Map(
    room.map((place) => [`${place}`, cnf.or(...[...'Qqp'].map((letter) => has(place, letter)))]),
  );
  const isOccupied = (place) => occupied.get(`${place}`) ?? -TRUE;
  const rayOf = ([x, y], [dx, dy]) =>
    range(1, 2 * radius)
      .map((step) => [x + step * dx, y + step * dy])
      .filter((place) => place.every((each) => Math.abs(each) <= radius));
  /** The first man on some line from `place` is one that `counts`. */
  const sees = (place, counts, blocks = isOccupied) =>
    cnf.or(
      ...LINES.map((line) =>
        rayOf(place, line).reduceRight((behind, each) => cnf.or(counts(each), cnf.and(-blocks(each), behind)), -TRUE),
      ),
    );
  const guards = PORTS.map(([dx, dy], port) => [arms[port] * dx, arms[port] * dy]);
  const [entry, ...exits] = guards;
  const isQueen = (place) => has(place, 'Q');

  for (const place of room) cnf.atMostOne([...'Qqp'].map((letter) => has(place, letter)));
  cnf.atMost(1, all('p'));
  cnf.atMost(protectors + guards.length, all('Q'));
  cnf.atMost(enemies, all('q'));
  // At rest no queen attacks an enemy queen, and the outermost man of each arm is a protected guard (Claim 3).
  for (const place of room) cnf.add(-has(place, 'q'), -sees(place, isQueen));
  for (const [port, guard] of guards.entries()) {
    cnf.add(isQueen(guard));
    cnf.add(sees(guard, isQueen));
    for (const place of rayOf(guard, PORTS[port])) cnf.add(-isOccupied(place));
  }
  // The moves (A) to (D), for each exit: a protector retakes on the entry, an enemy queen steps to the centre, and just
  // that exit's guard is loose.
  for (const chosen of anyPlay ? [] : exits) {
    const retakes = new Map(room.map((place) => [`${place}`, cnf.and(cnf.fresh(), isQueen(place))]));
    const hasLeft = (place) => retakes.get(`${place}`) ?? -TRUE;
    const stays = (place) => cnf.and(isQueen(place), -hasLeft(place));
    const blocks = (place) => (`${place}` === `${CENTRE}` ? TRUE : cnf.and(isOccupied(place), -hasLeft(place)));
    cnf.atMost(1, [...retakes.values()]);
    for (const guard of guards) cnf.add(-hasLeft(guard));
    cnf.add(sees(entry, hasLeft));
    cnf.add(sees(CENTRE, (place) => has(place, 'q')));
    for (const exit of exits) cnf.add((exit === chosen ? -1 : 1) * sees(exit, stays, blocks));
  }

  return {
    cnf,
    men,
    /** The literal that says that `place` holds `letter`, or with `.` nothing. */
    holds: (place, letter) => (letter === '.' ? -isOccupied(place) : has(place, letter)),
    read: (model) => men.filter((man) => model.has(variables.get(`${man}`))),
  };
}
