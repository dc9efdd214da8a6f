import { type Command, Option } from 'commander';
import { DEFAULT_MEGABYTES } from '../../base/budget.js';
import { readPosition } from '../../chess/epd.js';
import { COLORS, type Color } from '../../chess/types.js';
import { firstPiece } from '../../pawns/ending.js';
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

export async function answer(input: string, options: Options, context: Context): Promise<Answer> {
  const position = readPosition(input);
  if (firstPiece(position) >= 0) return (await import('../print/pieces.js')).answerPieces(position, options, context);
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
  for (const turn of COLORS) {
    const certificate = analysis.certificate(turn);
    if (certificate) context.certify(certificate);
  }
  return {
    json: analysisJson(position, analysis),
    text: () =>
      [detailsText(position, analysis, colors), ...(map ? [mapText(position, map, king, colors)] : [])].join('\n'),
    exit: COLORS.some((turn) => verdicts[turn]?.status === 'unknown') ? EXIT.unknown : EXIT.answered,
  };
}
