// Searches for Storer's FORK among the placements that his text allows: `node scripts/queen-forks.mjs [POSITIONS]`.
// Boxes stand on real squares, so every line of sight is real, but play is cut down to a wire frame: queens stop only
// where a man stood at first, on a centre or in an aisle, the walls are inert, and a side may pass. Who has a queen in
// an aisle at the start of its turn has won.
import { pathToFileURL } from 'node:url';

/** From a box's centre to its walls, which are two thick, and to the next centre across an aisle one square wide. */
const ROOM = 8;
const PITCH = 2 * ROOM + 4;
const LINES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

/** A tree is `D` for a dead end, or `F` and the trees behind the left and the right exit. */
const TRIALS = [
  { tree: 'FDD', winner: 'white' },
  { tree: 'FFDDD', winner: 'black' },
  { tree: 'FDFDD', winner: 'black' },
];

/** White's start queen and the boxes of a tree: the men and other stops by `x,y`, and the squares of the walls. */
export function assemble({ entry, exit, protectors, intruder, backers, pawn }, tree) {
  const [stops, walls, pawnTargets] = [new Map(), new Map(), new Map()];
  const letters = [...tree];
  function build([x, y], [dx, dy], kind, guard) {
    const point = (ahead, left) => [x + ahead * dx - left * dy, y + ahead * dy + left * dx];
    const put = (ahead, left, man) => stops.set(`${point(ahead, left)}`, man);
    const enemy = guard === 'Q' ? 'q' : 'Q';
    const isPort = (ahead, left) => (left === 0 && ahead > 0 === (kind === 'S')) || (ahead === 0 && kind === 'F');
    for (let ahead = -ROOM - 1; ahead <= ROOM + 1; ahead++) {
      for (let left = -ROOM - 1; left <= ROOM + 1; left++) {
        if (Math.max(Math.abs(ahead), Math.abs(left)) < ROOM || isPort(ahead, left)) continue;
        walls.set(`${point(ahead, left)}`, point(ahead, left)[1] >= y ? 'P' : 'p');
      }
    }
    if (kind === 'S') {
      put(0, 0, guard);
      return build(point(PITCH, 0), [dx, dy], letters.shift(), enemy);
    }
    put(-PITCH / 2, 0, 'aisle');
    put(-entry, 0, guard);
    if (kind === 'D') return put(-entry, 2, guard);
    put(0, 0, '.');
    for (let behind = 0; behind <= backers; behind++) put(intruder + behind, -intruder - behind, enemy);
    if (pawn) {
      const rank = y + (enemy === 'q' ? 1 : -1);
      const square = [1, -1].map((side) => `${x + side},${rank}`).find((each) => each !== `${point(1, -1)}`);
      stops.set(square, enemy === 'q' ? 'p' : 'P');
      pawnTargets.set(square, `${x},${y}`);
    }
    for (const [index, side] of [1, -1].entries()) {
      put(0, side * exit, guard);
      put(protectors[index][0], side * protectors[index][1], guard);
      build(point(0, side * PITCH), [-side * dy, side * dx], letters.shift(), enemy);
    }
  }
  build([0, 0], [1, 0], 'S', 'Q');
  return { stops, walls, pawnTargets };
}

/** For each stop, the stops along each line up to a wall. */
function raysOf({ stops, walls }) {
  const numbers = new Map([...stops.keys()].map((square, index) => [square, index]));
  return [...stops.keys()].map((square) => {
    const [x, y] = square.split(',').map(Number);
    return LINES.map(([dx, dy]) => {
      const ray = [];
      for (let step = 1; step < 2 * PITCH && !walls.has(`${x + step * dx},${y + step * dy}`); step++) {
        ray.push(numbers.get(`${x + step * dx},${y + step * dy}`));
      }
      return ray.filter((stop) => stop !== undefined);
    }).filter((ray) => ray.length > 0);
  });
}

/** Who gets the first free queen, and the loser's longest line; undefined if `most` positions do not tell. */
export function playOut(assembly, most) {
  const squares = [...assembly.stops.keys()];
  const rays = raysOf(assembly);
  // White's men are positive. A queen is 1 and a pawn 2.
  const board = Int8Array.from(assembly.stops.values(), (man) => ({ Q: 1, q: -1, P: 2, p: -2 })[man] ?? 0);
  const aisles = [...board.keys()].filter((stop) => assembly.stops.get(squares[stop]) === 'aisle');
  const targets = squares.map((square) => squares.indexOf(assembly.pawnTargets.get(square)));
  const known = new Map();
  let positions = 0;
  const isFree = (side) => aisles.some((stop) => board[stop] === side);
  function movesOf(side) {
    const [loud, quiet] = [[], []];
    for (let from = 0; from < board.length; from++) {
      if (board[from] === 2 * side && board[targets[from]] * side < 0) loud.push([from, targets[from]]);
      if (board[from] !== side) continue;
      for (const ray of rays[from]) {
        for (const to of ray) {
          if (board[to] * side <= 0) (board[to] || aisles.includes(to) ? loud : quiet).push([from, to]);
          if (board[to]) break;
        }
      }
    }
    // Against a queen in an aisle, only taking it helps.
    return isFree(-side) ? loud.filter(([, to]) => board[to] && aisles.includes(to)) : [...loud, [0, 0], ...quiet];
  }
  function after([from, to], look) {
    const [man, taken] = [board[from], board[to]];
    board[from] = 0;
    board[to] = man;
    const seen = look();
    board[to] = taken;
    board[from] = man;
    return seen;
  }
  function wins(hero, side, plies) {
    if (isFree(side)) return side === hero;
    const moves = movesOf(side);
    if (moves.length === 0 || plies <= 0 || positions > most) return moves.length === 0 && side !== hero;
    const key = String.fromCharCode(hero + 2, side + 2, ...board);
    const entry = known.get(key) ?? { won: Infinity, open: -1, hint: 0 };
    known.set(key, entry);
    if (entry.won <= plies || entry.open >= plies) return entry.won <= plies;
    if (plies > 2 && wins(hero, side, plies - 2)) return true;
    positions++;
    const settles = (move) => after(move, () => wins(hero, -side, plies - 1)) === (side === hero);
    const found = settles(moves[entry.hint]) ? entry.hint : moves.findIndex(settles);
    entry.hint = Math.max(found, 0);
    const won = found >= 0 === (side === hero);
    entry[won ? 'won' : 'open'] = plies;
    return won;
  }
  function lineOf(hero, side, plies) {
    const moves = isFree(side) ? [] : movesOf(side);
    const lengths = moves.map((move) =>
      after(move, () => [...Array(plies).keys(), plies].find((left) => left === plies || wins(hero, -side, left))),
    );
    const length = Math[side === hero ? 'min' : 'max'](...lengths);
    const move = moves[lengths.indexOf(length)];
    return move ? [move.map((stop) => squares[stop]), ...after(move, () => lineOf(hero, -side, length))] : [];
  }
  for (let plies = 1; positions <= most; plies++) {
    const hero = plies % 2 ? 1 : -1;
    if (wins(hero, 1, plies))
      return { winner: hero > 0 ? 'white' : 'black', plies, line: () => lineOf(hero, 1, plies) };
  }
}

/** One design for each wire frame. Each protector sees the entry guard and one exit guard. */
function* designs() {
  const sees = ([x, y], [toX, toY]) => x === toX || y === toY || Math.abs(x - toX) === Math.abs(y - toY);
  const frames = new Set();
  const near = [2, 3, 4];
  const squares = [-4, -3, -2, -1, 1, 2, 3, 4].flatMap((x) => [1, ...near].map((y) => [x, y]));
  for (const [entry, exit] of near.flatMap((one) => near.map((other) => [one, other]))) {
    const posts = squares.filter((each) => sees(each, [-entry, 0]) && sees(each, [0, exit]));
    for (const protectors of posts.flatMap((left) => posts.map((right) => [left, right]))) {
      for (const [intruder, backers] of [1, 2, 3, 4].flatMap((one) => [0, 1, 2].map((other) => [one, other]))) {
        for (const pawn of [true, false]) {
          const design = { entry, exit, protectors, intruder, backers, pawn };
          const assembly = assemble(design, 'FDD');
          const rays = raysOf(assembly);
          const men = [...assembly.stops.values()];
          // No two men share a square, and no queen attacks an enemy but the guards across the three aisles.
          const attacks = rays.flatMap((lines, from) =>
            lines.filter((ray) => men[from] === 'Q' && men[ray.find((stop) => /^[qp]$/i.test(men[stop]))] === 'q'),
          );
          const frame = JSON.stringify([men, rays.map((lines) => lines.toSorted())]);
          if (men.length !== 15 + backers + Number(pawn) || attacks.length !== 3 || frames.has(frame)) continue;
          frames.add(frame);
          yield design;
        }
      }
    }
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const tally = {};
  for (const design of designs()) {
    let verdict = 'plays right';
    for (const { tree, winner } of TRIALS) {
      const outcome = playOut(assemble(design, tree), Number(process.argv[2] ?? 100_000));
      if (outcome?.winner === winner) continue;
      verdict = outcome ? `the wrong side wins ${tree}` : `${tree} is undecided`;
      break;
    }
    console.log(JSON.stringify(design), verdict);
    tally[verdict] = (tally[verdict] ?? 0) + 1;
  }
  console.log(tally);
}
