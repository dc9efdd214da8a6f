// The answer of `analyze` for a position with pieces: the pawns' value, and the mate that refutes every other move.
import { makeSan } from '../../chess/san.js';
import { squareName } from '../../chess/squares.js';
import { COLORS, type Color, colorName, EMPTY, type Position } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import { renderBoard } from '../../render/board.js';
import type { Choices, Exit } from '../../solve/tempo-map.js';
import { analyzeZugzwang, type PawnConfiguration, type ZugzwangAnalysis } from '../../solve/zugzwang.js';
import { formatValue } from '../../values/format.js';
import type { Answer, Context } from '../answer.js';
import { EXIT } from '../failure.js';
import type { CommonOptions } from '../options.js';
import { blockJson, blockLines, blockRegions } from './blocks.js';
import { makeDiagram } from './diagram.js';
import { showBriefly } from './value.js';
import { stopSentence } from './words.js';

const MOST_CONFIGURATIONS_SHOWN = 24;

function movesToMate({ refutation }: Exit): number | undefined {
  return refutation && Math.ceil((refutation.plies ?? 0) / 2);
}

/** A side's exits, those that hold out longest first. */
function describeExits({ position, exits }: Choices): string {
  const byLength = new Map<string, string[]>();
  const length = (exit: Exit): number => movesToMate(exit) ?? Number.MAX_SAFE_INTEGER;
  for (const exit of exits.toSorted((a, b) => length(b) - length(a))) {
    const mate = exit.refutation ? `${exit.refutation.shortest ? '#' : '#≤'}${length(exit)}` : 'not refuted';
    byLength.set(mate, [...(byLength.get(mate) ?? []), makeSan(position, exit.move)]);
  }
  const groups = [...byLength].map(
    ([mate, sans]) => `${sans.length > 3 ? `${sans.length} moves` : sans.join(' ')} (${mate})`,
  );
  return `${colorName(position.turn)} ${groups.join(', ') || 'has none'}`;
}

function configurationLine({ path, choices, value }: PawnConfiguration): string {
  const moves = path.map(({ position, move }) => (position.turn === 'black' ? '…' : '') + makeSan(position, move));
  const name = moves.length > 0 ? `after ${moves.join(' ')}` : 'as it stands';
  return `  ${name}, ${showBriefly(value)}: ${COLORS.map((color) => describeExits(choices[color])).join('; ')}`;
}

function verdictLine({ verdicts, configurations, stopped }: ZugzwangAnalysis, turn: Color): string {
  if (!verdicts) return `${colorName(turn)} to move: unknown, since ${stopSentence(stopped)}`;
  const { result, moves } = verdicts[turn];
  const sans = moves.map((move) => makeSan(configurations[0].choices[turn].position, move));
  return `${colorName(turn)} to move: ${colorName(result)} wins${sans.length > 0 ? ` by ${sans.join(' or ')}` : ''} (proved).`;
}

function reasonLines(position: Position, { configurations, blocks }: ZugzwangAnalysis): string[] {
  if (configurations.length === 0) return [];
  const hidden = configurations.length - MOST_CONFIGURATIONS_SHOWN;
  return [
    `The pawns that can move are worth ${showBriefly(configurations[0].value)}${blocks.length > 0 ? ':' : '.'}`,
    ...blockLines(position, blocks),
    'Every other move, with the mate that follows it, in each configuration of those pawns:',
    ...configurations.slice(0, MOST_CONFIGURATIONS_SHOWN).map(configurationLine),
    ...(hidden > 0 ? [`  and ${hidden} more configurations, which --json lists`] : []),
  ];
}

function configurationJson(size: Position, { path, choices, value }: PawnConfiguration): object {
  const exitJson = (exit: Exit): object => ({
    move: makeUci(size, exit.move),
    mateIn: movesToMate(exit) ?? null,
    shortest: exit.refutation?.shortest ?? false,
    line: exit.refutation?.line.map((move) => makeUci(size, move)) ?? [],
  });
  const exits = { white: choices.white.exits.map(exitJson), black: choices.black.exits.map(exitJson) };
  return { after: path.map(({ move }) => makeUci(size, move)), value: formatValue(value), exits };
}

/** The men outside the blocks, which are in mutual zugzwang. */
function coreJson(position: Position, { blocks, verdicts }: ZugzwangAnalysis): object {
  const inBlocks = new Set(blocks.flatMap(({ squares }) => squares));
  const squares = [...position.board.keys()].filter(
    (square) => position.board[square] !== EMPTY && !inBlocks.has(square),
  );
  return {
    squares: squares.map((square) => squareName(position, square)),
    name: 'mutual zugzwang',
    whiteToMove: verdicts ? 'black' : null,
    blackToMove: verdicts ? 'white' : null,
    alone: false,
  };
}

export async function answerZugzwang(position: Position, options: CommonOptions, context: Context): Promise<Answer> {
  const analysis = await analyzeZugzwang(position, { certificate: options.certificate !== undefined }, context.budget);
  const { verdicts, configurations, blocks, stopped } = analysis;
  const sum = configurations[0]?.value;
  const uncertified = COLORS.filter((turn) => {
    if (!verdicts || options.certificate === undefined) return false;
    const certificate = verdicts[turn].certificate({ ...context.budget, seconds: undefined });
    if (certificate) context.certify(certificate);
    return !certificate;
  });
  const verdictLines = COLORS.map((turn) => verdictLine(analysis, turn));
  await context.picture(() => {
    const arrows = COLORS.flatMap((turn) => verdicts?.[turn].moves ?? []);
    return renderBoard(position, { regions: blockRegions(position, blocks), arrows, caption: verdictLines.join('\n') });
  });
  const [whiteToMove, blackToMove] = COLORS.map((turn) => ({
    status: verdicts ? 'proved' : 'unknown',
    result: verdicts?.[turn].result ?? null,
    moves: verdicts?.[turn].moves.map((move) => makeUci(position, move)) ?? [],
    assumptions: [],
    undecidedMoves: [],
    plan: [],
  }));
  return {
    json: {
      ...{ whiteToMove, blackToMove, stopped },
      core: sum ? coreJson(position, analysis) : null,
      blocks: sum ? blocks.map((block) => blockJson(position, block)) : null,
      sum: sum ? formatValue(sum) : null,
      configurations: configurations.map((configuration) => configurationJson(position, configuration)),
      ...(uncertified.length > 0 && { uncertified }),
    },
    text: () =>
      [
        `${makeDiagram(position, { colors: context.colors })}\n`,
        ...verdictLines.map(context.colors.bold),
        ...reasonLines(position, analysis),
        ...uncertified.map((turn) => `No certificate was written for ${colorName(turn)} to move: raise --memory.`),
      ].join('\n'),
    exit: verdicts && uncertified.length === 0 ? EXIT.answered : EXIT.unknown,
  };
}
