import { type Command, Option } from 'commander';
import { DEFAULT_MEGABYTES, Meter } from '../../base/budget.js';
import { readPosition } from '../../chess/epd.js';
import { collectSteps } from '../../chess/strategy.js';
import { COLORS, type Color } from '../../chess/types.js';
import { firstPiece } from '../../pawns/ending.js';
import type { Analysis } from '../../pawns/index.js';
import type { Answer, Context } from '../answer.js';
import { EXIT } from '../failure.js';
import type { CommonOptions } from '../options.js';
import { defineJob, FEN_ARGUMENT } from '../run.js';

export const summary = 'who wins a pawn ending with either side to move, why, and how';

interface Options extends CommonOptions {
  readonly map?: boolean;
  readonly king?: Color;
  readonly thorough?: boolean;
}

export function register(command: Command): void {
  command
    .option('--map', 'the result for every placement of a king, and the corresponding squares')
    .addOption(new Option('--king <side>', 'the king that the map moves (default: the side to move)').choices(COLORS))
    .option('--thorough', 'spend the whole time, if need be, on every winning move and every placement of the map');
  defineJob(command, {
    module: import.meta.url,
    argument: FEN_ARGUMENT,
    solver: true,
    certificate: true,
    picture: true,
  });
}

/** What is left of the memory goes to the positions met while a certificate is written. */
const MEMORY_SHARE_WITH_CERTIFICATE = 0.9;
const MEMORY_SHARE_OF_A_DRAW = 0.25;

/**
 * A win is streamed, however long. A draw with pieces among five men can run through a whole table, so a draw
 * gets the budget once more. Returns the sides to move whose draw did not fit.
 */
function writeCertificates(analysis: Analysis, { budget, certify }: Context): Color[] {
  return COLORS.filter((turn) => {
    const streamed = analysis.certificate(turn);
    if (!streamed) return false;
    const meter = new Meter({ ...budget, megabytes: (budget.megabytes ?? DEFAULT_MEGABYTES) * MEMORY_SHARE_OF_A_DRAW });
    const certificate = streamed.claim.result === 'draw' ? collectSteps(streamed, meter) : streamed;
    if (certificate) certify(certificate);
    return !certificate;
  });
}

export async function answer(input: string, options: Options, context: Context): Promise<Answer> {
  const position = readPosition(input);
  if (firstPiece(position) >= 0)
    return (await import('../print/zugzwang.js')).answerZugzwang(position, options, context);
  const { analyzeEnding } = await import('../../pawns/index.js');
  const { analysisJson, detailsText, explanationText, resultText } = await import('../print/ending.js');
  const { mapText } = await import('../print/king-map.js');
  const { renderEnding, renderKingMap } = await import('../../render/ending.js');
  const { colors, budget } = context;
  const memoryShare = options.certificate === undefined ? 1 : MEMORY_SHARE_WITH_CERTIFICATE;
  const analysis = await analyzeEnding(
    position,
    {
      map: options.map,
      thorough: options.thorough,
      onExplanation: (explanation) => context.print(explanationText(position, explanation, colors)),
      onResult: (turn, judgement) => context.print(resultText(turn, judgement, colors)),
    },
    { ...budget, megabytes: (budget.megabytes ?? DEFAULT_MEGABYTES) * memoryShare },
  );
  const { map, verdicts } = analysis;
  const king = options.king ?? position.turn;
  await context.picture(() => (map ? renderKingMap(position, map, king) : renderEnding(position, analysis)));
  const uncertified = options.certificate === undefined ? [] : writeCertificates(analysis, context);
  const warnings = uncertified.map(
    (turn) => `\nThe draw with ${turn} to move has no certificate: it is too long for the budget.`,
  );
  const unknown = uncertified.length > 0 || COLORS.some((turn) => verdicts[turn]?.status === 'unknown');
  return {
    json: { ...analysisJson(position, analysis), ...(uncertified.length > 0 && { uncertified }) },
    text: () =>
      [
        detailsText(position, analysis, colors),
        ...(map ? [mapText(position, map, king, colors)] : []),
        ...warnings,
      ].join('\n'),
    exit: unknown ? EXIT.unknown : EXIT.answered,
  };
}
