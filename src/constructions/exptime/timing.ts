// The timing inequalities, measured on the men of a board: every compiled board must pass before it is given out.
import { ZugzwangError } from '../../base/errors.js';
import { KNIGHT_JUMPS } from '../../chess/attacks.js';
import { type Board, EMPTY, type Square } from '../../chess/types.js';
import { type Charge, lengthOf, type Plan } from '../../games/g3/plan-format.js';

/** The counts of moves that decide every race. */
export interface Timing {
  /** The row of the fuses, counted from the frontier. */
  readonly fuseRow: number;
  /** From the accusation to mate, with no gate shut. */
  readonly accuserMoves: number;
  /** From taking the accusing pawn to mate, with a gate open. */
  readonly defenderMoves: number;
}

/** Before its knight starts, a defender makes this many moves more than the fuse's row, and an accuser one fewer. */
const DEFENDER_OVERHEAD = 6;
const LEAST_SPARE_ROWS = 8;

/** One more than the knight's moves from each hole to the nearer mating hole, and 0 where there is no way. */
function measureLevels({ board }: Board, jumps: readonly number[], mates: readonly Square[]): Uint16Array {
  const levels = new Uint16Array(board.length);
  for (let layer = mates, level = 1; layer.length > 0; level++) {
    const next = new Set<Square>();
    for (const square of layer) levels[square] = level;
    for (const square of layer) {
      for (const jump of jumps) if (board[square + jump] === EMPTY && !levels[square + jump]) next.add(square + jump);
    }
    layer = [...next];
  }
  return levels;
}

/** `board` has no rooks in its gates. Throws if an inequality fails, which would be a fault of the compiler. */
export function checkTiming(
  board: Board,
  mates: readonly Square[],
  charges: readonly Charge[],
  plan: Plan,
  timing: Timing,
): void {
  const jumps = KNIGHT_JUMPS.map(({ files, ranks }) => ranks * board.width + files);
  const levels = measureLevels(board, jumps, mates);
  const gates = new Map(plan.gates);
  const demand = (holds: boolean, what: string): void => {
    if (!holds) throw new ZugzwangError('bad-timing', `The compiled board breaks a timing inequality: ${what}.`);
  };
  const hasShortestWay = (start: Square, shut: ReadonlySet<Square | undefined>): boolean => {
    const waiting = [start];
    const seen = new Set(waiting);
    for (const square of waiting) {
      if (levels[square] === 1) return true;
      for (const jump of jumps) {
        const next = square + jump;
        if (levels[next] !== levels[square] - 1 || shut.has(next) || seen.has(next)) continue;
        seen.add(next);
        waiting.push(next);
      }
    }
    return false;
  };
  const defenderJumps = timing.defenderMoves - timing.fuseRow - DEFENDER_OVERHEAD;
  demand(timing.accuserMoves === timing.defenderMoves + 1, 'the accuser must need one move more than the defender');
  demand(timing.fuseRow >= defenderJumps + LEAST_SPARE_ROWS, 'the fuses are too near the frontier');
  charges.forEach(({ term, gatesWanted }, index) => {
    for (const role of ['accuser', 'defender'] as const) {
      const { routes } = plan.races[index][role];
      const wanted = defenderJumps + (role === 'accuser' ? 2 : 0);
      const first = routes[0][0][0] + routes[0][0][1];
      const place = `the ${role} of [${term.join(', ')}]`;
      demand(
        levels[first] === wanted && routes.every((route) => lengthOf(route) === wanted),
        `${place} has a way of another length`,
      );
      const shut = new Set(gatesWanted[role].flatMap((literal) => (literal === null ? [] : [gates.get(literal)])));
      demand(shut.size === 0 || !hasShortestWay(first, shut), `${place} has a way round his gates`);
    }
  });
}
