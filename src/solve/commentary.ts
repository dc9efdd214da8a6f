// Says why a move that is proved good is good, and how play goes on after it.
import type { Meter } from '../base/budget.js';
import { withTurn } from '../chess/pass.js';
import { inCheck, legalMoves, play, victimSquare } from '../chess/rules.js';
import { squareName } from '../chess/squares.js';
import {
  colorName,
  EMPTY,
  KING,
  type Move,
  opposite,
  type Position,
  type Result,
  roleOf,
  sameMove,
} from '../chess/types.js';
import { isPawnEnding } from '../pawns/ending.js';
import { GRADE } from '../pawns/proof/campaign.js';
import { describeMove, haveOpposition } from '../pawns/reasons.js';
import { Resistance } from '../pawns/resistance.js';
import type { Study } from '../pawns/study.js';
import { formatValue } from '../values/format.js';
import type { Arbiter } from './arbiter.js';

const VISITS_FOR_A_ZUGZWANG = 3000;
const LONGEST_VALUE = 40;

export function isCapture(position: Position, move: Move): boolean {
  return position.board[victimSquare(position, move)] !== EMPTY;
}

/** The core and the sum of a study, as a sentence. It is empty if the ending does not split into them. */
export function describeCore({ start, explanation: { core, sum, expected } }: Study, result?: Result): string {
  if (!core || !sum) return '';
  const squares = core.squares.map((square) => squareName(start, square)).join(' ');
  const misleads = result && result !== expected?.[start.turn] ? ', though that count does not decide here' : '';
  return `The core ${squares} is a ${core.name}, and the spare pawn moves add up to ${formatValue(sum, LONGEST_VALUE)}${misleads}.`;
}

/** Whether the side that has just moved is proved to be worse off if it had to move again. */
async function leavesZugzwang(arbiter: Arbiter, after: Position, meter: Meter): Promise<boolean> {
  const mover = opposite(after.turn);
  const again = withTurn(after, mover);
  if (!again) return false;
  if (isPawnEnding(again)) await arbiter.askPawns(again, [{ position: again }], meter, VISITS_FOR_A_ZUGZWANG);
  return arbiter.bounds(again, mover).most < arbiter.bounds(after, mover).least;
}

/** What a good move does, as the rest of a sentence that starts with it. Empty if there is nothing to say. */
export async function reasonFor(
  arbiter: Arbiter,
  position: Position,
  move: Move,
  meter: Meter,
  study?: Study,
): Promise<string> {
  const after = play(position, move);
  const other = colorName(after.turn);
  if (isCapture(position, move) || move.promotion || legalMoves(after).length === 0)
    return describeMove(position, move);
  const { battle } = study ?? {};
  if (battle && battle.expect(position) !== undefined && battle.expect(position) === arbiter.result(position)) {
    const sum = battle.moves(position).find((spare) => spare.wins && sameMove(spare.move, move))?.sum;
    if (sum) return `makes the sum ${formatValue(sum, LONGEST_VALUE)}, so ${other} runs out of spare moves first`;
  }
  if (await leavesZugzwang(arbiter, after, meter)) {
    const opposes = roleOf(position.board[move.from]) === KING && isPawnEnding(after) && haveOpposition(after);
    return `${opposes ? 'takes the opposition and ' : ''}puts ${other} in zugzwang`;
  }
  if (!isPawnEnding(position)) return inCheck(after) ? 'gives check' : '';
  return describeMove(position, move);
}

/**
 * Up to `plies` of a won position: best play from the tables, or else the pawn solver's proof against its longest
 * resistance. Following it from move to move always ends in mate. It is empty in a draw, and where nothing is proved.
 */
export function winningLine(arbiter: Arbiter, start: Position, plies: number): Move[] {
  const winner = arbiter.result(start);
  const line: Move[] = [];
  if (!winner || winner === 'draw') return line;
  const proved = (position: Position): readonly Move[] => arbiter.solver?.moves(position, 'win', GRADE.proved) ?? [];
  const resistance = new Resistance(proved);
  for (let position = start; line.length < plies && legalMoves(position).length > 0; ) {
    let move: Move | undefined;
    if (arbiter.probe(position)) [move] = arbiter.tables.bestMoves(position, winner);
    else if (position.turn === winner) [move] = proved(position);
    else if (arbiter.solver?.wins(position, winner, GRADE.proved)) move = resistance.longest(position);
    if (!move) break;
    line.push(move);
    position = play(position, move);
  }
  return line;
}
