// Plays any position perfectly as far as it can be solved, and says why. In a pawn ending it follows the control
// procedure; it finishes with the tables or a short mate where it can, since those are quicker than the proof's lines.
import { type Budget, Meter } from '../base/budget.js';
import { fitsBitboard } from '../chess/bitboard.js';
import { countMen } from '../chess/count-men.js';
import { CHESS } from '../chess/game.js';
import { legalMoves, play } from '../chess/rules.js';
import { type Color, colorOf, type Move, opposite, type Position } from '../chess/types.js';
import { type Choice, Control, type LastMove } from '../pawns/control.js';
import { firstPiece, isPawnEnding } from '../pawns/ending.js';
import type { Judgement } from '../pawns/judgement.js';
import { GRADE } from '../pawns/proof/campaign.js';
import { MOST_MEN } from '../pawns/proof/table-shelf.js';
import { describeMove } from '../pawns/reasons.js';
import { openStudy, type Study } from '../pawns/study.js';
import { findMate } from '../problems/find-mate.js';
import { solvePosition } from './solve.js';

const SHORT_MATE = { kernel: 6, plain: 2, megabytes: 32 };
const SECONDS_FOR_TABLES = 8;
const SHARE_FOR_TABLES = 1 / 4;
/** Describing a move copies the board. */
const MOST_SQUARES_DESCRIBED = 4096;

function proved(result: Judgement['result']): Judgement {
  return { status: 'proved', result, assumptions: [] };
}

function describeMate(position: Position, move: Move, attacker: Color, plies: number): Choice {
  if (position.turn !== attacker) return { move, reason: 'holds out as long as it can' };
  return { move, reason: describeMove(position, move) + (plies > 1 ? `, with mate in ${(plies + 1) / 2}` : '') };
}

export class Player {
  private constructor(
    private readonly study: Study | undefined,
    private readonly budget: Budget,
  ) {}

  /** A player for the positions that can follow `start`. It keeps its proofs; each call may spend `budget` anew. */
  static async open(start: Position, budget: Budget = {}): Promise<Player> {
    return new Player(isPawnEnding(start) ? await openStudy(start, new Meter(budget)) : undefined, budget);
  }

  /** The result with best play. In a pawn ending it stops at a conditional one, unless `prove` is set. */
  async judge(position: Position, { prove = false } = {}, budget: Budget = this.budget): Promise<Judgement> {
    const meter = new Meter(budget);
    const known = await this.judgeInStudy(position, prove ? GRADE.proved : GRADE.conditional, meter);
    if (known) return known;
    const report = await solvePosition(position, {}, meter.share());
    return report.status === 'proved' ? proved(report.result) : { status: 'unknown', result: null, assumptions: [] };
  }

  private async judgeInStudy(position: Position, grade: number, meter: Meter): Promise<Judgement | undefined> {
    const moves = legalMoves(position);
    if (moves.length === 0) return proved(CHESS.whenStuck(position));
    if (!this.study) return undefined;
    const { solver } = this.study;
    const wins = (next: Position): boolean => solver.moves(next, 'win', GRADE.proved).length > 0;
    if (wins(position)) return proved(position.turn);
    if (moves.every((move) => wins(play(position, move)))) return proved(opposite(position.turn));
    const tabled = countMen(position) <= MOST_MEN ? solver.shelf.tables.probe(position) : undefined;
    if (tabled) return proved(tabled.result);
    const judgement = await solver.decide(position, grade, meter);
    return judgement.result !== null || meter.spent() ? judgement : undefined;
  }

  /** A best move with its reason, or undefined if the game is over or the position is not solved. */
  async choose(position: Position, last?: LastMove, budget: Budget = this.budget): Promise<Choice | undefined> {
    const meter = new Meter(budget);
    const { study } = this;
    if (study) {
      if (legalMoves(position).length === 0) return undefined;
      const choice = (await this.shortMate(position, meter)) ?? (await this.inStudy(study, position, meter, last));
      if (choice) return choice;
    }
    const report = await solvePosition(position, {}, meter.share());
    const move = report.status === 'proved' ? (report.line[0] ?? report.moves[0]) : undefined;
    return (
      move && { move, reason: position.board.length <= MOST_SQUARES_DESCRIBED ? describeMove(position, move) : '' }
    );
  }

  private async shortMate(position: Position, meter: Meter): Promise<Choice | undefined> {
    const piece = firstPiece(position);
    if (piece < 0) return undefined;
    const attacker = colorOf(position.board[piece]);
    const maxMoves = fitsBitboard(position) ? SHORT_MATE.kernel : SHORT_MATE.plain;
    const budget = { ...meter.share(SHARE_FOR_TABLES), megabytes: SHORT_MATE.megabytes };
    const { mate, shortest, line } = await findMate(position, { attacker, maxMoves }, budget);
    return mate && shortest ? describeMate(position, line[0], attacker, line.length) : undefined;
  }

  private async inStudy(study: Study, position: Position, meter: Meter, last?: LastMove): Promise<Choice | undefined> {
    const { shelf } = study.solver;
    const control = new Control(study, meter);
    const result = (await this.judgeInStudy(position, GRADE.conditional, meter))?.result;
    if (!result) return undefined;
    const forTables = new Meter(meter.share(SHARE_FOR_TABLES, SECONDS_FOR_TABLES));
    if (result !== 'draw' && countMen(position) <= MOST_MEN && (await shelf.prepare(position, result, forTables, 1))) {
      const plies = shelf.tables.mateIn(position, result) ?? Number.POSITIVE_INFINITY;
      const best = shelf.tables.bestMoves(position, result);
      const counting = result === position.turn && firstPiece(position) < 0;
      if (Number.isFinite(plies))
        return counting ? control.attack(position, best, last, true) : describeMate(position, best[0], result, plies);
    }
    if (result !== position.turn) return control.defend(position, last);
    // A conditional win has no moves where its assumption takes over.
    if (control.winningMoves(position).length === 0) await study.solver.decide(position, GRADE.proved, meter);
    const winning = control.winningMoves(position);
    return winning.length > 0 ? control.attack(position, winning, last) : undefined;
  }
}
