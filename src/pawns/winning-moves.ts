// Which first moves keep a win. Each is a question of its own, answered to the verdict's own status.
import { inCheck, legalMoves, play } from '../chess/rules.js';
import { type Move, type Position, sameMove } from '../chess/types.js';
import type { Judgement } from './judgement.js';
import { GRADE } from './proof/campaign.js';
import type { Inquiry } from './solver.js';
import type { Study } from './study.js';

function gradeOf({ status }: Judgement): number {
  return status === 'proved' ? GRADE.proved : GRADE.conditional;
}

export function moveInquiries({ solver }: Study, start: Position, judgement: Judgement): Inquiry[] {
  if (judgement.result !== start.turn) return [];
  return legalMoves(start).map((move) => solver.inquire(play(start, move), gradeOf(judgement), start.turn));
}

/** `planned` is known to win. Both lists are empty unless the side to move wins. */
export function sortMoves(
  { solver }: Study,
  start: Position,
  judgement: Judgement,
  planned?: Move,
): { moves: Move[]; undecidedMoves: Move[] } {
  const [moves, undecidedMoves]: Move[][] = [[], []];
  for (const move of judgement.result === start.turn ? legalMoves(start) : []) {
    const after = play(start, move);
    const known = (planned && sameMove(planned, move)) || solver.wins(after, start.turn, gradeOf(judgement));
    const wins = legalMoves(after).length === 0 ? inCheck(after) : known;
    if (wins !== false) (wins ? moves : undecidedMoves).push(move);
  }
  return { moves, undecidedMoves };
}
