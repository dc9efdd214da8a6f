// The one way to ask about a chess position. It runs the methods in turns, reports as it learns, and keeps its proofs,
// tables and estimates from one position to the next.
import { type Budget, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import type { Certificate } from '../base/certificate.js';
import { judgementOf } from '../chess/judgement.js';
import { pass } from '../chess/pass.js';
import type { VerdictCertificates } from '../chess/strategy.js';
import type { Move, Position } from '../chess/types.js';
import { type KingMap, mapKings } from '../pawns/king-map.js';
import type { PawnEnding } from '../pawns/pawn-ending.js';
import { hasFewMen } from '../tablebase/few-men.js';
import type { OnlineTables } from '../tablebase/online.js';
import type { Syzygy } from '../tablebase/syzygy/syzygy.js';
import { Tablebase } from '../tablebase/tablebase.js';
import { certify } from './certify.js';
import { IN_TIME } from './draw-rule/results.js';
import { type DrawRuleOptions, DrawRules } from './draw-rule/rules.js';
import { type Entry, unionOf } from './entry.js';
import { type LineOptions, winningLine } from './line.js';
import type { Verifier } from './methods/compiled.js';
import type { Context } from './methods/context.js';
import { Estimates } from './methods/estimate.js';
import { Methods } from './methods/methods.js';
import { Outside } from './methods/outside.js';
import { suitsPawnSolver } from './methods/pawns.js';
import { suitsSweep } from './methods/sweep.js';
import { judgeMove, type MoveJudgement, provedMove } from './mistake.js';
import type { Profile } from './profile.js';
import { MOST_SQUARES_RATED, Results } from './results.js';
import { interleave } from './scheduler.js';
import { Search } from './search.js';
import { type Verdict, verdictOf } from './verdict.js';

/** What an engine is made with. */
export interface EngineOptions {
  /** The tables to use and to add to; by default new ones, in memory. */
  readonly tables?: Tablebase;
  /** Checks a certificate. A board compiled from G3 is solved only with it, since there the check is the proof. */
  readonly verify?: Verifier;
  /** Syzygy files, for the position, the leaves of the searches and the estimate. What rests on them is `conditional`. */
  readonly syzygy?: Syzygy;
  /** A server that is sent each position that the engine is asked about. What rests on it is `conditional`. */
  readonly online?: OnlineTables;
  /** A draw after so many moves of each side without a capture or a pawn move. By default only endless play is. */
  readonly drawAfter?: number;
}

/** A verdict, and the longer things that are worked out from its proof on request. */
export interface Report {
  readonly position: Position;
  readonly verdict: Verdict;
  /** With `bothSides`: the same men with the other side to move, unless the side to move is in check. */
  readonly other?: Report;
  /** The play to mate in a proved win. It is empty otherwise. */
  line(options?: LineOptions): Move[];
  /** Of a proved verdict that was sought with `certificate`. Its steps are worked out as they are read. */
  certificate(): Certificate | undefined;
  /** The same, with those of the verdict's lists of moves. */
  certificates(): VerdictCertificates | undefined;
}

const WEIGHT_OF_THE_SIDE_TO_MOVE = 3;
const SECONDS_TO_SWEEP_A_MAP = 6;
/** Of the memory budget. Past this, what earlier calls have left is dropped before a new position is searched. */
const MOST_KEPT = 0.25;
/** A look-up asks each proof in turn, so it slows as they pile up. */
const [MOST_PROOFS, MOST_PAWN_SOLVERS] = [200, 8];

function withSuccessors(entries: readonly Entry[]): Entry[] {
  return entries.flatMap((entry) => [entry, ...(entry.successors ?? []).map((next) => next.entry)]);
}

/**
 * Solves chess positions on any board. Calls must not overlap.
 *
 *     const { verdict } = await new Engine().solve(position, { moveSeconds: 1 }, { seconds: 10 });
 */
export class Engine {
  /** The tables that it reads and adds to. */
  readonly tables: Tablebase;
  /** @internal */
  readonly estimates: Estimates;
  /** @internal */
  readonly outside: Outside;
  /** @internal */
  methods: Methods;
  private endless: Results;
  private readonly rules = new DrawRules(() => ({ endless: this.endless, tables: this.tables, outside: this.outside }));

  constructor(private readonly options: EngineOptions = {}) {
    this.tables = options.tables ?? new Tablebase();
    this.estimates = new Estimates(this.tables, options.syzygy);
    this.outside = new Outside(options.syzygy, options.online);
    this.methods = new Methods(this.tables, this.outside);
    this.endless = new Results(this.methods.proofs);
    this.setDrawRule(options.drawAfter);
  }

  /** @internal The cache for the rule that is set. */
  get results(): Results {
    return this.rules.results ?? this.endless;
  }

  /** The moves after which the calls that follow count a game as drawn, as the option `drawAfter`; undefined for none. */
  setDrawRule(drawAfter: number | undefined, options: DrawRuleOptions = {}): void {
    this.rules.set(drawAfter, options);
  }

  /** Under a draw rule, a third occurrence of a position is a draw too. `history` ends with the position to be asked about. */
  setHistory(history: readonly Position[]): void {
    this.rules.setHistory(history);
  }

  /** Whether the draw rule or a repetition has ended the game. */
  hasDrawn(position: Position): boolean {
    return this.rules.rule?.hasDrawn(position) ?? false;
  }

  /** Finds out what `profile` asks for, as far as the budget allows. `onReport` is called after each step. */
  async solve(
    position: Position,
    profile: Profile = {},
    budget: Budget = {},
    onReport?: (report: Report) => void,
  ): Promise<Report> {
    const start = performance.now();
    const context = this.prepare(position, profile, new Meter(budget));
    const { results } = context;
    const entry = results.entry(position);
    const passed = profile.bothSides ? pass(position) : undefined;
    const asked = passed ? [position, passed] : [position];
    await this.consult(asked, profile.certificate ? 'nowhere' : 'leaves', context);
    const other = passed && results.entry(passed);
    const turnsOf = (each: Entry): AsyncGenerator<void> =>
      new Search(each, this.methods, this.estimates, context).run();
    const series = [
      [turnsOf(entry), WEIGHT_OF_THE_SIDE_TO_MOVE] as const,
      ...(other ? [[turnsOf(other), 1] as const] : []),
    ];
    const report = (ended: boolean): Report => ({
      ...this.report(entry, context, ended),
      other: other && this.report(other, context, ended),
    });
    for await (const _ of interleave(series)) onReport?.(report(false));
    const entries = other ? [entry, other] : [entry];
    if (profile.certificate && profile.resultSeconds === undefined && !entry.result) {
      await this.consult(asked, 'root', context);
      for (const each of entries) results.update(each);
    }
    this.confirm(entries, context);
    if (this.dropRefuted(entries)) return this.solve(position, profile, context.meter.share(), onReport);
    if (!profile.underDrawRule) return report(true);
    const spent = (performance.now() - start) / 1000 / asked.length;
    for (const each of asked) await this.rules.solveFifty(each, spent, this.methods, context);
    const { other: ofOther, ...ofMover } = report(true);
    return { ...this.underFifty(ofMover, position), other: ofOther && passed && this.underFifty(ofOther, passed) };
  }

  /** `position` has the counter. An entry for endless play keeps the one that it was first met with. */
  private underFifty(report: Report, position: Position): Report {
    const { verdict } = report;
    const { result: underDrawRule, assumptions } = this.rules.underFifty(position, verdict);
    const judgement = judgementOf(verdict.result ?? undefined, unionOf([verdict.assumptions, assumptions]));
    return { ...report, verdict: { ...verdict, ...judgement, underDrawRule } };
  }

  /** Tries to prove what is only assumed to be in time, of some entries and their moves. */
  private confirm(entries: readonly Entry[], { meter }: Context): void {
    const { results } = this.rules;
    results?.confirm(withSuccessors(entries), meter);
    for (const entry of entries) results?.update(entry);
  }

  /** Whether a legal move makes the result worse. Each of the two positions gets what `profile` allows for a result. */
  async judgeMove(position: Position, move: Move, profile: Profile = {}, budget: Budget = {}): Promise<MoveJudgement> {
    const context = this.prepare(position, profile, new Meter(budget));
    const { results } = context;
    await this.consult([position], 'leaves', context);
    const from = results.entry(position);
    const to = results.after(from, move);
    const isProved = (): boolean => provedMove(results.update(from), to) !== undefined;
    const searches = [to, from].map((entry) => new Search(entry, this.methods, this.estimates, context, isProved));
    if (!isProved()) for await (const _ of interleave(searches.map((search) => [search.run(), 1] as const)));
    this.rules.results?.confirm([to, from], context.meter);
    const judgement = judgeMove(results, from, move, to);
    return this.dropRefuted([from, to]) ? this.judgeMove(position, move, profile, context.meter.share()) : judgement;
  }

  /** Sets where the outside tables are asked. No certificate can be written once they have been. */
  private async consult(positions: readonly Position[], reach: Outside['reach'], { meter }: Context): Promise<void> {
    const { outside } = this;
    await this.tables.openFiles();
    outside.reach = reach;
    if (reach !== 'nowhere' && outside.proofs.length > 0) this.endless.certifiable = false;
    for (const position of positions) await outside.consult(position, meter);
  }

  /** If an assumption has led to a contradiction at one of the entries or after its moves, starts afresh without it. */
  private dropRefuted(entries: readonly Entry[]): boolean {
    const near = withSuccessors(entries).flatMap((entry) => [entry, this.results.endlessEntryOf(entry)]);
    const refuted = unionOf(near.map((entry) => entry.refuted));
    if (refuted.includes(IN_TIME)) this.rules.clear(false);
    else if (refuted.length === 0) return false;
    else {
      this.outside.distrust(refuted);
      this.clear();
    }
    return true;
  }

  /** Drops all that it has proved and estimated, and keeps the tables. */
  clear(): void {
    this.methods = new Methods(this.tables, this.outside);
    this.endless = new Results(this.methods.proofs);
    this.rules.clear();
  }

  /** @internal What is known of a position, without any search. */
  lookUp(position: Position): Entry {
    return this.results.update(this.results.entry(position));
  }

  /** @internal What the proofs say of a position itself. It is quicker than `lookUp`, which also asks after each move. */
  peek(position: Position): Entry {
    return this.results.lookUp(this.results.entry(position));
  }

  /** @internal Searches a position that follows from the last one, until `isEnough`. It drops no proof to make room. */
  async solveNearby(position: Position, profile: Profile, meter: Meter, isEnough: () => boolean): Promise<void> {
    const context = this.context(profile, meter);
    for await (const _ of new Search(
      this.results.entry(position),
      this.methods,
      this.estimates,
      context,
      isEnough,
    ).run());
  }

  /** @internal What is known of a move, without any search. */
  knownJudgement(position: Position, move: Move): MoveJudgement {
    const from = this.results.entry(position);
    return judgeMove(this.results, from, move, this.results.after(from, move));
  }

  /** @internal The result of a pawn ending wherever the kings stand. Unless it is `thorough`, it takes a few seconds. */
  async mapKings(position: Position, meter: Meter, thorough: boolean): Promise<KingMap> {
    const { pawns, sweep } = this.methods;
    const forSweep = new Meter(meter.share(1 / 2, thorough ? undefined : SECONDS_TO_SWEEP_A_MAP));
    const isProved = suitsSweep(position) ? await sweep.proveAllKings(position, this.context({}, forSweep)) : undefined;
    return mapKings(await pawns.solverFor(position), position, meter, { thorough, isProved });
  }

  /** @internal The core and the sum of a pawn ending. */
  explain(position: Position, meter: Meter): Promise<PawnEnding> {
    this.prepare(position, {}, meter);
    return this.methods.pawns.explain(this.endless.entry(position).position, meter);
  }

  /** The context of a call about `position`, after freeing memory for it. */
  private prepare(position: Position, profile: Profile, meter: Meter): Context {
    const isKnown = (): boolean =>
      position.board.length <= MOST_SQUARES_RATED && this.lookUp(position).result !== undefined;
    // The other proofs use the tables at their leaves, so they are dropped when the tables are.
    const next = profile.tableSeconds === undefined && hasFewMen(position) ? position : undefined;
    const evicted =
      this.tables.megabytes > 0 && !isKnown() && this.tables.evict({ megabytes: meter.bytes / MEGABYTE }, next);
    if (evicted || (profile.certificate && !this.endless.certifiable)) this.clear();
    const { endless: results, methods } = this;
    const isLarge = (): boolean =>
      this.endless.bytes + this.rules.bytes - methods.table.bytes > MOST_KEPT * meter.bytes;
    const isFull = isLarge() || results.proofs.length > MOST_PROOFS || methods.pawns.solvers.length > MOST_PAWN_SOLVERS;
    if ((suitsPawnSolver(position) && !methods.pawns.fits(position)) || (isFull && !isKnown())) {
      this.methods = new Methods(this.tables, this.outside);
      results.proofs = this.methods.proofs;
      results.certifiable = false;
      if (profile.certificate || isLarge()) this.clear();
    }
    // A table that did not fit an earlier budget may fit this one.
    for (const { leafTables } of this.methods.pawns.solvers) leafTables.refused.clear();
    return this.context(profile, meter);
  }

  private context(profile: Profile, meter: Meter): Context {
    const bytesInUse = (): number => this.endless.bytes + this.rules.bytes + this.estimates.bytes + this.outside.bytes;
    const estimatorForGuides: Context['estimatorForGuides'] = () => this.estimates.loadForGuides();
    return { results: this.results, profile, meter, verify: this.options.verify, bytesInUse, estimatorForGuides };
  }

  private report(entry: Entry, { results, profile, meter }: Context, ended: boolean): Report {
    const verdict = verdictOf(results, entry, profile.only);
    const { table } = this.methods;
    // The methods give up before their time is over only for lack of memory.
    const stopped = meter.stopped ?? (meter.secondsLeft < 1 || profile.resultSeconds !== undefined ? 'time' : 'memory');
    const certificates = (): VerdictCertificates | undefined =>
      profile.certificate ? certify(results, table, entry, verdict) : undefined;
    return {
      position: entry.position,
      verdict: ended && verdict.status === 'unknown' ? { ...verdict, stopped } : verdict,
      line: (options) => winningLine(results, entry, options),
      certificate: () => certificates()?.result,
      certificates,
    };
  }
}
