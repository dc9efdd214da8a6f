// The engine's answer about one position, as plain data. What is proved and what is estimated never share a field.
import type { StopReason } from '../base/budget.js';
import { type Judgement, judgementOf } from '../chess/judgement.js';
import { COLORS, type Color, type Move, opposite, type Result, sameMove } from '../chess/types.js';
import type { Estimate } from '../estimate/index.js';
import { type Entry, unionOf, WORTH, worthOf } from './entry.js';
import { longestKnownDefence } from './line.js';
import type { MethodName } from './proof.js';
import { distanceOf, type Rating, rateMoves, withinBounds } from './ratings.js';
import type { Results } from './results.js';

/** All that is known of a position with one side to move. */
export interface Verdict extends Judgement {
  /** An opinion, given only while the status is `unknown`, and only on 8x8. */
  readonly estimate: Estimate | null;
  /** Every legal move, the best first. On boards of over 4,096 squares, only the move of the proof. */
  readonly ratings: readonly Rating[];
  /** The moves that are proved to keep the result, the best first. */
  readonly moves: readonly Move[];
  /** The moves that were shown neither to keep a proved result nor not to. */
  readonly undecidedMoves: readonly Move[];
  /** Whether no move outside `moves` keeps the result. */
  readonly allMoves: boolean;
  /** The half-moves to mate with best play by both sides, where that is known. */
  readonly plies?: number;
  /** Where `plies` is not known: mate comes within this many, if the method can tell. */
  readonly within?: number;
  /** Of a result. */
  readonly method?: MethodName;
  /** The sides that are proved not to win. */
  readonly cannotWin: readonly Color[];
  /** Each side has no mate within this many of its moves. */
  readonly noMateWithin: Readonly<Record<Color, number>>;
  /** The result under the fifty-move rule, from the position's counter; null where it is not known or not asked for. */
  readonly underDrawRule: Result | null;
  /** Why the status is `unknown`, once the search has ended. */
  readonly stopped?: StopReason;
}

/** The estimate of a position is that of its best move. Where that only has a proof not to lose, it is that no move wins. */
export function estimateOf(entry: Entry, ratings: readonly Rating[]): Estimate | null {
  const [best] = ratings;
  // Where the best move alone was estimated and is now proved to draw, no other move looked better.
  const rival = ratings.find(({ estimate }) => estimate)?.estimate ?? (best?.result === 'draw' && entry.estimates[0]);
  const { turn } = entry.position;
  if (entry.result || !rival) return null;
  if (best.estimate) return withinBounds(best.estimate, entry.bounds(turn), turn);
  const chances = { white: 0, black: 0, draw: 1 - rival.chances[turn], [turn]: rival.chances[turn] };
  return { result: 'draw', confidence: chances.draw, move: best.move, line: [best.move], centipawns: 0, chances };
}

/** Of an updated entry. With `only`, the other moves are not rated. */
export function verdictOf(results: Results, entry: Entry, only?: readonly Move[]): Verdict {
  const { result, solution, position } = entry;
  const { turn } = position;
  const defence = result === opposite(turn) ? (solution?.line[0] ?? longestKnownDefence(results, entry)) : undefined;
  const planned = defence ? [defence] : results.progressMoves(entry);
  const successors = results.successors(entry).filter(({ move }) => only?.some((it) => sameMove(it, move)) ?? true);
  const ratings: Rating[] = entry.successors
    ? rateMoves(entry, successors, planned)
    : planned.map((move) => ({ move, ...judgementOf(result, entry.assumptions), estimate: null, cannotWin: [] }));
  const worth = result ? worthOf(result, turn) : WORTH.win + 1;
  const undecided = successors.filter((next) => {
    const { least, most } = next.entry.bounds(turn);
    return least < worth && worth <= most;
  });
  const ownWithin = solution?.within !== undefined && ratings.length > 0 && sameMove(ratings[0].move, solution.line[0]);
  // The lists of moves are part of the verdict, so what they rest on counts too.
  const assumptions = unionOf([entry.assumptions, ...successors.map((next) => next.entry.assumptions)]);
  return {
    ...judgementOf(result, assumptions),
    estimate: estimateOf(entry, ratings),
    ratings,
    moves: ratings.filter((rating) => result && rating.result === result).map(({ move }) => move),
    undecidedMoves: undecided.map(({ move }) => move),
    allMoves: result !== undefined && undecided.length === 0 && entry.successors !== undefined,
    ...(ownWithin && !Number.isFinite(entry.within) ? { within: solution.within } : distanceOf(entry, 0)),
    ...(result && { method: entry.method }),
    cannotWin: COLORS.filter((side) => entry.wins[side] === false && entry.isProved(side)),
    noMateWithin: { ...entry.noMateWithin },
    underDrawRule: null,
  };
}
