// Reviews games one after another, and keeps the endgame tables from one to the next.
import { type Budget, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import { makeFen } from '../chess/fen.js';
import { type PgnGame, passInPlace } from '../chess/pgn.js';
import { copyPosition, playInPlace } from '../chess/rules.js';
import type { Position } from '../chess/types.js';
import { isPawnEnding } from '../pawns/ending.js';
import { Arbiter, isEnding } from '../solve/arbiter.js';
import { Tablebase } from '../tablebase/index.js';
import { Effort, type TableAllowance } from './effort.js';
import { Examiner, type Step } from './examiner.js';
import { type EndingReached, type GameReview, NO_ENDING } from './report.js';

export interface ReviewOptions {
  /** Also find the positions with one winning move. */
  readonly puzzles?: boolean;
  /** Spend the whole budget on hard positions and large tables, where otherwise they get a few seconds. */
  readonly thorough?: boolean;
}

/** An exchange may be offered, accepted and completed. */
const PLIES_OF_A_TRADE = 3;
/** For all the games together, by the tables' own estimates. */
const SECONDS_FOR_LARGE_TABLES = 90;
/** Of the memory budget. Past this, the tables in memory are dropped before the next game. */
const MOST_KEPT = 0.4;

/** Each position of the main line with its ply. It is one object, changed in place. */
function* replay({ start, moves }: PgnGame): Generator<[ply: number, position: Position]> {
  const position = copyPosition(start);
  yield [0, position];
  for (const [index, { move }] of moves.entries()) {
    if (move) playInPlace(position, move);
    else passInPlace(position);
    yield [index + 1, position];
  }
}

/** The plies after which a game first stands in a pawn ending or has at most five men, if it ever does. */
export function pliesToEnding(game: PgnGame): number | undefined {
  for (const [ply, position] of replay(game)) if (isEnding(position)) return ply;
  return undefined;
}

/** The positions from the one after `first` plies on, by ply, and the moves between them, the last first. */
function stepsFrom(game: PgnGame, first: number): { positions: Position[]; steps: Step[] } {
  const positions: Position[] = [];
  for (const [ply, position] of replay(game)) if (ply >= first) positions[ply] = copyPosition(position);
  const steps: Step[] = [];
  for (let ply = game.moves.length; ply > first; ply--) {
    const { move } = game.moves[ply - 1];
    const reply = steps.at(-1)?.ply === ply + 1 ? steps.at(-1) : undefined;
    if (move) steps.push({ ply, position: positions[ply - 1], move, next: positions[ply], reply });
  }
  return { positions, steps };
}

function byPly<Item extends { readonly ply: number }>(items: Iterable<Item>): Item[] {
  return [...items].sort((a, b) => a.ply - b.ply);
}

export class Reviewer {
  private tables: Tablebase;
  private readonly allowance: TableAllowance = { seconds: SECONDS_FOR_LARGE_TABLES };

  /** Pass `openTablebase` to read the user's tables. It is called again when those in memory have grown too large. */
  constructor(private readonly openTables: () => Tablebase = () => new Tablebase()) {
    this.tables = openTables();
  }

  /** Finds the moves of a game's main line that change the exact result. A spent budget leaves moves `undecided`. */
  async review(game: PgnGame, options: ReviewOptions = {}, budget: Budget = {}): Promise<GameReview> {
    const entry = pliesToEnding(game);
    if (entry === undefined) return NO_ENDING;
    const meter = new Meter(budget);
    if (this.tables.megabytes * MEGABYTE > MOST_KEPT * meter.bytes) this.tables = this.openTables();
    const arbiter = new Arbiter(this.tables);
    const effort = new Effort(arbiter, meter, options.thorough ?? false, this.allowance);
    const examiner = new Examiner(arbiter, effort, meter, options.puzzles ?? false);
    const { positions, steps } = stepsFrom(game, Math.max(0, entry - PLIES_OF_A_TRADE));

    // 1. The quick methods, for every move, so that no large table can take the time of the rest.
    const hard: Step[] = [];
    for (const step of steps) {
      if (!step.reply) await effort.decide(step.next);
      if (!(await examiner.examine(step, true))) hard.push(step);
    }
    if (game.moves.length === 0) await effort.decide(positions[0]);

    // 2. The large tables. Even without one, the proof of an earlier position may have run through a later one.
    const undecided: number[] = [];
    let hasNewTables = false;
    for (const step of hard) {
      for (const position of [step.next, step.position])
        if (!arbiter.result(position) && (await effort.largeTable(position))) hasNewTables = true;
      if (await examiner.examine(step, hasNewTables)) continue;
      if (isEnding(step.position)) undecided.push(step.ply);
      else examiner.addTrade(step);
    }
    undecided.reverse();

    const ending: EndingReached = {
      ply: entry,
      kind: isPawnEnding(positions[entry]) ? 'pawns' : 'table',
      fen: makeFen(positions[entry]),
      result: arbiter.result(positions[entry]) ?? null,
    };
    return {
      ending,
      mistakes: byPly(examiner.mistakes),
      trades: byPly(examiner.trades),
      undecided,
      doubts: byPly(examiner.doubts.values()).filter(({ ply }) => undecided.includes(ply)),
      puzzles: byPly(examiner.puzzles.values()),
      missingTables: undecided.length > 0 ? [...effort.missingTables] : [],
    };
  }
}
