// "There is a king-hunt tile of this shape" as CNF. The unknowns are the pawns and, for each passage, the king's path.
// A passage visits no square twice, so the board is copied once for each square and not for each move: what the solver
// learns about a place then holds however late the king comes there.
import { Cnf, TRUE } from './cnf.mjs';

const HEADINGS = { SE: [1, -1], SW: [-1, -1], NW: [-1, 1], NE: [1, 1] };
// A square is one number, so that offsets add.
const ROW = 256;
const at = (x, y) => y * ROW + x;
const pointOf = (square) => [square - ROW * Math.round(square / ROW), Math.round(square / ROW)];
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const box = (left, right, low, high) => range(low, high).flatMap((y) => range(left, right).map((x) => at(x, y)));
const WINDOW = box(-2, 2, -2, 1);
const NEAR = box(-3, 3, -3, 2);
const TOUCHED = [0, -ROW - 1, -ROW + 1, ...box(-2, 2, -2, -2)];
const STEPS = box(-1, 1, -1, 1).filter((step) => step !== 0);
const CHECKS = [-1, 1].flatMap((side) =>
  [0, 1, 2].map((file) => ({ from: at(file * side, -2), to: at(side, -1), taker: 2 * side, push: file === 1 })),
);
const WIRE = { 2: 'p', 1: 'p', '-1': 'p', '-3': 'P', '-4': 'P' };

// A board is a pair of functions from a square to a literal: a white pawn, and a black one.
const changed = (board, changes) => ({
  white: (square) => (square in changes ? (changes[square] === 'P' ? TRUE : -TRUE) : board.white(square)),
  black: (square) => (square in changes ? (changes[square] === 'p' ? TRUE : -TRUE) : board.black(square)),
});
const checking = (board, king, { from, to }) => changed(board, { [king + from]: '.', [king + to]: 'P' });
const canCheck = ({ white, black }, king, { from, to, push }) =>
  push ? [white(king + from), -white(king + to), -black(king + to)] : [white(king + from), black(king + to)];
const barred = ({ white, black }, square) => [black(square), white(square - ROW - 1), white(square - ROW + 1)];
const noCheck = (board, king) => CHECKS.map((check) => canCheck(board, king, check).map((each) => -each));

export function encodeTile({ kind, owner, ins, outs, reach }, width) {
  const cnf = new Cnf();
  const along = (port, square) => HEADINGS[port][0] * pointOf(square)[0] + HEADINGS[port][1] * pointOf(square)[1];
  const owned = box(-30, 30, -30, 30).filter((square) => Object.keys(reach).every((p) => along(p, square) <= reach[p]));
  const slope = (port) => HEADINGS[port][0] * HEADINGS[port][1];
  /** The square of a wire so many steps outside the seam between two tiles. */
  const outside = (port, steps) => at(...HEADINGS[port]) * ((reach[port] + 1) / 2 + steps);
  const seen = (port, from, to) => range(from, to).flatMap((steps) => WINDOW.map((d) => outside(port, steps) + d));
  const walked = (port, from, to) =>
    Object.fromEntries(
      range(from, to).flatMap((steps) => [
        [outside(port, steps) + at(slope(port), -1), 'P'],
        [outside(port, steps) + at(slope(port), -2), '.'],
      ]),
    );
  const wires = {};
  for (const port of [...ins, ...outs]) {
    for (const square of [...seen(port, -4, -1).filter((each) => !owned.includes(each)), ...seen(port, 0, 4)]) {
      wires[square] = WIRE[pointOf(square)[1] - slope(port) * pointOf(square)[0]] ?? '.';
    }
  }
  const pawns = new Map(owned.filter((each) => !(each in wires)).map((each) => [each, [cnf.fresh(), cnf.fresh()]]));
  for (const colours of pawns.values()) cnf.atMostOne(colours);
  // Where the ports allow, a crossing is sought among the tiles that are their own mirror image, with one passage.
  const isSymmetric = kind === 'crossing' && ins[0][0] === ins[1][0];
  for (const square of isSymmetric ? pawns.keys() : []) {
    if (pointOf(square)[0] > 0) pawns.set(square, pawns.get(square - 2 * pointOf(square)[0]));
  }
  const first = changed({ white: (each) => pawns.get(each)?.[0], black: (each) => pawns.get(each)?.[1] }, wires);

  /** White's check loses at once: Black has an answer after which there is no other. */
  function refuted(board, king, check, hasRoom) {
    const after = checking(board, king, check);
    const taken = changed(after, { [king + check.to]: 'p', [king + check.taker]: '.' });
    const steps = STEPS.map((step) => king + step).filter(hasRoom);
    return [
      cnf.implying([[board.black(king + check.taker)], ...noCheck(taken, king)]),
      ...steps.map((to) =>
        cnf.implying([...barred(after, to).map((each) => [-each]), ...noCheck(changed(after, { [to]: '.' }), to)]),
      ),
    ];
  }

  /** Black's step loses at once. */
  function mated(board, king) {
    return CHECKS.map((check) =>
      cnf.implying([
        ...[...canCheck(board, king, check), -board.black(king + check.taker)].map((each) => [each]),
        ...STEPS.map((step) => barred(checking(changed(board, { [king]: '.' }), king, check), king + step)),
      ]),
    );
  }

  /** From the port `entry`, or anywhere, to the port `end`, or to a win for the side `end`. */
  function passage(before, entry, end) {
    const exit = end in HEADINGS ? end : undefined;
    const ports = [entry, exit].filter(Boolean);
    const readable = new Set([...owned, ...ports.flatMap((port) => seen(port, -4, -1))]);
    const hasRoom = (square) => WINDOW.every((d) => readable.has(square + d));
    const nearWire = (port, square) =>
      along(port, square) >= -width && Math.abs(pointOf(square)[1] - slope(port) * pointOf(square)[0]) <= width;
    const spots = new Set(owned.filter((square) => hasRoom(square) && ports.some((port) => nearWire(port, square))));
    if (exit) spots.add(outside(exit, 0));
    const onward = STEPS.filter((step) => (exit ? along(exit, step) : 0) >= (entry ? along(entry, step) : 0));
    const closure = (king, sign) => {
      const found = new Set([king]);
      for (const from of found)
        for (const step of onward) if (spots.has(from + sign * step)) found.add(from + sign * step);
      return found;
    };
    const round = (kings, offsets) => new Set([...kings].flatMap((king) => offsets.map((d) => king + d)));
    const start = entry ? changed(before, walked(entry, 0, 5)) : before;
    const touchedBy = (kings) => ({ white: round(kings, TOUCHED), black: round(kings, [-ROW - 1, -ROW + 1]) });
    const varying = touchedBy(spots);
    /** Only a square that can have changed, and can still be looked at, needs a variable of its own. */
    const copy = (touched, ahead) => {
      const layer = (colour) => {
        const open = [...touched[colour]].filter((square) => ahead.has(square));
        const literals = new Map(open.map((square) => [square, cnf.fresh()]));
        return (square) => literals.get(square) ?? start[colour](square);
      };
      return { white: layer('white'), black: layer('black') };
    };
    const equal = (guard, one, other, squares) => {
      for (const colour of ['white', 'black']) {
        for (const square of squares) cnf.same(guard, one[colour](square), other[colour](square));
      }
    };
    const kept = new Set(exit ? (kind === 'join' ? varying.white : seen(exit, 1, 3)) : []);
    const last = copy(varying, kept);
    const stops = new Map(
      [...(entry ? closure(outside(entry, -1), 1) : spots)].map((king) => {
        const begins = entry ? (king === outside(entry, -1) ? TRUE : -TRUE) : pawns.has(king) ? cnf.fresh() : -TRUE;
        const ahead = round(closure(king, 1), NEAR);
        const board = begins === TRUE ? start : copy(touchedBy(closure(king, -1)), ahead);
        return [king, { begins, on: cnf.fresh(), board, ahead, ways: [begins] }];
      }),
    );
    const leaving = new Map();
    const arriving = new Map();
    const note = (events, square, literal) => events.set(square, [...(events.get(square) ?? []), literal]);
    const exits = [];
    for (const [king, stop] of stops) {
      const { on, board, begins } = stop;
      equal(begins, board, start, stop.ahead);
      if (!entry) for (const each of [start.white(king), ...barred(start, king)]) cnf.add(-begins, -each);
      stop.checks = CHECKS.map((check) =>
        cnf.implying([on, ...canCheck(board, king, check), -board.black(king + check.taker)].map((each) => [each])),
      );
      cnf.atMostOne(stop.checks);
      const checked = cnf.or(...stop.checks);
      const moved = { white: {}, black: {} };
      for (const [index, { from, to }] of CHECKS.entries()) {
        const played = stop.checks[index];
        moved.white[king + from] = cnf.and(moved.white[king + from] ?? board.white(king + from), -played);
        moved.white[king + to] = cnf.or(moved.white[king + to] ?? board.white(king + to), played);
        moved.black[king + to] = cnf.and(moved.black[king + to] ?? board.black(king + to), -played);
        note(leaving, king + from, played);
        note(arriving, king + to, played);
      }
      const after = {
        white: (square) => moved.white[square] ?? board.white(square),
        black: (square) => moved.black[square] ?? board.black(square),
      };
      note(leaving, king, on);
      stop.steps = STEPS.map((step) => {
        const to = king + step;
        const leaves = exit && king === outside(exit, 0);
        if (leaves ? to !== outside(exit, 1) : !stops.has(to) || !onward.includes(step)) return -TRUE;
        const played = cnf.implying([[checked], ...barred(after, to).map((each) => [-each])]);
        const then = changed(after, { [to]: '.' });
        const next = stops.get(to);
        if (next) equal(played, next.board, then, next.ahead);
        equal(
          played,
          last,
          then,
          [...stop.ahead].filter((square) => kept.has(square) && !next?.ahead.has(square)),
        );
        (leaves ? exits : stops.get(to).ways).push(played);
        return played;
      });
      cnf.atMostOne(stop.steps);
      if (end !== 'black') cnf.add(-on, checked);
      if (end !== 'white') cnf.add(-checked, ...stop.steps);
      // Clauses that say each other move is illegal or loses at once.
      stop.otherChecks = CHECKS.map((check) => [
        -on,
        ...canCheck(board, king, check).map((each) => -each),
        ...refuted(board, king, check, hasRoom),
      ]);
      stop.otherSteps = STEPS.map((step) => [
        -checked,
        ...barred(after, king + step),
        ...(hasRoom(king + step) ? mated(after, king + step) : []),
      ]);
    }
    const either = (events) => new Map([...events].map(([square, literals]) => [square, cnf.or(...literals)]));
    const [left, reached] = [either(leaving), either(arriving)];
    /** Implied by the rest, but it ties each copy to the tile before the path is known. */
    const tie = (board, square) => {
      if (board === start || start.white(square) === undefined) return;
      const [gone, come] = [left.get(square) ?? -TRUE, reached.get(square) ?? -TRUE];
      if (varying.white.has(square)) {
        cnf.add(-board.white(square), start.white(square), come);
        cnf.add(board.white(square), -start.white(square), gone);
      }
      if (!varying.black.has(square)) return;
      cnf.add(-board.black(square), start.black(square));
      cnf.add(board.black(square), -start.black(square), come);
      cnf.add(-board.black(square), -board.white(square));
    };
    for (const [king, { on, ways, board }] of stops) {
      cnf.same(TRUE, on, cnf.or(...ways));
      cnf.atMostOne(ways.filter((way) => way !== -TRUE));
      for (const d of NEAR) tie(board, king + d);
    }
    for (const square of kept) tie(last, square);
    const beginnings = [...stops.values()].map(({ begins }) => begins).filter((each) => each !== -TRUE);
    cnf.add(...beginnings);
    cnf.atMostOne(beginnings);
    if (exit) {
      cnf.add(...exits);
      equal(TRUE, last, changed(first, walked(exit, -4, 0)), seen(exit, 1, 3));
      // A join's other wire must still be plain when the king comes along it.
      for (const port of kind === 'join' ? ins : []) if (port !== entry) equal(TRUE, last, first, seen(port, 0, 2));
    }
    return { stops, last };
  }

  /** No move but the passage's own is worth making, except where `other` parts from it. */
  function force({ stops }, other, parts) {
    for (const [king, stop] of stops) {
      const twin = other?.stops.get(king);
      for (const [side, own, rest] of [
        ['white', 'checks', 'otherChecks'],
        ['black', 'steps', 'otherSteps'],
      ]) {
        for (const [index, clause] of stop[rest].entries()) {
          const chosen = twin && side === owner ? cnf.and(parts.get(king), twin[own][index]) : -TRUE;
          cnf.add(...clause, stop[own][index], chosen);
        }
      }
    }
  }

  const passages = [];
  const forced = (...where) => {
    passages.push(passage(...where));
    force(passages.at(-1));
    return passages.at(-1);
  };
  if (kind === 'fork') {
    passages.push(...outs.map((port) => passage(first, ins[0], port)));
    const parts = new Map(owned.map((square) => [square, cnf.fresh()]));
    cnf.atMostOne([...parts.values()]);
    force(passages[0], passages[1], parts);
    force(passages[1], passages[0], parts);
  } else if (kind === 'join') {
    for (const [index, port] of ins.entries()) forced(forced(first, port, outs[0]).last, ins[1 - index], owner);
  } else if (kind === 'crossing' && !isSymmetric)
    for (const [index, port] of ins.entries()) forced(first, port, outs[index]);
  else forced(first, ins[0], outs[0] ?? owner);

  return {
    variables: cnf.variables,
    clauses: cnf.clauses,
    /** Each owned square with its man, given the true literals of a model. */
    read: (model) =>
      owned.map((square) => {
        const king = kind === 'start' && model.has(passages[0].stops.get(square)?.begins);
        const letter = model.has(first.white(square)) ? 'P' : model.has(first.black(square)) ? 'p' : '.';
        return [...pointOf(square), king ? 'k' : letter];
      }),
  };
}
