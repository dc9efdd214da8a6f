// Judges the moves of one game. It goes from the last to the first, since a result settles half of the one before it.
// A move is a mistake only where the least that its player had is proved to be more than the most that is left.
import type { Meter } from '../base/budget.js';
import { makeFen, positionKey } from '../chess/fen.js';
import { legalMoves, play } from '../chess/rules.js';
import { type Move, opposite, type Position, sameMove } from '../chess/types.js';
import { isPawnEnding } from '../pawns/ending.js';
import type { Study } from '../pawns/study.js';
import { type Arbiter, isEnding, resultWorth, WORTH } from '../solve/arbiter.js';
import { isCapture, reasonFor, winningLine } from '../solve/commentary.js';
import type { Effort } from './effort.js';
import { explainMistake } from './reason.js';
import type { Doubt, Mistake, Puzzle, Trade } from './report.js';

/** A move of the game, between its positions. */
export interface Step {
  readonly ply: number;
  readonly position: Position;
  readonly move: Move;
  readonly next: Position;
  /** The game's next move, unless it ends here or that is a null move. */
  readonly reply?: Step;
}

const PLIES_SHOWN = 9;

export class Examiner {
  readonly mistakes: Mistake[] = [];
  /** By ply, since a move may be looked at twice. */
  readonly doubts = new Map<number, Doubt>();
  readonly trades: Trade[] = [];
  /** By position, so that a repetition gives one puzzle. */
  readonly puzzles = new Map<string, Puzzle>();

  constructor(
    private readonly arbiter: Arbiter,
    private readonly effort: Effort,
    private readonly meter: Meter,
    private readonly wantsPuzzles: boolean,
  ) {}

  /** Whether a move is proved to keep the result or to change it. */
  private verdict({ position, next }: Step): 'kept' | 'changed' | undefined {
    const [before, after] = [position, next].map((each) => this.arbiter.bounds(each, position.turn));
    if (before.least > after.most) return 'changed';
    return before.most <= after.least || legalMoves(position).length === 1 ? 'kept' : undefined;
  }

  /** Solves the position before a move, and where it is no ending, the endings that it could have been turned into. */
  private async solve(step: Step): Promise<void> {
    const { position, next } = step;
    const { arbiter, effort } = this;
    if (!isEnding(position)) {
      arbiter.reconcile(position);
      // Without a bound on what the move leaves, nothing could be held against it.
      if (arbiter.bounds(next, position.turn).most === WORTH.win) return;
      const endings = legalMoves(position)
        .map((move) => play(position, move))
        .filter((ending) => isEnding(ending) && positionKey(ending) !== positionKey(next));
      for (const ending of endings) if (!arbiter.result(position)) await effort.decide(ending);
    }
    await effort.decide(position, next);
  }

  /** Judges a move, after solving its position unless `solving` is false. Returns whether it has a verdict. */
  async examine(step: Step, solving: boolean): Promise<boolean> {
    if (solving) await this.solve(step);
    const verdict = this.verdict(step);
    if (verdict === 'changed') await this.addMistake(step);
    else if (!verdict) this.addDoubt(step);
    if (this.wantsPuzzles && (solving || verdict)) await this.addPuzzle(step);
    return verdict !== undefined;
  }

  /** The moves that are proved to keep `worth` for the mover, best first, and those that may. */
  private sortMoves(position: Position, worth: number): { keeping: Move[]; open: Move[] } {
    const { arbiter } = this;
    const [keeping, open]: Move[][] = [[], []];
    for (const move of legalMoves(position)) {
      const { least, most } = arbiter.bounds(play(position, move), position.turn);
      if (most >= worth) (least >= worth ? keeping : open).push(move);
    }
    const distance = (move: Move): number => arbiter.probe(play(position, move))?.plies ?? Number.MAX_SAFE_INTEGER;
    return { keeping: keeping.sort((a, b) => distance(a) - distance(b)), open };
  }

  private async workOnMoves(position: Position, worth: number, briefly: boolean): Promise<void> {
    const side = worth === WORTH.win ? position.turn : opposite(position.turn);
    const questions = this.sortMoves(position, worth).open.map((move) => ({ position: play(position, move), side }));
    await this.effort.decideMoves(position, questions, { briefly });
  }

  private lineFrom(position: Position, move: Move): Move[] {
    return [move, ...winningLine(this.arbiter, play(position, move), PLIES_SHOWN - 1)];
  }

  private async studyOf(position: Position): Promise<Study | undefined> {
    return isPawnEnding(position) && !this.meter.spent() ? this.arbiter.study(position, this.meter) : undefined;
  }

  /** Records a move whose verdict is `changed`. */
  private async addMistake({ ply, position, move, next }: Step): Promise<void> {
    const { arbiter, meter } = this;
    const { turn } = position;
    await this.workOnMoves(position, arbiter.bounds(position, turn).least, false);
    const isWhole = arbiter.result(position) && arbiter.result(next);
    if (!isWhole || this.sortMoves(position, arbiter.bounds(position, turn).least).open.length > 0)
      await this.effort.largeTable(position);
    const [had, left] = [position, next].map((each) => arbiter.bounds(each, turn));
    const { keeping: better, open: undecidedMoves } = this.sortMoves(position, had.least);
    const facts = {
      ply,
      fen: makeFen(position),
      move,
      before: resultWorth(had.least, turn),
      after: resultWorth(left.most, turn),
      exact: had.least === had.most && left.least === left.most,
      better,
      undecidedMoves,
      line: better.length > 0 ? this.lineFrom(position, better[0]) : [],
    };
    const [answer] = [...winningLine(arbiter, next, 1), ...this.sortMoves(next, WORTH.win - left.most).keeping];
    const study = await this.studyOf(position);
    const reason = await explainMistake({ arbiter, meter, position, had, left, answer, study }, facts);
    this.mistakes.push({ ...facts, reason });
  }

  /** Records an undecided move if, on the solver's assumptions, it changes the result. */
  private addDoubt({ ply, position, move, next }: Step): void {
    const { arbiter } = this;
    const guesses = [arbiter.guess(position), arbiter.guess(next)];
    const [before, after] = [position, next].map((each, index) => arbiter.result(each) ?? guesses[index]?.result);
    if (!before || !after || before === after || (before !== position.turn && after !== next.turn)) return;
    const assumptions = [...new Set(guesses.flatMap((guess) => guess?.assumptions ?? []))];
    this.doubts.set(ply, { ply, move, before, after, assumptions });
  }

  /** Records an undecided move if it begins an exchange that ends in an ending and leaves its player no win. */
  addTrade({ ply, position, move, next, reply }: Step): void {
    const { most } = this.arbiter.bounds(next, position.turn);
    const retaken = reply?.move.to === move.to && isEnding(reply.next);
    if (isCapture(position, move) && retaken && most < WORTH.win)
      this.trades.push({ ply, move, after: resultWorth(most, position.turn) });
  }

  /** Records the position before a move if it is proved to have one winning move among several. */
  private async addPuzzle({ ply, position, move }: Step): Promise<void> {
    const { arbiter, meter } = this;
    if (arbiter.result(position) !== position.turn || legalMoves(position).length === 1) return;
    if (this.sortMoves(position, WORTH.win).keeping.length > 1) return;
    await this.workOnMoves(position, WORTH.win, true);
    const { keeping, open } = this.sortMoves(position, WORTH.win);
    if (keeping.length !== 1 || open.length > 0) return;
    const [key] = keeping;
    const line = this.lineFrom(position, key);
    const reason = await reasonFor(arbiter, position, key, meter, await this.studyOf(position));
    this.puzzles.set(positionKey(position), { ply, fen: makeFen(position), line, found: sameMove(key, move), reason });
  }
}
