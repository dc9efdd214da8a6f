// What `construct shitov` and `construct counter` share: their flags, their picture and the stream of moves.

import type { Command } from 'commander';
import { ZugzwangError } from '../../base/errors.js';
import { makeFen } from '../../chess/fen.js';
import { fileOf, rankOf } from '../../chess/squares.js';
import type { Square } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import { type DistantPair, shortestGame } from '../../constructions/distant/index.js';
import type { Answer, Context } from '../answer.js';
import { type CommonOptions, wholeNumber } from '../options.js';
import { writeLines } from '../output.js';
import { makeDiagram } from './diagram.js';

export interface PairOptions extends CommonOptions {
  readonly size?: number;
  /** `true` for the whole game. */
  readonly moves?: number | true;
}

interface Description {
  /** What the JSON adds to the two positions and their distance. */
  readonly fields: object;
  /** The name of the first track. */
  readonly driver: string;
  readonly reason: string;
}

const MOST_MOVES_IN_JSON = 2_000_000n;
const MOST_DIGITS_SHOWN = 40;
const LONGEST_FEN_SHOWN = 4000;
const LONGEST_SIDE_DRAWN = 200;

export function addPairOptions(command: Command): Command {
  return command
    .option('--size <n>', 'fill a square board of this side', wholeNumber(0))
    .option('--moves [n]', 'print a shortest game instead, or its first n plies, one a line', wholeNumber(0));
}

export function requireOneOf(flag: string, value: unknown, size: number | undefined): void {
  if ((value === undefined) === (size === undefined)) {
    throw new ZugzwangError('usage', `Give either ${flag} or --size${size === undefined ? '' : ', not both'}.`);
  }
}

function* firstMoves(pair: DistantPair, count: number | true): Generator<string> {
  // A game of any length uses few different moves, so each is spelt once.
  const names = new Map<number, string>();
  let left = count === true ? Number.POSITIVE_INFINITY : count;
  for (const move of shortestGame(pair)) {
    if (left-- === 0) return;
    const key = move.from * pair.from.board.length + move.to;
    if (!names.has(key)) names.set(key, makeUci(pair.from, move));
    yield names.get(key) as string;
  }
}

function listMoves(pair: DistantPair, count: number | true): string[] {
  if (pair.plies > MOST_MOVES_IN_JSON && (count === true || count > MOST_MOVES_IN_JSON)) {
    const message = `JSON holds at most ${MOST_MOVES_IN_JSON} moves: ask for fewer, or leave out --json to stream them.`;
    throw new ZugzwangError('too-many-moves', message, { path: 'moves' });
  }
  return [...firstMoves(pair, count)];
}

function changedSquares({ from, to }: DistantPair): Square[] {
  const squares: Square[] = [];
  for (let square = 0; square < from.board.length; square++) {
    if (from.board[square] !== to.board[square]) squares.push(square);
  }
  return squares;
}

function showPlies(plies: bigint): string {
  const digits = String(plies);
  if (digits.length <= MOST_DIGITS_SHOWN) return plies.toLocaleString('en');
  return `about ${digits[0]}.${digits.slice(1, 4)} x 10^${digits.length - 1}`;
}

async function draw(pair: DistantPair, driver: string): Promise<string> {
  const { renderBoard } = await import('../../render/board.js');
  const { from, mechanism } = pair;
  const [width, height] = [from.width, from.height].map((side) => Math.min(side, LONGEST_SIDE_DRAWN));
  const isShown = (square: Square): boolean => fileOf(from, square) < width && rankOf(from, square) < height;
  const switches = mechanism.couplings.flatMap(({ driving, driven }) => [...driving, ...driven].filter(isShown));
  const isSwitch = new Set(switches);
  const tracks = (chosen: (index: number) => boolean): Square[] =>
    mechanism.tracks.flatMap((track, index) =>
      chosen(index) ? track.filter((square) => isShown(square) && !isSwitch.has(square)) : [],
    );
  const regions = [
    { kind: driver, color: 'blue', squares: tracks((index) => index === 0) },
    { kind: 'odd wheels', color: 'green', squares: tracks((index) => index % 2 === 1) },
    { kind: 'even wheels', color: 'teal', squares: tracks((index) => index > 0 && index % 2 === 0) },
    { kind: 'switches', color: 'red', squares: switches },
  ] as const;
  const marks = new Map(
    changedSquares(pair)
      .filter(isShown)
      .map((square) => [square, 'purple'] as const),
  );
  const crop = width * height < from.board.length ? { file: 0, rank: 0, width, height } : undefined;
  const subject = crop ? `A corner of the ${from.width}x${from.height} start` : 'The start';
  const caption = `${subject}. The target, ${showPlies(pair.plies)} plies away, differs on the ringed squares.`;
  return renderBoard(from, { regions: regions.filter(({ squares }) => squares.length > 0), marks, caption, crop });
}

function describe(pair: DistantPair, reason: string, { colors }: Context): string {
  const { from, to, plies } = pair;
  const tints = new Map(changedSquares(pair).map((square) => [square, 'purple'] as const));
  const fens = [`From: ${makeFen(from)}`, `To:   ${makeFen(to)}`];
  const short = fens[0].length <= LONGEST_FEN_SHOWN;
  return [
    makeDiagram(from, { colors, tints }),
    '',
    colors.bold(
      `On this ${from.width}x${from.height} board, the shortest game to the target takes ${showPlies(plies)} plies.`,
    ),
    reason,
    ...(short ? fens : ['--json gives both positions and the exact distance.']),
  ].join('\n');
}

export async function answerPair(
  pair: DistantPair,
  about: Description,
  options: PairOptions,
  context: Context,
): Promise<Answer> {
  const { from, to, plies } = pair;
  await context.picture(() => draw(pair, about.driver));
  if (!options.json) {
    if (options.moves !== undefined) await writeLines(firstMoves(pair, options.moves));
    return { json: {}, text: () => (options.moves === undefined ? describe(pair, about.reason, context) : '') };
  }
  const moves = options.moves === undefined ? undefined : listMoves(pair, options.moves);
  const { width, height } = from;
  const json = { from: makeFen(from), to: makeFen(to), width, height, plies: String(plies), ...about.fields, moves };
  return { json, text: () => '' };
}
