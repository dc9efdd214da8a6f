// Keeps what has been proved about the positions of one game, by whichever method, and passes it from move to move.
// The unit of knowledge is whether one side wins, so half a result, such as "White cannot lose", counts too.
import type { Budget, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { countMen } from '../chess/count-men.js';
import { positionKey } from '../chess/fen.js';
import { cannotMate, inCheck, legalMoves, play } from '../chess/rules.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import { isPawnEnding, MAX_ENDING_SQUARES } from '../pawns/ending.js';
import type { Judgement } from '../pawns/judgement.js';
import { GRADE } from '../pawns/proof/campaign.js';
import { MOST_MEN } from '../pawns/proof/table-shelf.js';
import { EndingSolver } from '../pawns/solver.js';
import { openStudy, provedMoves, type Study } from '../pawns/study.js';
import type { Probe, Tablebase } from '../tablebase/index.js';
import { fitsBeside } from './by-table.js';
import { type Proved, solvePosition, type Unsolved } from './solve.js';

/** What a result is worth to one side. */
export const WORTH = { loss: 0, draw: 1, win: 2 } as const;

/** Every table of four men on 8x8 fits the first. With five men the other methods are mostly quicker. */
const SECONDS_FOR_A_SMALL_TABLE = { fewMen: 2, mostMen: 0.25 };

/** The worth of a position to one side is proved to lie between these. */
export interface Bounds {
  readonly least: number;
  readonly most: number;
}

/** Whether `side` wins a position, or without a side, what its result is. */
export interface Question {
  readonly position: Position;
  readonly side?: Color;
}

export function resultWorth(worth: number, side: Color): Result {
  return [opposite(side), 'draw' as const, side][worth];
}

/** Whether the exact methods are made for a position: it is a pawn ending, or has few enough men for a table. */
export function isEnding(position: Position): boolean {
  return position.board.length <= MAX_ENDING_SQUARES && (isPawnEnding(position) || countMen(position) <= MOST_MEN);
}

function leadOf(position: Position): number {
  return countMen(position, 'white') - countMen(position, 'black');
}

export class Arbiter {
  /** The pawn solver in use, and the material lead that its search measures gains from. */
  solver: EndingSolver | undefined;
  private lead = 0;
  private readonly facts = new Map<string, Partial<Record<Color, boolean>>>();

  constructor(readonly tables: Tablebase) {}

  /** Drops the bare results, which may lack the moves that keep them. The pawn solver stays if it fits `megabytes`. */
  tidy(megabytes: number): void {
    this.facts.clear();
    if (this.solver && this.solver.space.bytesInUse > megabytes * MEGABYTE) this.solver = undefined;
  }

  /** Whether `side` wins, if that is proved. It searches nothing. */
  wins(position: Position, side: Color): boolean | undefined {
    const fact = this.facts.get(positionKey(position))?.[side];
    if (fact !== undefined) return fact;
    if (cannotMate(position, side)) return false;
    if (legalMoves(position).length === 0) return position.turn !== side && inCheck(position);
    const plies = countMen(position) > MOST_MEN ? undefined : this.tables.mateIn(position, side);
    return plies === undefined ? this.solver?.wins(position, side, GRADE.proved) : Number.isFinite(plies);
  }

  bounds(position: Position, side: Color): Bounds {
    const [wins, loses] = [this.wins(position, side), this.wins(position, opposite(side))];
    return {
      least: wins ? WORTH.win : loses === false ? WORTH.draw : WORTH.loss,
      most: loses ? WORTH.loss : wins === false ? WORTH.draw : WORTH.win,
    };
  }

  result(position: Position): Result | undefined {
    const { least, most } = this.bounds(position, 'white');
    return least === most ? resultWorth(least, 'white') : undefined;
  }

  /** The result with its distance, if a table that is at hand has the position. */
  probe(position: Position): Probe | undefined {
    return countMen(position) > MOST_MEN ? undefined : this.tables.probe(position);
  }

  /** The pawn solver's result, where it rests on an assumption. */
  guess(position: Position): Judgement | undefined {
    const judgement = this.result(position) ? undefined : this.solver?.judge(position);
    return judgement?.status === 'conditional' ? judgement : undefined;
  }

  private record(position: Position, side: Color, wins: boolean | undefined): void {
    if (wins === undefined) return;
    const key = positionKey(position);
    this.facts.set(key, { ...this.facts.get(key), [side]: wins, ...(wins && { [opposite(side)]: false }) });
  }

  /** Records that the side to move wins, or at least does not lose, by each of these moves. */
  recordMoves(position: Position, moves: readonly Move[], winning: boolean): void {
    const side = winning ? position.turn : opposite(position.turn);
    for (const move of moves) this.record(play(position, move), side, winning);
  }

  /** Brings a position and the positions after its moves into line, and keeps them should the solver be replaced. */
  reconcile(position: Position): void {
    const { solver } = this;
    // A proof may pass through a position that the solver cannot be asked about, such as a promotion with check.
    const isProved = (aim: 'win' | 'hold'): boolean => solver?.grade(position, position.turn, aim) === GRADE.proved;
    if (solver && (isProved('win') || isProved('hold')))
      this.recordMoves(position, provedMoves(solver, position, isProved('win')), isProved('win'));
    const next = legalMoves(position).map((move) => play(position, move));
    for (const side of COLORS) {
      // One move is enough for the mover to win, or to keep the other side from winning.
      const wanted = side === position.turn;
      const after = next.map((child) => this.wins(child, side));
      const hopeless = next.length > 0 && after.every((wins) => wins === !wanted);
      const wins = after.includes(wanted) ? wanted : hopeless ? !wanted : this.wins(position, side);
      this.record(position, side, wins);
      for (const [index, child] of next.entries()) this.record(child, side, wins === !wanted ? wins : after[index]);
    }
  }

  /** Prepares the tables of a position, if they are expected to take at most `seconds` and fit the budget. */
  async askTables(position: Position, seconds: number, meter: Meter): Promise<boolean> {
    if (countMen(position) > MOST_MEN) return false;
    // The pawn solver prepares one side's attack alone, which is enough to probe a win but not every move from it.
    if (COLORS.every((side) => this.tables.mateIn(position, side) !== undefined)) return true;
    const cost = this.tables.estimate(position);
    const fits = fitsBeside(this.tables, cost.megabytes, meter);
    const soon = cost.seconds <= Math.min(seconds, meter.secondsLeft * Math.sqrt(meter.threads));
    return fits && soon && (await this.tables.prepare(position, meter.share()));
  }

  /** Prepares the tables of a position if they are stored, or quick to build. */
  askSmallTables(position: Position, meter: Meter): Promise<boolean> {
    const { fewMen, mostMen } = SECONDS_FOR_A_SMALL_TABLE;
    return this.askTables(position, countMen(position) < MOST_MEN ? fewMen : mostMen, meter);
  }

  /** Explains a pawn ending. Where it splits into a sum, the solver that the sum advises takes over. */
  async study(position: Position, meter: Meter): Promise<Study> {
    const study = await openStudy(position, meter, this.tables);
    const advised = study.explanation.sum !== null && this.result(position) === undefined;
    if (advised) [this.solver, this.lead] = [study.solver, leadOf(position)];
    return study;
  }

  private openSides({ position, side }: Question): Color[] {
    return this.result(position) ? [] : (side ? [side] : COLORS).filter((it) => this.wins(position, it) === undefined);
  }

  /** Puts questions about `root` or its successors to the pawn solver. Returns the visits that it made. */
  async askPawns(root: Position, questions: readonly Question[], meter: Meter, visits?: number): Promise<number> {
    if (questions.every((question) => this.openSides(question).length === 0)) return 0;
    if (!this.solver || (isPawnEnding(root) && this.lead !== leadOf(root))) {
      [this.solver, this.lead] = [await EndingSolver.create(root, { tables: this.tables }), leadOf(root)];
    }
    const { solver } = this;
    const before = solver.effort.visits;
    const inquiries = questions.flatMap((question) => {
      const sides = this.openSides(question);
      const onlyFor = sides.length === 1 ? sides[0] : undefined;
      return sides.length === 0 ? [] : [solver.inquire(question.position, GRADE.proved, onlyFor)];
    });
    await solver.work(inquiries, meter, visits);
    return solver.effort.visits - before;
  }

  /** Tries every method on a position. */
  async askAll(position: Position, budget: Budget): Promise<Proved | Unsolved> {
    const report = await solvePosition(position, { tables: this.tables }, budget);
    if (report.status === 'unknown') for (const side of report.cannotWin) this.record(position, side, false);
    else {
      for (const side of COLORS) this.record(position, side, report.result === side);
      if (report.result !== opposite(position.turn)) this.recordMoves(position, report.moves, report.result !== 'draw');
    }
    return report;
  }
}
