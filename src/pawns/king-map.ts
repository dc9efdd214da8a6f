// For the pawns as they stand, the result for every placement of the kings, and the mutual zugzwangs among them.
import type { Meter, Status } from '../base/budget.js';
import { kingOf } from '../chess/attacks.js';
import { type Judgement, judgementOf } from '../chess/judgement.js';
import { COLORS, type Color, opposite, type Position, type Result, type Square } from '../chess/types.js';
import type { Goal } from '../king-sets/strategy.js';
import { costOfMove } from './core.js';
import type { Cell } from './proof/frame.js';
import { Question } from './proof/question.js';
import type { Cells } from './proof/sets.js';
import { BLACK, type Shape, WHITE } from './proof/slices.js';
import { GRADE } from './proof/staged-proof.js';
import { type PawnSolver, type Query, resultOf } from './solver.js';

/** The square of each king. */
export type Kings = Readonly<Record<Color, Square>>;

/** The results of one placement of the kings. */
export interface MapEntry {
  readonly kings: Kings;
  /** By the side to move; null where that side cannot be to move. */
  readonly verdicts: Readonly<Record<Color, Judgement | null>>;
}

/** Squares that carry one number in an endgame book: with the kings on one of each, having to move costs. */
export interface Correspondence {
  readonly number: number;
  readonly white: readonly Square[];
  readonly black: readonly Square[];
}

/** The results of every placement of the kings. */
export interface KingMap {
  /** `proved` if every entry is. */
  readonly status: Status;
  /** Every legal placement of the two kings. */
  readonly entries: readonly MapEntry[];
  readonly zugzwangs: readonly MapEntry[];
  readonly corresponding: readonly Correspondence[];
}

/** Whether another method has proved that a side reaches a goal. */
export type ProvedKings = (kings: Kings, turn: Color, side: Color, goal: Goal) => boolean;

/** Placements that leave one king where it stands are what the diagrams show, so they get more of the work. */
const WEIGHT_OF_SHOWN = 4;
const LEAST_VISITS = 60_000;

class Mapper {
  private readonly shapes: Readonly<Record<Color, Shape>>;
  readonly placements: Record<Color, Kings[]> = { white: [], black: [] };

  constructor(
    private readonly solver: PawnSolver,
    position: Position,
    private readonly isProved?: ProvedKings,
  ) {
    const { space, proofs } = solver;
    const shapeFor = (side: Color): Shape =>
      (proofs[side].win.frame.locate({ ...position, enPassant: undefined }) as Cell).shape;
    this.shapes = { white: shapeFor('white'), black: shapeFor('black') };
    const { white, black, king, freePiece } = this.shapes.white;
    const { frame } = proofs.white.win;
    for (const turn of COLORS) {
      space.borrow(() => {
        const legal = space.scratch();
        space.sets.legal(legal, white.mask, black.mask, king, freePiece, turn === 'white');
        for (const [row, column] of space.cellsOf(legal)) {
          this.placements[turn].push({ white: frame.outward(row), black: frame.outward(column) });
        }
      });
    }
  }

  private cellOf(kings: Kings, turn: Color, side: Color): Cell {
    const { frame } = this.solver.proofs[side].win;
    const [row, column] = [frame.inward(kings[side]), frame.inward(kings[opposite(side)])];
    return { shape: this.shapes[side], turn: turn === side ? WHITE : BLACK, row, column };
  }

  grade(kings: Kings, turn: Color, side: Color, goal: Goal): number {
    if (this.isProved?.(kings, turn, side, goal)) return GRADE.proved;
    return this.solver.proofs[side][goal].gradeOf(this.cellOf(kings, turn, side));
  }

  private question(placements: readonly Kings[], turn: Color, side: Color, goal: 'win' | 'hold'): Question {
    const { space, proofs } = this.solver;
    const rival = goal === 'win' ? 'hold' : 'win';
    let open = placements;
    const wanted = (): Cells => {
      const isProved = (kings: Kings, color: Color, goal: Goal): boolean =>
        this.grade(kings, turn, color, goal) === GRADE.proved;
      open = open.filter((kings) => {
        const settled = COLORS.some((color) => isProved(kings, color, 'win'));
        return !settled && !isProved(kings, side, goal) && !isProved(kings, opposite(side), rival);
      });
      const cells = space.emptyScratch();
      for (const kings of open) {
        // Where an early pass has shown the opposite, the work is better spent on proving that.
        const doubted = Math.max(
          this.grade(kings, turn, opposite(side), rival),
          goal === 'hold' ? this.grade(kings, turn, side, 'win') : 0,
        );
        const { row, column } = this.cellOf(kings, turn, side);
        if (doubted < GRADE.bySafeQueen) space.sets.add(cells, row, column);
      }
      return cells;
    };
    const place = { shape: this.shapes[side], turn: turn === side ? WHITE : BLACK } as const;
    const reached = (): number => (open.length === 0 ? GRADE.proved : GRADE.none);
    return new Question(proofs[side][goal], side, goal, place, GRADE.proved, wanted, reached);
  }

  query(keep: (kings: Kings) => boolean, weight: number): Query {
    const questions = COLORS.flatMap((turn) => {
      const placements = this.placements[turn].filter(keep);
      return COLORS.flatMap((side) =>
        (['win', 'hold'] as const).map((goal) => this.question(placements, turn, side, goal)),
      );
    });
    return () => questions.map((question) => [question, weight * question.weight(() => GRADE.none)]);
  }
}

function isZugzwang({ verdicts: { white, black } }: MapEntry): boolean {
  const results = { white: white?.result, black: black?.result };
  return Boolean(results.white && results.black) && costOfMove(results as Record<Color, Result>) > 0;
}

/** White's squares that have the same answers share a number. The pairs in closest contact come first. */
export function numberSquares({ width }: Position, zugzwangs: readonly MapEntry[]): Correspondence[] {
  const gap = ({ white, black }: Kings): number =>
    ((white % width) - (black % width)) ** 2 + (Math.floor(white / width) - Math.floor(black / width)) ** 2;
  const answers = new Map<Square, Square[]>();
  for (const { kings } of zugzwangs.toSorted((a, b) => gap(a.kings) - gap(b.kings))) {
    answers.set(kings.white, [...(answers.get(kings.white) ?? []), kings.black]);
  }
  const groups = new Map<string, { number: number; white: Square[]; black: Square[] }>();
  for (const [white, black] of answers) {
    const key = black.sort((a, b) => a - b).join();
    const group = groups.get(key) ?? { number: groups.size + 1, white: [], black };
    groups.set(key, group);
    group.white.push(white);
  }
  return [...groups.values()];
}

/** Unless it is `thorough`, it takes a few seconds, or about twice the work that the solver has done so far. */
export async function mapKings(
  solver: PawnSolver,
  position: Position,
  meter: Meter,
  { thorough = false, isProved }: { readonly thorough?: boolean; readonly isProved?: ProvedKings } = {},
): Promise<KingMap> {
  const mapper = new Mapper(solver, position, isProved);
  const [white, black] = COLORS.map((color) => kingOf(position, color));
  const shown = mapper.query((kings) => kings.white === white || kings.black === black, WEIGHT_OF_SHOWN);
  const visits = thorough ? undefined : Math.max(LEAST_VISITS, solver.counter.visits);
  await solver.work([shown, mapper.query(() => true, 1)], meter, { visits });
  await solver.work([shown], meter, { visits });

  const byKings = new Map<number, { kings: Kings; verdicts: Record<Color, Judgement | null> }>();
  const statuses = new Set<Status>();
  for (const turn of COLORS) {
    for (const kings of mapper.placements[turn]) {
      const key = kings.white * position.board.length + kings.black;
      const entry = byKings.get(key) ?? { kings, verdicts: { white: null, black: null } };
      const judgement = judgementOf(resultOf((side, goal) => mapper.grade(kings, turn, side, goal) === GRADE.proved));
      entry.verdicts[turn] = judgement;
      statuses.add(judgement.status);
      byKings.set(key, entry);
    }
  }
  const entries = [...byKings].sort(([a], [b]) => a - b).map(([, entry]) => entry);
  const zugzwangs = entries.filter(isZugzwang);
  const status = statuses.has('unknown') ? 'unknown' : 'proved';
  return { status, entries, zugzwangs, corresponding: numberSquares(position, zugzwangs) };
}
