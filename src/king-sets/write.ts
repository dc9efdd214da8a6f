// Writes strategies out as `chess-sets` certificates (docs/certificates.md). It runs the checker's own replay as it
// goes, so it holds only what one strategy reaches from the root, and a wrong move ends in an error, not in a file. What
// is left to listed slices is checked only by `verify`.
import { BudgetSpent, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import type { Certificate, Step } from '../base/certificate.js';
import type { MeteredSteps } from '../base/metered-steps.js';
import { Coder, Model } from '../certificates/sets/coder.js';
import { codeRanks, type SetStep, type StepSource } from '../certificates/sets/ranks.js';
import { Replay } from '../certificates/sets/replay.js';
import { MOST_SQUARES } from '../certificates/sets/squares.js';
import { makeFen } from '../chess/fen.js';
import { play } from '../chess/rules.js';
import { listClaims, type MoveResults, type StrategyClaim, type VerdictCertificates } from '../chess/strategy.js';
import { type Board, type Color, type Move, opposite, type Position } from '../chess/types.js';
import { Cover } from './cover.js';
import { HoldSteps } from './hold-steps.js';
import type { Goal, Row, SetStrategies, Squares } from './strategy.js';
import { WinSteps } from './win-steps.js';

/** A multiple of three, so that a line of base64 needs no padding. */
const BYTES_A_LINE = 3 * 1024;
const SLICES_A_LINE = 100;
const [BYTES_A_FRAME, BYTES_A_ROW] = [1500, 300];
/** Frames that lie behind are kept, for the list of moves to build on, until all frames take this much. */
const MOST_KEPT_BYTES = 300 * MEGABYTE;
/** A shorter proof is written even if the solver has spent the whole budget. */
const STEPS_BETWEEN_CHECKS = 1024;

/** Whether a certificate by sets can be written for this board. */
export function suitsSets({ board }: Board): boolean {
  return board.length <= MOST_SQUARES;
}

/** One side's way to one goal, as far as it has been written. It keeps to the meter of the claim that it is writing. */
class Walk extends Replay implements StepSource {
  meter = new Meter();
  private polls = 0;
  private readonly chooser: WinSteps | HoldSteps;

  constructor(
    root: Position,
    side: Color,
    goal: Goal,
    readonly cover: Cover,
    private readonly otherBytes: number,
  ) {
    super(root, side, goal, cover);
    this.chooser = new (goal === 'win' ? WinSteps : HoldSteps)(cover, this.poll);
  }

  startRank(rows: readonly Row[]): void {
    this.chooser.startRank(rows);
  }

  steps(row: Row): readonly SetStep[] {
    return this.chooser.steps(row);
  }

  private get bytes(): number {
    const { known, rowsMade, framesMade } = this.frames;
    const ofFrames = known.size * (BYTES_A_FRAME + (BYTES_A_ROW * rowsMade) / framesMade);
    return this.cover.strategies.reduce((sum, { bytes = 0 }) => sum + bytes, ofFrames);
  }

  readonly isFull = (): boolean => this.bytes > Math.min(MOST_KEPT_BYTES, (this.meter.bytes - this.otherBytes) / 3);

  private readonly poll = (): void => {
    if (++this.polls % STEPS_BETWEEN_CHECKS !== 0) return;
    if (this.meter.spent(this.bytes + this.otherBytes)) throw new BudgetSpent();
    this.meter.report({ stage: 'sets of the certificate', done: this.polls });
  };

  protected override replyBySets(row: Row, squares: Squares): Squares {
    this.poll();
    return super.replyBySets(row, squares);
  }
}

/** The steps of one claim. */
class Stream {
  private readonly coder: Coder;

  constructor(
    readonly model: Model,
    private readonly meter: Meter,
  ) {
    this.coder = new Coder(model);
  }

  private takeLine(): string {
    return btoa(String.fromCharCode(...this.coder.output.splice(0, BYTES_A_LINE)));
  }

  *write(walk: Walk, starts: readonly Position[], asOneSlice = false): Generator<Step> {
    const { coder } = this;
    walk.meter = this.meter;
    walk.cover.mayList = !asOneSlice;
    for (const start of starts) walk.enter(start);
    for (const _ of codeRanks(coder, walk, asOneSlice, walk))
      while (coder.output.length >= BYTES_A_LINE) yield this.takeLine();
    walk.finish();
    for (const names = walk.cover.takeSlices(); names.length > 0; ) yield names.splice(0, SLICES_A_LINE);
  }

  *end(): Generator<Step> {
    this.coder.finish();
    while (this.coder.output.length > 0) yield this.takeLine();
  }
}

/**
 * The certificates that `root` has this result, and that its moves have theirs. The steps are worked out as they are
 * read. With `plies` in the claim, the first strategy's ranks must be distances to mate. `otherBytes` is what
 * the strategies' solvers hold of the memory budget.
 */
export function writeSets(
  root: Position,
  claim: StrategyClaim,
  moves: MoveResults,
  strategiesFor: SetStrategies,
  otherBytes = 0,
): VerdictCertificates {
  const { result, plies } = claim;
  const [fen, mover] = [makeFen(root), root.turn];
  const { keep, only } = listClaims(root, result, moves);
  const begin = (side: Color, goal: Goal): Walk =>
    new Walk(root, side, goal, new Cover(strategiesFor(side, goal)), otherBytes);
  const after = (list: readonly Move[]): Position[] => list.map((move) => play(root, move));
  /** What the steps of the result have left for those of `keep`. */
  let finished: { walk: Walk; model: Model } | undefined;

  function* resultSteps(meter: Meter): Generator<Step> {
    const stream = new Stream(new Model(), meter);
    if (result === 'draw') yield* stream.write(begin(opposite(mover), 'hold'), [root]);
    const walk = result === 'draw' ? begin(mover, 'hold') : begin(result, 'win');
    yield* stream.write(walk, [root], plies !== undefined);
    yield* stream.end();
    if (keep) finished = { walk, model: stream.model };
  }

  function* keepSteps(meter: Meter): Generator<Step> {
    if (!finished) for (const _ of resultSteps(meter));
    const { walk, model } = finished as { walk: Walk; model: Model };
    finished = undefined;
    const stream = new Stream(model, meter);
    yield* stream.write(walk, after(keep?.moves ?? []));
    yield* stream.end();
  }

  function* onlySteps(meter: Meter): Generator<Step> {
    const stream = new Stream(new Model(), meter);
    yield* stream.write(begin(opposite(mover), result === 'draw' ? 'win' : 'hold'), after(only?.moves ?? []));
    yield* stream.end();
  }

  const certificate = (fields: object, within: (meter: Meter) => Generator<Step>): Certificate => {
    const steps: MeteredSteps = {
      [Symbol.iterator]: () => within(new Meter({ megabytes: Number.POSITIVE_INFINITY })),
      within,
    };
    return { claim: { kind: 'chess-sets', fen, result, ...fields }, steps };
  };
  return {
    result: certificate(claim, resultSteps),
    moves: keep && certificate({ keep: keep.names }, keepSteps),
    otherMoves: only && certificate({ only: only.names }, onlySteps),
  };
}
