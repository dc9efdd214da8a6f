// One `go`: a guess first, so that there is always a move; then the position's result; then the results of as many
// other moves as are to be shown. It reports after every step, since it may be stopped at any time.
import { type Budget, Meter } from '../base/budget.js';
import { legalMoves } from '../chess/rules.js';
import { makeSan } from '../chess/san.js';
import { colorName, type Move, type Position, type Result, sameMove } from '../chess/types.js';
import { isPawnEnding } from '../pawns/ending.js';
import { GRADE } from '../pawns/proof/campaign.js';
import type { Study } from '../pawns/study.js';
import { findMate } from '../problems/find-mate.js';
import { MAX_MOVES } from '../problems/stipulation.js';
import { type Arbiter, isEnding, WORTH } from '../solve/arbiter.js';
import { describeCore, reasonFor, winningLine } from '../solve/commentary.js';
import type { Game } from './command.js';
import { guessMoves } from './guess.js';
import { NOTHING_PROVED, type Report } from './info.js';
import { type Standing, Standings } from './standings.js';

export interface Search {
  readonly game: Game;
  /** The legal moves to choose from; at least one. */
  readonly moves: readonly Move[];
  /** How many of them to show. */
  readonly lines: number;
  readonly depth?: number;
  /** Look only for a mate within this many moves. */
  readonly mate?: number;
}

const GUESS = { plies: 4, share: 0.3, seconds: 0.5, secondsInAnEnding: 0.1 };
const SECONDS_FOR_A_DISTANCE = 10;
const FIRST_SECONDS = 0.5;
const FIRST_VISITS = 2000;
const GROWTH = 4;
const PAWN_SHARE = 0.9;

function resultWords(result: Result): string {
  return result === 'draw' ? 'a draw' : `${colorName(result)} wins`;
}

class Analysis {
  private readonly root: Position;
  private readonly standings: Standings;
  private readonly notes: string[] = [];
  private study: Study | undefined;
  /** The first move of the line that a search has given for the position. */
  private planned: readonly Move[] = [];
  /** The spare pawn moves after which the other side runs out first. */
  private bySum: readonly Move[] = [];

  constructor(
    private readonly arbiter: Arbiter,
    private readonly search: Search,
    private readonly meter: Meter,
    private readonly onReport: (report: Report) => void,
  ) {
    const { game, moves, depth = GUESS.plies } = search;
    const forGuess = new Meter(
      meter.share(GUESS.share, isEnding(game.position) ? GUESS.secondsInAnEnding : GUESS.seconds),
    );
    const plies = Math.max(1, Math.min(depth, GUESS.plies));
    this.root = game.position;
    this.standings = new Standings(
      arbiter,
      game,
      guessMoves(game, moves, plies, () => forGuess.spent()),
    );
  }

  private step(share = 1, seconds?: number): Meter {
    return new Meter(this.meter.share(share, seconds));
  }

  private ranked(): Standing[] {
    const { arbiter, root } = this;
    const aims = arbiter.guess(root) ? (['win', 'prevail', 'hold', 'survive'] as const) : [];
    const assumed = aims.map((aim) => arbiter.solver?.moves(root, aim, GRADE.conditional) ?? []);
    const winning = winningLine(arbiter, root, 1);
    const plans = arbiter.probe(root) ? [winning] : [this.planned, winning];
    return this.standings.ranked([...plans, ...assumed, this.bySum].find((moves) => moves.length > 0) ?? []);
  }

  private verdict({ move, least, most, mate }: Standing): string {
    const { arbiter, root } = this;
    const [result, guess, side] = [arbiter.result(root), arbiter.guess(root), colorName(root.turn)];
    if (this.search.moves.length < legalMoves(root).length && least === most)
      return `proved: ${makeSan(root, move)} ${['loses', 'draws', 'wins'][least]}.`;
    const distance = mate?.plies === undefined ? '' : `, with mate in ${Math.ceil(mate.plies / 2)}`;
    if (result && least === most) return `proved: ${resultWords(result)}${distance}.`;
    if (guess?.result) return `conditional: ${resultWords(guess.result)}. Assumed: ${guess.assumptions.join(' ')}`;
    if (least === WORTH.draw) return `unknown: ${side} is proved not to lose, and may win.`;
    if (arbiter.wins(root, root.turn) === false)
      return `unknown: ${side} is proved not to win, and the move is a guess.`;
    return NOTHING_PROVED;
  }

  private report(): Standing[] {
    this.arbiter.reconcile(this.root);
    const ranked = this.ranked();
    const variations = ranked.slice(0, this.search.lines).map((standing) => this.standings.variation(standing));
    const core = this.study ? describeCore(this.study, this.arbiter.result(this.root)) : '';
    this.onReport({ variations, notes: [this.verdict(ranked[0]), core, ...this.notes].filter(Boolean) });
    return ranked;
  }

  private async findMate(maxMoves: number, meter: Meter): Promise<void> {
    const { arbiter, root } = this;
    const { status, mate, shortest, plies, line } = await findMate(root, { maxMoves }, meter.share());
    if (mate) {
      arbiter.recordMoves(root, line.slice(0, 1), true);
      this.standings.addMate(shortest ? { line, plies } : { line, within: plies });
      if (shortest) this.standings.plies = plies;
    } else if (status === 'proved') this.notes.push(`${colorName(root.turn)} has no mate in ${maxMoves}.`);
  }

  /** The pawn solver takes up its work again where it left off, so it is asked in growing steps. */
  private async askPawns(meter: Meter): Promise<void> {
    const { arbiter, root } = this;
    for (let visits = FIRST_VISITS; !arbiter.result(root) && !meter.spent(); visits *= GROWTH) {
      const made = await arbiter.askPawns(root, [{ position: root }], meter, visits);
      this.report();
      // It stops early when it is out of ideas, or when all that is left costs more than a step.
      if (made === 0 && visits > FIRST_VISITS * GROWTH ** 6) return;
    }
  }

  private async askAll(meter: Meter): Promise<void> {
    const report = await this.arbiter.askAll(this.root, meter.share());
    if (report.status === 'proved') {
      const { line, plies, within, moves, result } = report;
      this.planned = line.slice(0, 1);
      this.standings.addMate({ line, plies, within });
      this.standings.plies ??= plies;
      // The other moves that a mate search lists are just as fast.
      if (report.method === 'mate-search' && result === this.root.turn)
        for (const move of moves) this.standings.addMate({ line: [move], plies, within });
    }
    this.report();
  }

  private async solveRoot(meter: Meter): Promise<void> {
    const { arbiter, root } = this;
    if (isPawnEnding(root)) await this.askPawns(new Meter(meter.share(PAWN_SHARE)));
    const isSharp = (): boolean => this.ranked()[0].mate?.plies !== undefined || arbiter.result(root) === 'draw';
    if (isPawnEnding(root) && arbiter.result(root)) {
      if (
        !isSharp() &&
        !(await arbiter.askTables(root, SECONDS_FOR_A_DISTANCE, meter)) &&
        arbiter.wins(root, root.turn)
      )
        await this.findMate(MAX_MOVES, new Meter(meter.share(1 / 4, FIRST_SECONDS)));
      return;
    }
    // A long search keeps a mate to itself while it looks for a shorter one, so a short search comes first.
    if (meter.secondsLeft > GROWTH * FIRST_SECONDS) await this.askAll(new Meter(meter.share(1, FIRST_SECONDS)));
    if (!isSharp() && !meter.spent()) await this.askAll(meter);
  }

  /** The moves that could still enter the lines shown, or whose place in them has no score. */
  private openMoves(): Standing[] {
    const ranked = this.report();
    const shown = ranked.slice(0, this.search.lines);
    const worst = shown[shown.length - 1];
    const matters = (it: Standing): boolean => shown.includes(it) || it.most > worst.least;
    return ranked.filter((it) => it.least < it.most && matters(it));
  }

  private async solveMoves(): Promise<void> {
    const { arbiter, root, meter } = this;
    for (let [seconds, visits] = [FIRST_SECONDS / GROWTH, FIRST_VISITS]; !meter.spent(); seconds *= GROWTH) {
      const open = this.openMoves();
      if (open.length === 0) return;
      const [start, questions] = [performance.now(), open.map(({ next }) => ({ position: next }))];
      if (isPawnEnding(root)) await arbiter.askPawns(root, questions, this.step(), visits * open.length);
      for (const { move, next } of open) {
        if (meter.spent() || (isPawnEnding(root) && isPawnEnding(next)) || arbiter.result(next)) continue;
        const report = await arbiter.askAll(next, meter.share(1, seconds));
        if (report.status !== 'proved' || report.result === 'draw') continue;
        const [plies, within] = [report.plies, report.within].map((it) => (it === undefined ? it : it + 1));
        this.standings.addMate({ line: [move, ...report.line], plies, within });
        this.report();
      }
      visits *= GROWTH;
      // Rounds that end long before their time have run out of ideas or of memory.
      if (seconds > SECONDS_FOR_A_DISTANCE ** 2 && performance.now() - start < seconds) return;
    }
  }

  private async explain(): Promise<void> {
    const { arbiter, root, study } = this;
    const [{ move, least }] = this.report();
    const reason = least > WORTH.loss && (await reasonFor(arbiter, root, move, this.step(), study));
    if (reason && sameMove(this.ranked()[0].move, move)) this.notes.push(`${makeSan(root, move)} ${reason}.`);
  }

  async run(): Promise<void> {
    const { arbiter, root, search } = this;
    const restricted = search.moves.length < legalMoves(root).length;
    // Where the exact methods have no hold, a depth can be taken at its word.
    const mate = search.mate ?? (isEnding(root) || !search.depth ? undefined : Math.ceil(search.depth / 2));
    this.report();
    const tabled = await arbiter.askSmallTables(root, this.step(0.9));
    if (isPawnEnding(root)) {
      this.report();
      this.study = await arbiter.study(root, this.step(1 / 4));
      const spare = this.study.explanation.sum ? this.study.battle.moves(root) : [];
      this.bySum = spare.filter(({ wins }) => wins).map(({ move }) => move);
    }
    if (mate && !restricted && (!tabled || search.mate)) {
      const plies = arbiter.probe(root)?.result === root.turn ? arbiter.probe(root)?.plies : undefined;
      if (!tabled) await this.findMate(Math.min(mate, MAX_MOVES), this.step());
      else if ((plies ?? Number.POSITIVE_INFINITY) > 2 * mate)
        this.notes.push(`${colorName(root.turn)} has no mate in ${mate}.`);
    } else if (!tabled && !restricted) await this.solveRoot(this.step(search.lines > 1 ? 2 / 3 : 1));
    await this.explain();
    if (restricted || (search.lines > 1 && !mate)) await this.solveMoves();
    this.report();
  }
}

/** Analyses a position until all that was asked for is proved or the budget ends. The last report stands. */
export function analyse(
  arbiter: Arbiter,
  search: Search,
  budget: Budget,
  onReport: (report: Report) => void,
): Promise<void> {
  return new Analysis(arbiter, search, new Meter(budget), onReport).run();
}
