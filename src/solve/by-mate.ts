// Solves a position by finding a forced mate.
import { type Budget, Meter } from '../base/budget.js';
import { type Color, type Move, type Position, sameMove } from '../chess/types.js';
import { findMate, solveProblem } from '../problems/index.js';
import type { Finding, Learnt } from './method.js';

/** Listing the other mates of the same length is a courtesy, worth this much time at most. */
const SECONDS_FOR_OTHER_KEYS = 1;

/** `first`, then whichever other moves are found to mate as fast. */
async function keysBeside(root: Position, first: Move, plies: number, meter: Meter): Promise<Move[]> {
  const stipulation = { kind: 'direct', goal: 'mate', moves: (plies + 1) / 2 } as const;
  const { keys } = await solveProblem(root, stipulation, { detail: 'keys' }, meter.share(1, SECONDS_FOR_OTHER_KEYS));
  return [first, ...keys.map(({ move }) => move).filter((move) => !sameMove(move, first))];
}

export interface MateQuestion {
  readonly attacker: Color;
  /** Go on until the mate is known to be the shortest. */
  readonly shortest: boolean;
  readonly certificate: boolean;
}

export async function byMate(
  root: Position,
  question: MateQuestion,
  learnt: Learnt,
  budget: Budget,
): Promise<Finding | undefined> {
  const { attacker } = question;
  const meter = new Meter(budget);
  const { mate, plies = 0, shortest, line, noMateWithin, certificate } = await findMate(root, question, budget);
  learnt.noMateWithin[attacker] = Math.max(learnt.noMateWithin[attacker], noMateWithin);
  if (!mate) return undefined;
  return {
    method: 'mate-search',
    result: attacker,
    ...(shortest ? { plies } : { within: plies }),
    moves: shortest && root.turn === attacker ? await keysBeside(root, line[0], plies, meter) : line.slice(0, 1),
    allMoves: false,
    line,
    certify: () => certificate,
  };
}
