import { type Command, Option } from 'commander';
import { readPosition } from '../../chess/epd.js';
import { COLORS, type Color, colorName } from '../../chess/types.js';
import type { Analysis } from '../../pawns/index.js';
import type { Answer, Context } from '../answer.js';
import { EXIT } from '../failure.js';
import type { CommonOptions } from '../options.js';
import { defineJob, FEN_ARGUMENT } from '../run.js';

export const summary = 'who wins a pawn ending with either side to move, why, and how';

interface Options extends CommonOptions {
  readonly map?: boolean;
  readonly king?: Color;
  readonly allMoves?: boolean;
}

export function register(command: Command): void {
  command
    .option('--map', 'the result for every placement of a king, and the corresponding squares')
    .addOption(new Option('--king <side>', 'the king that the map moves (default: the side to move)').choices(COLORS))
    .option('--all-moves', 'spend the whole time, if need be, on finding every winning move');
  defineJob(command, {
    module: import.meta.url,
    argument: FEN_ARGUMENT,
    solver: true,
    certificate: true,
    picture: true,
  });
}

/** Writing a certificate is not bound by `--time`. Returns the sides to move whose certificate did not fit. */
function writeCertificates(analysis: Analysis, context: Context): Color[] {
  return COLORS.filter((turn) => {
    if (analysis.verdicts[turn]?.status !== 'proved') return false;
    const certificate = analysis.certificate(turn, { ...context.budget, seconds: undefined });
    if (certificate) context.certify(certificate);
    return !certificate;
  });
}

export async function answer(input: string, options: Options, context: Context): Promise<Answer> {
  const position = readPosition(input);
  const { analyzeEnding } = await import('../../pawns/index.js');
  const { analysisJson, detailsText, explanationText, resultText } = await import('../print/ending.js');
  const { mapText } = await import('../print/king-map.js');
  const { renderEnding, renderKingMap } = await import('../../render/ending.js');
  const { colors } = context;
  const analysis = await analyzeEnding(
    position,
    {
      map: options.map,
      allMoves: options.allMoves,
      onExplanation: (explanation) => context.print(explanationText(position, explanation, colors)),
      onResult: (turn, judgement) => context.print(resultText(turn, judgement, colors)),
    },
    context.budget,
  );
  const { map, verdicts } = analysis;
  const king = options.king ?? position.turn;
  await context.picture(() => (map ? renderKingMap(position, map, king) : renderEnding(position, analysis)));
  const uncertified = options.certificate === undefined ? [] : writeCertificates(analysis, context);
  const warnings = uncertified.map(
    (turn) => `\nNo certificate was written for ${colorName(turn)} to move: raise --memory.`,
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
