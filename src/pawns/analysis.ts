// The main job: who wins a pawn ending with either side to move, why, with which moves, and the proof.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { withTurn } from '../chess/pass.js';
import { COLORS, type Color, type Move, type Position } from '../chess/types.js';
import type { Choice } from './control.js';
import type { Explanation } from './explanation.js';
import type { Judgement } from './judgement.js';
import { type KingMap, mapKings } from './king-map.js';
import { findPlan } from './main-line.js';
import type { Inquiry } from './solver.js';
import { certify, openStudy, type Study } from './study.js';
import { moveInquiries, sortMoves } from './winning-moves.js';

export interface Verdict extends Judgement {
  /** The moves that keep a win, each with the verdict's own status. Empty unless the side to move wins. */
  readonly moves: readonly Move[];
  /** Moves of a winning side that were shown neither to win nor not to. If it is empty, `moves` is complete. */
  readonly undecidedMoves: readonly Move[];
  /** A line up to the promotion, or for a draw until nothing more happens. Where the sum misleads, it shows how. */
  readonly plan: readonly Choice[];
  /** Whether the sum stands for another result. */
  readonly sumMisleads: boolean;
}

export interface AnalysisOptions {
  /** Also find the result for every placement of the kings. */
  readonly map?: boolean;
  /** Spend the whole budget on undecided moves and placements, and not only a few times what the verdicts took. */
  readonly thorough?: boolean;
  /** Called before the proof starts. */
  readonly onExplanation?: (explanation: Explanation) => void;
  /** Called once for each side that can be to move, as soon as its result is proved or the search for it ends. */
  readonly onResult?: (turn: Color, judgement: Judgement) => void;
}

export interface Analysis {
  readonly explanation: Explanation;
  /** By the side to move; null for a side that cannot be to move. */
  readonly verdicts: Readonly<Record<Color, Verdict | null>>;
  readonly map?: KingMap;
  readonly stopped?: StopReason;
  /** The certificate of a proved verdict; undefined for any other. Its steps are worked out as they are read. */
  certificate(turn: Color): Certificate | undefined;
}

const SHARE_FOR_VERDICTS = 0.9;
const SHARE_WITH_A_MAP = 0.5;
const LEAST_VISITS_FOR_MOVES = 100_000;
const MOVES_TO_VERDICTS = 3;

async function findResults(
  { solver }: Study,
  starts: Position[],
  meter: Meter,
  { onResult }: AnalysisOptions,
): Promise<void> {
  const untold = new Set(starts);
  const tell = (start: Position): void => void (untold.delete(start) && onResult?.(start.turn, solver.judge(start)));
  const inquiries = starts.map((start): Inquiry => {
    const inquiry = solver.inquire(start);
    return () => {
      const questions = inquiry();
      if (questions.length === 0) tell(start);
      return questions;
    };
  });
  await solver.work(inquiries, meter);
  for (const start of starts) tell(start);
}

async function verdictOf(study: Study, start: Position, judgement: Judgement, meter: Meter): Promise<Verdict> {
  const plan = await findPlan(study, start, judgement, meter);
  const expected = study.explanation.expected?.[start.turn];
  const sumMisleads = judgement.result !== null && expected !== undefined && expected !== judgement.result;
  return { ...judgement, ...sortMoves(study, start, judgement, plan[0]?.move), plan, sumMisleads };
}

/** Analyses a king-and-pawn ending on any board of up to 1,024 squares. A spent budget gives what is known. */
export async function analyzeEnding(
  position: Position,
  options: AnalysisOptions = {},
  budget: Budget = {},
): Promise<Analysis> {
  const meter = new Meter(budget);
  const study = await openStudy(position, meter);
  const { solver, explanation } = study;
  options.onExplanation?.(explanation);

  const starts = COLORS.flatMap((turn) => withTurn(position, turn) ?? []);
  const verdictMeter = new Meter(meter.share(options.map ? SHARE_WITH_A_MAP : SHARE_FOR_VERDICTS));
  await findResults(study, starts, verdictMeter, options);
  const judgements = starts.map((start) => solver.judge(start));

  const visits = options.thorough
    ? undefined
    : Math.max(LEAST_VISITS_FOR_MOVES, MOVES_TO_VERDICTS * solver.effort.visits);
  const moveMeter = new Meter(meter.share(options.map ? SHARE_WITH_A_MAP : SHARE_FOR_VERDICTS));
  await solver.work(
    starts.flatMap((start, index) => moveInquiries(study, start, judgements[index])),
    moveMeter,
    visits,
  );

  const verdicts: Record<Color, Verdict | null> = { white: null, black: null };
  for (const [index, start] of starts.entries())
    verdicts[start.turn] = await verdictOf(study, start, judgements[index], meter);
  const map = options.map ? await mapKings(solver, position, meter, options.thorough) : undefined;
  const certificate = (turn: Color): Certificate | undefined => {
    const start = withTurn(position, turn);
    return start && certify(study, start);
  };
  return {
    explanation,
    verdicts,
    map,
    stopped: verdictMeter.stopped ?? moveMeter.stopped ?? meter.stopped,
    certificate,
  };
}
