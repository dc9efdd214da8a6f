// The designs of a local 2CL gadget in one window, as clauses. At first they say only that the flips and the open
// signals can be played. `learn` adds that other moves are sacrifices, as src/constructions/exptime/local-contract.ts
// demands. Each of its clauses names one move's squares, and those from which the man could be taken.
import { ALL_DIRECTIONS, KNIGHT_JUMPS } from '../dist/chess/attacks.js';
import { COLORS, opposite } from '../dist/chess/types.js';
import { plus } from '../dist/constructions/exptime/half.js';
import { LOCAL_KINDS, letterOf, pointsOut, WORTH, windowCorner } from '../dist/constructions/exptime/local-contract.js';

export const LETTERS = [...'.PNBRQpnbrq'];
const ROLES = [...'pnbrq'];
const [TRUE, FALSE] = [1, -1];
const FORWARD = { white: 1, black: -1 };

const range = (length) => Array.from({ length }, (_, index) => index);
const offset = ([x, y], [toX, toY]) => [toX - x, toY - y];
const onLine = ([dx, dy]) => (dx === 0) !== (dy === 0) || (dx !== 0 && Math.abs(dx) === Math.abs(dy));

function squaresBetween(from, to) {
  const [dx, dy] = offset(from, to);
  const length = Math.max(Math.abs(dx), Math.abs(dy));
  return range(length - 1).map((step) => plus(from, (step + 1) * Math.sign(dx), (step + 1) * Math.sign(dy)));
}

/** A move's distances in files and ranks, whatever its direction: `1,2` is a knight's. */
export function shapeOf(from, to) {
  return `${offset(from, to)
    .map(Math.abs)
    .sort((a, b) => a - b)}`;
}

/** Whether the ends of each move lie on opposite sides of the other. */
export function crosses(first, second) {
  const side = ([from, to], point) => {
    const [[dx, dy], [x, y]] = [offset(from, to), offset(from, point)];
    return dx * y - dy * x;
  };
  return side(first, second[0]) * side(first, second[1]) < 0 && side(second, first[0]) * side(second, first[1]) < 0;
}

function remembered(compute) {
  const known = new Map();
  return (...values) => {
    const key = `${values}`;
    if (!known.has(key)) known.set(key, compute(...values));
    return known.get(key);
  };
}

/** With `corridor`, a rook that points in stands between the queen and the output of each of its signals. */
export function encodeWindow({ kind, wall, locked, corridor, width, height }) {
  const { owners, signals: terms, crossing } = LOCAL_KINDS[kind];
  const clauses = [[TRUE]];
  let variables = 1;
  const demand = (...literals) => literals.includes(TRUE) || clauses.push(literals.filter((each) => each !== FALSE));
  const gate = remembered((...inputs) => {
    const output = ++variables;
    for (const input of inputs) demand(-output, input);
    demand(output, ...inputs.map((input) => -input));
    return output;
  });
  function and(...literals) {
    const inputs = literals.filter((each) => each !== TRUE);
    return inputs.includes(FALSE) ? FALSE : inputs.length > 1 ? gate(...inputs) : (inputs[0] ?? TRUE);
  }
  const or = (...literals) => -and(...literals.map((each) => -each));
  const atMostOne = (literals) => {
    for (const [at, one] of literals.entries()) for (const other of literals.slice(0, at)) demand(-one, -other);
  };
  /** Variables for exactly one of `options`. */
  function choice(options) {
    const literals = new Map(options.map((option) => [`${option}`, ++variables]));
    demand(...literals.values());
    atMostOne([...literals.values()]);
    const is = (option) => literals.get(`${option}`) ?? FALSE;
    return { is, read: (model) => options.find((option) => model.has(is(option))) };
  }

  const squaresWithin = (margin) =>
    range(height + 2 * margin).flatMap((y) => range(width + 2 * margin).map((x) => [x - margin, y - margin]));
  const window = squaresWithin(0);
  const cells = range(height).map(() => range(width).map(() => choice(LETTERS)));
  const [edges, signals] = [owners, terms].map((each) => each.map(() => [choice(window), choice(window)]));
  const states = range(2 ** owners.length);
  const isOpen = (state, signal) => terms[signal].edges.every((edge) => pointsOut(state, edge));
  const flipOf = (state, edge) => (pointsOut(state, edge) ? edges[edge].toReversed() : edges[edge]);

  const drawn = ([x, y], letter) =>
    cells[y]?.[x]?.is(letter) ?? (letter === (windowCorner(wall, height)[1] + y > 0 ? 'P' : 'p') ? TRUE : FALSE);
  const stands = remembered((state, point, letter) => {
    const rooks = owners.map((_, edge) => flipOf(state, edge)[0].is(point));
    if (letter === '.') return and(drawn(point, '.'), -or(...rooks));
    return or(drawn(point, letter), ...rooks.filter((_, edge) => letter === letterOf(owners[edge], 'r')));
  });
  const anyOf = (state, point, side, roles) => or(...roles.map((role) => stands(state, point, letterOf(side, role))));
  const isEmpty = (state, point, left) => (`${point}` === `${left}` ? TRUE : stands(state, point, '.'));
  /** Along a line from `point`, after `skipped` men, comes one of `side` in one of `roles`. The square `left` is empty. */
  const comes = remembered((state, point, dx, dy, left, skipped, side, roles) => {
    const next = plus(point, dx, dy);
    const empty = isEmpty(state, next, left);
    const onward = (men) => comes(state, next, dx, dy, empty === TRUE ? [] : left, men, side, roles);
    const here = () => (skipped ? and(-empty, onward(skipped - 1)) : anyOf(state, next, side, roles));
    return or(empty === TRUE ? FALSE : here(), empty === FALSE ? FALSE : and(empty, onward(skipped)));
  });
  /** For each direction from `to`, whether a man of `side` attacks from there once `from` is empty. Knights come last. */
  function attacks(state, [from, to], side, roles = ROLES, skipped = 0) {
    const back = offset(to, from);
    const near = (role, dx, dy) =>
      !skipped && roles.includes(role) && `${back}` !== `${[dx, dy]}`
        ? anyOf(state, plus(to, dx, dy), side, [role])
        : FALSE;
    const lines = ALL_DIRECTIONS.map(({ files: dx, ranks: dy }) => {
      const left = onLine(back) && `${back.map(Math.sign)}` === `${[dx, dy]}` ? from : [];
      const sliders = roles.filter((role) => role === 'q' || role === (dx && dy ? 'b' : 'r'));
      const pawn = dx !== 0 && dy === -FORWARD[side] ? near('p', dx, dy) : FALSE;
      return or(pawn, comes(state, to, dx, dy, left, skipped, side, sliders));
    });
    return [...lines, or(...KNIGHT_JUMPS.map(({ files, ranks }) => near('n', files, ranks)))];
  }
  const takenByLess = remembered((state, move, taker, stake) =>
    or(
      ...attacks(
        state,
        move,
        taker,
        ROLES.filter((role) => WORTH[role] < stake),
      ),
    ),
  );
  /** The man is not protected, not even from behind the one that takes it. */
  const takenForNothing = remembered((state, move, taker) => {
    const behind = attacks(state, move, opposite(taker), ROLES, 1);
    const takers = attacks(state, move, taker).map((attack, direction) => and(attack, -behind[direction]));
    return and(or(...takers), -or(...attacks(state, move, opposite(taker))));
  });
  const clearBetween = remembered((state, from, to) =>
    and(...squaresBetween(from, to).map((point) => stands(state, point, '.'))),
  );
  /** Literals that all hold if a man of this role on `from` can go to `to`. */
  function canMove(state, side, role, from, to) {
    const [dx, dy] = offset(from, to);
    if (role === 'p') {
      if (dy !== FORWARD[side] || Math.abs(dx) > 1) return [FALSE];
      return [dx === 0 ? stands(state, to, '.') : anyOf(state, to, opposite(side), ROLES)];
    }
    const free = -anyOf(state, to, side, ROLES);
    if (role === 'n') return [shapeOf(from, to) === '1,2' ? free : FALSE];
    return onLine([dx, dy]) && role !== (dx && dy ? 'r' : 'b') ? [free, clearBetween(state, from, to)] : [FALSE];
  }

  for (const point of window) {
    atMostOne(edges.flat().map((square) => square.is(point)));
    for (const square of [...edges.flat(), ...signals.map(([, output]) => output)])
      demand(-square.is(point), drawn(point, '.'));
    for (const [at, [sender]] of signals.entries())
      demand(-sender.is(point), drawn(point, letterOf(terms[at].side, 'q')));
  }
  const steps = window.flatMap((from) => window.map((to) => [from, to]));
  const lines = steps.filter((step) => onLine(offset(...step)));
  const isNot = ([start, end], [from, to]) => [-start.is(from), -end.is(to)];
  for (const step of steps) {
    if (!onLine(offset(...step))) {
      for (const move of [...edges, ...signals]) demand(...isNot(move, step));
      continue;
    }
    for (const state of states) {
      for (const [edge, side] of owners.entries()) {
        for (const needed of canMove(state, side, 'r', ...step)) demand(...isNot(flipOf(state, edge), step), needed);
      }
      for (const [at, { side }] of terms.entries()) {
        if (!isOpen(state, at)) continue;
        const safe = -takenByLess(state, step, opposite(side), Infinity);
        for (const needed of [...canMove(state, side, 'q', ...step), safe]) demand(...isNot(signals[at], step), needed);
      }
    }
  }
  const is = ([start, end], [from, to]) => and(start.is(from), end.is(to));
  for (const [at, term] of corridor ? terms.entries() : []) {
    for (const line of lines) {
      const inner = squaresBetween(...line);
      for (const edge of term.edges) demand(...isNot(signals[at], line), ...inner.map(edges[edge][0].is));
    }
  }
  for (const line of crossing ? lines : []) {
    demand(
      ...isNot(signals[0], line),
      ...lines.filter((other) => crosses(line, other)).map((other) => is(signals[1], other)),
    );
  }

  function demandSacrifice(state, side, role, [from, to]) {
    const legal = [anyOf(state, from, side, [role]), ...canMove(state, side, role, from, to)];
    if (legal.includes(FALSE)) return;
    const flips = owners.flatMap((owner, edge) => (role === 'r' && owner === side ? [flipOf(state, edge)] : []));
    const own = range(terms.length).filter((at) => role === 'q' && terms[at].side === side);
    const open = own.filter((at) => isOpen(state, at)).map((at) => signals[at]);
    const excused = [...legal.map((each) => -each), ...[...flips, ...open].map((move) => is(move, [from, to]))];
    const mobile = [...flips, ...own.map((at) => signals[at])];
    if (locked) demand(...excused, ...mobile.map(([start]) => start.is(from)));
    if (locked && mobile.length === 0) return;
    const taker = opposite(side);
    for (const victim of ['.', ...ROLES]) {
      const [takes, stake] = [stands(state, to, letterOf(taker, victim)), WORTH[role] - WORTH[victim]];
      if (takes === FALSE) continue;
      const losses =
        stake > 0 ? [takenByLess(state, [from, to], taker, stake), takenForNothing(state, [from, to], taker)] : [];
      demand(...excused, -takes, ...losses);
    }
  }

  /** The literals that spell a design. */
  const spell = (design) => [
    ...window.map(([x, y]) => cells[y][x].is(design.rows[height - 1 - y][x])),
    ...[...design.edges, ...design.signals].flat().map((point, at) => [...edges, ...signals].flat()[at].is(point)),
  ];

  return {
    clauses,
    variables: () => variables,
    /** A move of this shape broke the contract. No move of its shape may, on any square and in any state. */
    learn(shape) {
      // The wall's pawns can move into the window, and a knight can leave it by two squares.
      const moves = squaresWithin(1).flatMap((from) => squaresWithin(2).map((to) => [from, to]));
      for (const move of moves.filter((each) => shapeOf(...each) === shape)) {
        for (const state of states)
          for (const side of COLORS) for (const role of ROLES) demandSacrifice(state, side, role, move);
      }
    },
    read(model) {
      const rows = cells.map((row) => row.map((cell) => cell.read(model)).join('')).reverse();
      const readSteps = (moves) => moves.map((move) => move.map((square) => square.read(model)));
      return { kind, wall, locked, rows, edges: readSteps(edges), signals: readSteps(signals) };
    },
    spell,
    exclude: (design) => demand(...spell(design).map((literal) => -literal)),
  };
}
