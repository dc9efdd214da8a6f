// Solves a position by finding a forced mate.
import { type Budget, Meter } from '../base/budget.js';
import { type Color, type Move, type Position, sameMove } from '../chess/types.js';
import { findMate, solveProblem } from '../problems/index.js';
import type { Finding } from './method.js';

/** Listing the other mates of the same length is a courtesy, worth this much time at most. */
const SECONDS_FOR_OTHER_KEYS = 1;

/** `first`, then whichever other moves are found to mate as fast. */
async function keysBeside(root: Position, first: Move, plies: number, meter: Meter): Promise<Move[]> {
  const stipulation = { kind: 'direct', goal: 'mate', moves: (plies + 1) / 2 } as const;
  const { keys } = await solveProblem(root, stipulation, { detail: 'keys' }, meter.share(1, SECONDS_FOR_OTHER_KEYS));
  return [first, ...keys.map(({ move }) => move).filter((move) => !sameMove(move, first))];
}

export class MateSearches {
  /** Each side has no mate within this many of its moves. */
  readonly noMateWithin: Record<Color, number> = { white: 0, black: 0 };

  constructor(
    private readonly root: Position,
    private readonly certificate: boolean,
  ) {}

  /** With `shortest`, it goes on until the mate is known to be the shortest. */
  async find(attacker: Color, shortest: boolean, budget: Budget): Promise<Finding | undefined> {
    const { root, certificate } = this;
    const meter = new Meter(budget);
    const report = await findMate(root, { attacker, shortest, certificate }, budget);
    this.noMateWithin[attacker] = Math.max(this.noMateWithin[attacker], report.noMateWithin);
    if (!report.mate) return undefined;
    const { plies = 0, line } = report;
    const hasKeys = report.shortest && root.turn === attacker;
    return {
      method: 'mate-search',
      result: attacker,
      ...(report.shortest ? { plies } : { within: plies }),
      moves: hasKeys ? await keysBeside(root, line[0], plies, meter) : line.slice(0, 1),
      allMoves: false,
      line,
      certify: () => report.certificate,
    };
  }
}
