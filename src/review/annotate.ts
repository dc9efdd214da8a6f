// Writes a review into its game, beside the annotations that were there, and makes games of its puzzles.
import { parseFen } from '../chess/fen.js';
import { PGN_RESULTS, type PgnGame, type PgnMove } from '../chess/pgn.js';
import { colorName, type Move, type Result, sameMove } from '../chess/types.js';
import type { Doubt, EndingReached, GameReview, Mistake, Puzzle, Trade } from './report.js';

/** Starts each of our comments, so that a second review replaces them and does not add to them. */
export const SIGNATURE = 'zugzwang: ';
const NAG = { good: 1, mistake: 2, blunder: 4 };
const TAGS_OF_A_PUZZLE = ['Event', 'Site', 'Date', 'Round', 'White', 'Black'];

function resultName(result: Result): string {
  return result === 'draw' ? 'a draw' : `a win for ${colorName(result)}`;
}

export function describeEndingReached({ kind, result }: EndingReached): string {
  return `A ${kind === 'pawns' ? 'pawn' : 'table'} ending: ${result ? resultName(result) : 'not solved'}.`;
}

export function describeTrade({ after }: Trade): string {
  const outcome = after === 'draw' ? 'that the other side can hold' : `that ${colorName(after)} wins`;
  return `An exchange into an ending ${outcome}. Whether another move did better is not known.`;
}

export function describeDoubt({ before, after, assumptions }: Doubt): string {
  return `Not proved: this seems to turn ${resultName(before)} into ${resultName(after)}. Assumed: ${assumptions.join(' ')}`;
}

function lineOf(moves: readonly Move[]): PgnMove[] {
  return moves.map((move, index) => (index === 0 ? { move, nags: [NAG.good] } : { move }));
}

function mark(played: PgnMove, { before, after, line }: Mistake): void {
  const { nags = [], variations = [] } = played;
  const nag = before === 'draw' || after === 'draw' ? NAG.mistake : NAG.blunder;
  if (!nags.includes(NAG.mistake) && !nags.includes(NAG.blunder)) played.nags = [nag, ...nags];
  const isShown = (key: Move): boolean => variations.some(([first]) => first?.move && sameMove(first.move, key));
  if (line.length > 0 && !isShown(line[0])) played.variations = [...variations, lineOf(line)];
}

function withoutOurs(comments: readonly string[] = []): string[] {
  return comments.filter((comment) => !comment.startsWith(SIGNATURE));
}

/** The game with `?` or `??`, the reason and the right line at each mistake. The game itself is left as it is. */
export function annotateGame(game: PgnGame, review: GameReview): PgnGame {
  const { ending, mistakes, trades, doubts, undecided } = review;
  if (!ending) return game;
  const comments = withoutOurs(game.comments);
  const moves = game.moves.map((move) => ({ ...move, comments: withoutOurs(move.comments) }));
  const say = (ply: number, text: string): void => void (moves[ply - 1]?.comments ?? comments).push(SIGNATURE + text);
  for (const mistake of mistakes) {
    say(mistake.ply, mistake.reason);
    mark(moves[mistake.ply - 1], mistake);
  }
  for (const trade of trades) say(trade.ply, describeTrade(trade));
  for (const doubt of doubts) say(doubt.ply, describeDoubt(doubt));
  const open = undecided.length > 0 ? ` Moves left undecided from here on: ${undecided.length}.` : '';
  say(ending.ply, describeEndingReached(ending) + open);
  return { ...game, comments, moves };
}

/** A game that starts at a puzzle's position, with the solution as its moves and the players of `source`. */
export function puzzleGame(source: PgnGame, { fen, line, found, reason }: Puzzle): PgnGame {
  const start = parseFen(fen);
  const tags = new Map([...(source.tags ?? [])].filter(([name]) => TAGS_OF_A_PUZZLE.includes(name)));
  tags.set('Result', PGN_RESULTS[start.turn]);
  const moves = lineOf(line);
  const inGame = found ? 'It was played in the game.' : 'It was missed in the game.';
  moves[0].comments = [`The only winning move${reason && `: it ${reason}`}. ${inGame}`];
  return { start, tags, comments: [`${colorName(start.turn)} to play and win.`], moves };
}
