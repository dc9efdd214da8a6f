// The write-up's local 2CL gadgets as a contract on any men in a window of solid pawns. An edge is a rook on one of two
// squares, and a signal is a queen's move to an output. However the edges point, and whoever is to move:
//
// 1. Each rook can flip.
// 2. A signal is open when all of its edges point out. Then its queen can go to the output, and cannot be taken there.
// 3. Every other move is a sacrifice: the man can be taken at once, and is worth more than its victim, together with its
//    taker if that can be taken back.
// 4. While his own edges keep a signal shut, the opponent can keep every queen from its output for three moves.
//
// So a deviation costs material, where the write-up promises mate.
import { legalMoves } from '../../chess/rules.js';
import { COLORS, type Color, colorName, opposite, PIECE_LETTERS, type Square } from '../../chess/types.js';
import { type Clause, type Gadget, type Goal, type Man, openingPosition, type Step } from '../gadgets/gadget.js';
import { type Point, plus } from './half.js';
import { goal, inHarness } from './harness.js';

interface LocalKind {
  /** Who flips each edge. */
  readonly owners: readonly Color[];
  readonly signals: readonly { readonly side: Color; readonly edges: readonly number[] }[];
  /** The two signals cross, and are independent. Otherwise any of a side's signals serves as well as another. */
  readonly crossing?: boolean;
}

function signalsOf(sides: readonly Color[], ...terms: number[][]): LocalKind['signals'] {
  return sides.flatMap((side) => terms.map((edges) => ({ side, edges })));
}

/**
 * A vertex's signals are the ways to break its constraint, and the first edge of an AND is the blue one. Where both
 * players own edges, each needs signals to punish the other.
 */
export const LOCAL_KINDS: Readonly<Record<string, LocalKind>> = {
  wire: { owners: ['white'], signals: signalsOf(['white'], [0]) },
  'wire-black': { owners: ['black'], signals: signalsOf(['white'], [0]) },
  and: { owners: ['black', 'black', 'black'], signals: signalsOf(['white'], [0, 1], [0, 2]) },
  or: { owners: ['black', 'black', 'black'], signals: signalsOf(['white'], [0, 1, 2]) },
  crossover: { owners: ['black', 'black'], signals: signalsOf(['white'], [0], [1]), crossing: true },
  'and-shared': { owners: ['white', 'black', 'black'], signals: signalsOf(COLORS, [0, 1], [0, 2]) },
  'or-shared': { owners: ['white', 'black', 'black'], signals: signalsOf(COLORS, [0, 1, 2]) },
};

/** Whose pawns surround the window. At the frontier, White's are above its middle and Black's below. */
export type Wall = Color | 'frontier';

/** Men for a kind of gadget. Points count from the window's lower left square. */
export interface LocalDesign {
  readonly kind: string;
  readonly wall: Wall;
  /** Only the rooks of the edges and the queens of the signals have moves. */
  readonly locked: boolean;
  /** The window, top row first, without the rooks of the edges. */
  readonly rows: readonly string[];
  /** For each edge, its rook's move from in to out. */
  readonly edges: readonly Step[];
  /** For each signal, its queen's move. */
  readonly signals: readonly Step[];
}

export const WORTH: Readonly<Record<string, number>> = { '.': 0, p: 1, n: 3, b: 3, r: 5, q: 9 };

/** A knight that leaves the window lands among pawns that protect each other. */
const MARGIN = 3;
const RACE_PLIES = 5;

/** The window's lower left square in the harness. */
export function windowCorner(wall: Wall, height: number): Point {
  return [MARGIN, { white: 1 + MARGIN, black: 1 - MARGIN - height, frontier: 1 - Math.floor(height / 2) }[wall]];
}

export function letterOf(side: Color, letter: string): string {
  return side === 'white' ? letter.toUpperCase() : letter;
}

/** Bit `edge` of a state is set while that edge points out. */
export function pointsOut(state: number, edge: number): boolean {
  return Boolean((state >> edge) & 1);
}

interface Offer {
  readonly step: Step;
  readonly man: string;
  /** What the man is worth, less what it takes. */
  readonly stake: number;
}

function movesOf(gadget: Gadget, place: readonly Man[], turn: Color): Offer[] {
  const { left, bottom, width } = gadget.frame;
  const position = openingPosition(gadget, { says: '', place, turn, legal: [] });
  const point = (square: Square): Point => [left + (square % width), bottom + Math.floor(square / width)];
  const worth = (square: Square): number => WORTH[PIECE_LETTERS[position.board[square]].toLowerCase()];
  return legalMoves(position).map(({ from, to }) => ({
    step: [point(from), point(to)],
    man: PIECE_LETTERS[position.board[from]],
    stake: worth(from) - worth(to),
  }));
}

function played([from, to]: Step, man: string): Man[] {
  return [
    [...from, '.'],
    [...to, man],
  ];
}

/** The man on `to` is taken by one that is worth less than `stake`, or by one that cannot be taken back. */
function lostOn(to: Point, stake: number, taker: Color): Clause {
  const takers = (limit: number): Man[] =>
    [...'pnbrq'].filter((role) => WORTH[role] < limit).map((role) => [...to, letterOf(taker, role)]);
  const reach = [
    goal('a cheap capture', ...takers(stake)),
    { ...goal('a safe capture', ...takers(Infinity)), safe: true },
  ];
  return { says: 'it loses material', turn: taker, side: taker, plies: 1, reach };
}

/** The promises for one state and one side to move. The design's points are already the harness's. */
function clausesOf(
  gadget: Gadget,
  { kind, locked, edges, signals }: LocalDesign,
  state: number,
  turn: Color,
): Clause[] {
  const { owners, signals: terms, crossing } = LOCAL_KINDS[kind];
  const when = `with (${owners.map((_, edge) => (pointsOut(state, edge) ? 'out' : 'in'))}), ${colorName(turn)}`;
  const allFlips = edges.map(
    ([inner, outer], edge): Step => (pointsOut(state, edge) ? [outer, inner] : [inner, outer]),
  );
  const place = allFlips.flatMap(([from, to], edge) => played([to, from], letterOf(owners[edge], 'r')));
  const flips = allFlips.filter((_, edge) => owners[edge] === turn);
  const own = signals.filter((_, at) => terms[at].side === turn);
  const open = signals.filter((_, at) => terms[at].side === turn && terms[at].edges.every((e) => pointsOut(state, e)));
  const free = [...flips, ...open];
  const sacrifices = movesOf(gadget, place, turn).filter(
    ({ step, stake }) =>
      stake > 0 &&
      !free.some((other) => `${other}` === `${step}`) &&
      (!locked || [...flips, ...own].some(([from]) => `${from}` === `${step[0]}`)),
  );
  const legal = [...free, ...sacrifices.map(({ step }) => step)];
  const names = Object.entries({ flips, 'open signals': open, sacrifices }).filter(([, { length }]) => length > 0);
  const has = names.length > 0 ? `only ${names.map(([name]) => name).join(' and ')}` : 'no move';
  const clauses: Clause[] = [{ says: `${when} has ${has}`, place, turn, legal }];
  const [queen, other] = [letterOf(turn, 'q'), opposite(turn)];
  for (const step of open) {
    const reach = [{ name: 'the output', men: played(step, queen).slice(1), safe: true }];
    clauses.push({
      says: `${when}'s queen is safe on her output`,
      place,
      turn,
      side: turn,
      plies: 1,
      reach,
      script: [step],
    });
  }
  const held = signals.filter(
    (_, at) =>
      terms[at].side === turn && terms[at].edges.some((edge) => owners[edge] === other && !pointsOut(state, edge)),
  );
  if (held.length > 0 && (crossing || held.length === own.length)) {
    const avoid = [goal('a shut output', ...held.map(([, output]): Man => [...output, queen]))];
    const race = { side: other, plies: RACE_PLIES, reach: [], avoid, survive: true, mayPass: [other] };
    clauses.push({ says: `${when} reaches no shut output in three moves`, place, turn, ...race });
  }
  if (sacrifices.length === 0) return clauses;
  const reach: (Goal & { next?: Clause[] })[] = [
    ...flips.map((step) => ({ name: 'a flip', men: played(step, letterOf(turn, 'r')) })),
    ...open.map((step) => ({ name: 'the output', men: played(step, queen) })),
    ...sacrifices.map(({ step, man, stake }) => ({
      name: 'a sacrifice',
      men: played(step, man),
      next: [lostOn(step[1], stake, other)],
    })),
  ];
  return [...clauses, { says: `${when} loses material by every sacrifice`, place, turn, side: other, plies: 1, reach }];
}

/** The design in its wall, with the contract above. Its diagram shows every edge pointing in. */
export function localGadget(design: LocalDesign, name = design.kind, summary = ''): Gadget {
  const { kind, wall, rows } = design;
  const { owners } = LOCAL_KINDS[kind];
  const corner = windowCorner(wall, rows.length);
  const shifted = (steps: readonly Step[]): Step[] =>
    steps.map(([from, to]) => [plus(corner, ...from), plus(corner, ...to)]);
  const placed = { ...design, edges: shifted(design.edges), signals: shifted(design.signals) };
  const men = rows.flatMap((row, down) =>
    [...row].map((letter, across): Man => {
      const point = plus(corner, across, rows.length - 1 - down);
      const edge = placed.edges.findIndex(([inner]) => `${inner}` === `${point}`);
      return [...point, edge < 0 ? letter : letterOf(owners[edge], 'r')];
    }),
  );
  // The kings stand to the right, too far for a check in the first three promises.
  const solid = inHarness(name, summary, () => {}, [], { width: rows[0].length + 14, rows: rows.length + 8 });
  const outside = ([x, y]: Man): boolean => rows[corner[1] + rows.length - 1 - y]?.[x - corner[0]] === undefined;
  const gadget = { ...solid, men, harness: solid.harness.filter(outside) };
  const states = Array.from({ length: 2 ** owners.length }, (_, state) => state);
  const contract = states.flatMap((state) => COLORS.flatMap((turn) => clausesOf(gadget, placed, state, turn)));
  return { ...gadget, contract };
}
