// Storer's boxes joined in a tree, as the squares on which queens can stand. Walls are two thick and inert, and an
// aisle is one square wide. A placement is a FORK's men as `[ahead, left, letter]` from its centre, entered from
// behind: `Q` is a queen of the guards' colour, `q` an enemy queen, and `p` an enemy pawn that only takes on the centre.
export const LINES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
export const roomOf = (radius) => range(-radius, radius).flatMap((x) => range(-radius, radius).map((y) => [x, y]));

const WALL = 2;
const FIXED_MEN = { S: { '0,0': 'Q' }, D: { '0,0': 'Q', '0,1': 'Q' }, F: {} };

/** A letter of a placement as a FEN letter, in a box with these guards. */
export const colored = (letter, guards) => (guards === 'white' ? letter : { Q: 'q', q: 'Q', p: 'P' }[letter]);

/**
 * White's START and the boxes of `tree`: `D` is a DEADEND, and `F` a FORK and the trees behind its left and right exit.
 * A square has its `point`, its `rays`, and in a FORK its `place` in the placement and the colour of the `guards`.
 */
export function assemble(tree, forkRadius) {
  const squares = [];
  const kinds = [...tree];
  const radiusOf = (kind) => (kind === 'F' ? forkRadius : 1);
  function build(kind, [x, y], [dx, dy], guards) {
    const radius = radiusOf(kind);
    const pointAt = (ahead, left) => [x + ahead * dx - left * dy, y + ahead * dy + left * dx];
    for (const place of roomOf(radius)) {
      const [ahead, left] = place;
      const man = FIXED_MEN[kind][place];
      const square = { point: pointAt(ahead, left), man: man && colored(man, guards), isInLine: ahead * left === 0 };
      if (kind === 'F') Object.assign(square, { place, guards, pawnTarget: Math.abs(ahead * left) === 1 && [x, y] });
      squares.push(square);
    }
    for (const turn of { S: [0], D: [], F: [1, -1] }[kind]) {
      const [ex, ey] = turn ? [-turn * dy, turn * dx] : [dx, dy];
      const along = (step, aside = 0) => [x + step * ex - aside * ey, y + step * ey + aside * ex];
      const aisle = radius + WALL + 1;
      for (const step of range(radius + 1, aisle + WALL)) {
        // The rest of the aisle can be reached only from these three squares, and by then play is over.
        for (const aside of step === aisle ? [0, -1, 1] : [0])
          squares.push({ point: along(step, aside), isAisle: step === aisle, isInLine: true });
      }
      const next = kinds.shift();
      build(next, along(aisle + WALL + 1 + radiusOf(next)), [ex, ey], guards === 'white' ? 'black' : 'white');
    }
  }
  build('S', [0, 0], [1, 0], 'white');
  const numbers = new Map(squares.map(({ point }, index) => [`${point}`, index]));
  const rayOf = ([x, y], [dx, dy]) => {
    const next = [x + dx, y + dy];
    return numbers.has(`${next}`) ? [numbers.get(`${next}`), ...rayOf(next, [dx, dy])] : [];
  };
  return squares.map(({ point, man, place, guards, isAisle, isInLine, pawnTarget }) => {
    const rays = LINES.map((line) => rayOf(point, line)).filter((ray) => ray.length > 0);
    return { point, man, place, guards, isAisle, isInLine, rays, pawnTarget: numbers.get(`${pawnTarget}`) };
  });
}

/** The FEN letter on each square, or `.`, with `placement` in every FORK. */
export function setUp(squares, placement) {
  const letters = new Map(placement.map(([ahead, left, letter]) => [`${ahead},${left}`, letter]));
  return squares.map(({ man, place, guards }) => man ?? colored(letters.get(`${place}`), guards) ?? '.');
}
