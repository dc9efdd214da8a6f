// The paper's control procedure, held to the proof. While the core stands, a side moves to a sum that is 0 or its own,
// provided that the proof agrees; once the core has given way, it follows the proof down to mate.
import type { Meter } from '../base/budget.js';
import { withTurn } from '../chess/pass.js';
import { isLegal, legalMoves, play } from '../chess/rules.js';
import { makeSan } from '../chess/san.js';
import {
  type Color,
  colorName,
  EMPTY,
  KING,
  type Move,
  opposite,
  PAWN,
  type Position,
  QUEEN,
  roleOf,
  sameMove,
} from '../chess/types.js';
import { formatValue } from '../values/format.js';
import type { BlockMove } from './blocks/index.js';
import { firstPiece } from './ending.js';
import { GRADE } from './proof/campaign.js';
import { describeMove, haveOpposition, isPassed } from './reasons.js';
import { Resistance } from './resistance.js';
import type { Study } from './study.js';

export interface Choice {
  readonly move: Move;
  /** What the move does, as the rest of a sentence that starts with the mover. */
  readonly reason: string;
}

/** The position before the opponent's last move, and that move. */
export interface LastMove {
  readonly position: Position;
  readonly move: Move;
}

const VISITS_FOR_A_SPARE_MOVE = 3000;
const VISITS_FOR_A_SHORT_CUT = 150;
const VISITS_FOR_A_ZUGZWANG = 200;
const LONGEST_VALUE = 40;
const GRADES = [GRADE.proved, GRADE.conditional];

export class Control {
  private readonly resistance: Resistance;

  /** The side named as `trusting` plays the sum's moves even where the proof says that they fail. */
  constructor(
    private readonly study: Study,
    private readonly meter: Meter,
    private readonly trusting?: Color,
  ) {
    this.resistance = new Resistance((position) => this.winningMoves(position));
  }

  /** The winning moves that the solver has so far for the side to move. */
  winningMoves(position: Position): readonly Move[] {
    for (const grade of GRADES) {
      const moves = this.study.solver.moves(position, 'win', grade);
      if (moves.length > 0) return moves;
    }
    return this.study.solver.moves(position, 'prevail', GRADE.conditional);
  }

  private holdingMoves(position: Position): readonly Move[] {
    const { solver } = this.study;
    const byGrade = GRADES.map((grade) => solver.moves(position, 'hold', grade));
    return [...byGrade, solver.moves(position, 'survive', GRADE.conditional)].find((moves) => moves.length > 0) ?? [];
  }

  /** Whether the last move was made in a block whose value was the negative of this one, and is mirrored. */
  private answersTwin(spare: BlockMove, position: Position, last?: LastMove): boolean {
    const { battle } = this.study;
    if (!last || !battle.isOn(last.position)) return false;
    const { values } = battle.blocks;
    const theirs = battle.moves(last.position).find(({ move }) => sameMove(move, last.move));
    const ours = battle.split(position).blocks[spare.block];
    if (!theirs?.leaves.value || !ours.value || ours.squares.includes(last.move.to)) return false;
    const before = battle.split(last.position).blocks[theirs.block].value;
    return before === values.negate(ours.value) && spare.leaves.value === values.negate(theirs.leaves.value);
  }

  private sumReason(spare: BlockMove, position: Position, last?: LastMove): string {
    const sum = spare.sum ? formatValue(spare.sum, LONGEST_VALUE) : '';
    const made =
      sum === '0' ? 'makes the sum 0' : `makes the sum ${sum}, which is in ${colorName(position.turn)}'s favour`;
    return this.answersTwin(spare, position, last) ? `answers in the twin block and ${made}` : made;
  }

  private spareMoves(position: Position): BlockMove[] {
    const { battle } = this.study;
    return battle.isOn(position)
      ? battle.moves(position).filter(({ move, wins }) => wins && isLegal(position, move))
      : [];
  }

  private async keepsWin(position: Position, move: Move, visitsToFind: number): Promise<boolean | undefined> {
    const { solver } = this.study;
    const grade = Math.max(GRADE.conditional, solver.grade(position, position.turn, 'win'));
    const after = play(position, move);
    await solver.work([solver.inquire(after, GRADE.sketched, position.turn)], this.meter, visitsToFind);
    if (solver.wins(after, position.turn, GRADE.sketched) !== undefined) {
      await solver.work([solver.inquire(after, grade, position.turn)], this.meter, VISITS_FOR_A_SPARE_MOVE);
    }
    return solver.wins(after, position.turn, grade);
  }

  /** Whether a king's move leaves a position in which it would itself be worse off with the move. */
  private async takesCorrespondingSquare(position: Position, move: Move, winning: boolean): Promise<boolean> {
    const { solver } = this.study;
    const quiet = roleOf(position.board[move.from]) === KING && position.board[move.to] === EMPTY;
    const again = quiet && firstPiece(position) < 0 && withTurn(play(position, move), position.turn);
    if (!again) return false;
    const attacker = winning ? position.turn : opposite(position.turn);
    await solver.work([solver.inquire(again, GRADE.conditional, attacker)], this.meter, VISITS_FOR_A_ZUGZWANG);
    return solver.wins(again, attacker, GRADE.conditional) === !winning;
  }

  async explain(position: Position, move: Move, winning: boolean): Promise<Choice> {
    if (!(await this.takesCorrespondingSquare(position, move, winning)))
      return { move, reason: describeMove(position, move) };
    const opposition = haveOpposition(play(position, move)) ? ', with the opposition' : '';
    return { move, reason: `takes the corresponding square${opposition}` };
  }

  /** The proof likes to come back to lines that it already has. A person would push the passed pawn, if that wins. */
  private async mostDirect(position: Position, proved: readonly Move[]): Promise<Move> {
    const { board, turn } = position;
    if (firstPiece(position) >= 0) return proved[0];
    const runs = legalMoves(position)
      .filter(
        ({ from, promotion = QUEEN }) =>
          roleOf(board[from]) === PAWN && promotion === QUEEN && isPassed(position, from),
      )
      .sort((a, b) => (turn === 'white' ? b.to - a.to : a.to - b.to));
    for (const move of runs.slice(0, 2)) {
      if (proved.some((other) => sameMove(other, move))) return move;
      if (await this.keepsWin(position, move, VISITS_FOR_A_SHORT_CUT)) return move;
    }
    return proved[0];
  }

  /** The winning side's move: the sum's if the proof bears it out, and otherwise one of `proved`, which may be the `fastest`. */
  async attack(position: Position, proved: readonly Move[], last?: LastMove, fastest = false): Promise<Choice> {
    const spares = this.spareMoves(position);
    let refuted: Move | undefined;
    // The proof's own moves need no further search, so they are looked at first.
    const isProved = ({ move }: BlockMove): number => Number(proved.some((other) => sameMove(other, move)));
    for (const spare of spares.sort((a, b) => isProved(b) - isProved(a))) {
      const keeps = isProved(spare) === 1 || (await this.keepsWin(position, spare.move, VISITS_FOR_A_SPARE_MOVE));
      if (keeps) return { move: spare.move, reason: this.sumReason(spare, position, last) };
      if (keeps === false) refuted ??= spare.move;
    }
    const { move, reason } = await this.explain(
      position,
      fastest ? proved[0] : await this.mostDirect(position, proved),
      true,
    );
    return { move, reason: refuted ? `${reason}, since the sum's ${makeSan(position, refuted)} does not win` : reason };
  }

  /** The move of a side that does not win: one that holds if there is one, and otherwise the longest resistance. */
  async defend(position: Position, last?: LastMove): Promise<Choice> {
    const [spare] = position.turn === this.trusting ? this.spareMoves(position) : [];
    if (spare) return { move: spare.move, reason: this.sumReason(spare, position, last) };
    const [holding] = this.holdingMoves(position);
    if (holding) return this.explain(position, holding, false);
    if (this.study.solver.grade(position, position.turn, 'hold') >= GRADE.conditional) {
      // Against a bare king every move holds. Pawn moves bring the game to its end.
      const moves = legalMoves(position);
      return this.explain(position, moves.find(({ from }) => roleOf(position.board[from]) !== KING) ?? moves[0], false);
    }
    const move = this.resistance.longest(position);
    const { battle } = this.study;
    const givesWay = battle.isOn(position) && !battle.isOn(play(position, move));
    return { move, reason: givesWay ? 'gives way in the core' : 'holds out as long as it can' };
  }
}
