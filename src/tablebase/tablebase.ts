// Distance to mate for the positions of an ending: prepare once, then probe as often as needed.
import { type Budget, DEFAULT_MEGABYTES, Meter } from '../base/budget.js';
import { MEGABYTE } from '../base/bytes.js';
import type { Certificate } from '../base/certificate.js';
import { ZugzwangError } from '../base/errors.js';
import { legalMoves, play } from '../chess/rules.js';
import { collectSteps, type Strategy, streamVerdict, type VerdictCertificates } from '../chess/strategy.js';
import { COLORS, type Color, type Move, opposite, type Position, type Result } from '../chess/types.js';
import { followPositions } from '../king-sets/positions.js';
import type { Goal, SetStrategies, SetStrategy } from '../king-sets/strategy.js';
import { suitsSets, writeSets } from '../king-sets/write.js';
import { BitCache } from './bits/cache.js';
import { ResultTables } from './bits/result-tables.js';
import type { TableStorage } from './bits/storage.js';
import { type CastlingSolution, solveCastling } from './castling.js';
import { DrawRuleTables } from './draw-rule.js';
import { workingBytes } from './layout.js';
import { describeEnding } from './material.js';
import { type Estimate, estimatePlan, planFor, planFrom, type Scope } from './plan.js';
import { SliceReader } from './reader.js';
import { addressOf, endingOfSlice, extentOf, hasBareKing, type Slice } from './slice.js';
import { solvePlan, solveSlices } from './solve-plan.js';
import { MemoryStore, type SliceStore, type StoredSlice } from './store.js';
import { TableSets } from './table-sets.js';
import { Workspace } from './workspace.js';

/** The result with best play. `plies` counts the half-moves to mate, and is absent from a draw. */
export interface Probe {
  readonly result: Result;
  readonly plies?: number;
}

/** A legal move, with the result after it. `plies` includes the move itself. */
export interface RatedMove extends Probe {
  readonly move: Move;
}

/** What tables are made with. */
export interface TablebaseOptions {
  /** Keeps the tables of results from one run to the next. */
  readonly storage?: TableStorage;
  /** The same for the tables of distances. It may be the same storage. */
  readonly distanceStorage?: TableStorage;
  /** @internal Whole tables on disk. */
  readonly finished?: SliceStore;
}

/** Puts equally good moves in the order in which a certificate should prefer them. */
export type MoveOrder = (position: Position, moves: Move[]) => Move[];

const NEVER = Number.POSITIVE_INFINITY;
/** The share of a memory budget that solved slices may keep from one position to the next. */
const MOST_KEPT = 0.25;
/** A probe that meets a damaged file spends at most this long on solving its part again. */
const MOST_REPAIR_SECONDS = 60;
/** Completing this many words of a compressed slice takes about as long as one search of a ply. */
const WORDS_A_SEARCH = 100;
const LEAST_SEARCHES = 100;
/** A larger slice would hold a search up for seconds. */
const MOST_WORDS_COMPLETED = 300_000;

function sidesOf({ castling }: Position, { side }: Scope): readonly Color[] {
  return side && castling === 0 ? [side] : COLORS;
}

/** Lower is better for the side to move. */
function cost({ result, plies = 0 }: Probe, turn: Color): number {
  return result === 'draw' ? 0 : (result === turn ? -1 : 1) / (plies + 1);
}

/**
 * Endgame tables in memory, for boards of any size. Only the pawn placements that a position can reach are solved.
 *
 *     const tables = new Tablebase();
 *     if (await tables.prepare(position, { seconds: 60 })) console.log(tables.probe(position));
 */
export class Tablebase {
  /** Tables of results alone, which are prepared apart from those of distances and far sooner. */
  readonly results: ResultTables;
  private readonly bits: BitCache;
  private readonly distanceStorage: TableStorage | undefined;
  private readonly finished: SliceStore | undefined;
  private readonly store: MemoryStore;
  private readonly withRights: CastlingSolution[] = [];
  private readonly ruled = new Map<number, DrawRuleTables>();
  /** How often each compressed slice has been searched for a position with the attacker to move. */
  private readonly searches = new Map<string, number>();
  /** The engine asks who wins and then how soon, which would be the same search twice. */
  private lastSearch: { readonly key: string; readonly plies: number } | undefined;
  /** The compressed slices that could not be completed within the last budget. */
  private readonly tooLarge = new Set<string>();
  private reader: SliceReader | undefined;
  /** That of the last `prepare`. A repair keeps to its memory, and completing a slice also to its time. */
  private meter = new Meter();

  constructor(options: TablebaseOptions = {}) {
    const { storage, distanceStorage, finished } = options;
    this.distanceStorage = distanceStorage;
    this.finished = finished;
    this.store = new MemoryStore(finished);
    this.bits = new BitCache(() => this.megabytes * MEGABYTE, storage);
    this.results = new ResultTables(this.bits);
  }

  /** The memory that the solved slices take. */
  get megabytes(): number {
    let bytes = this.store.bytes + this.bits.bytes;
    for (const tables of this.ruled.values()) bytes += tables.bytes;
    return bytes / MEGABYTE;
  }

  /**
   * Call this between positions. If the solved slices take over a quarter of the budget's memory, or leave no room for
   * `next`, it drops them all, since each rests on others. It then returns true, and no position is prepared any more.
   */
  evict({ megabytes = DEFAULT_MEGABYTES }: Budget, next?: Position): boolean {
    if (this.megabytes === 0) return false;
    const needed = next && this.estimate(next).megabytes;
    const crowded = needed !== undefined && needed <= megabytes && this.megabytes + needed > megabytes;
    if (!crowded && (needed === 0 || this.megabytes <= MOST_KEPT * megabytes)) return false;
    this.store.clear();
    this.bits.clear();
    this.searches.clear();
    this.withRights.length = 0;
    for (const tables of this.ruled.values()) tables.clear();
    return true;
  }

  /** @internal Makes the whole tables on disk answer probes, with no `prepare`. */
  async openFiles(): Promise<void> {
    if (this.finished) this.reader ??= await SliceReader.open();
  }

  /** What `prepare` would still have to do for a position. */
  estimate(position: Position, scope: Scope = {}): Estimate {
    return estimatePlan(planFor(position, sidesOf(position, scope), this.store));
  }

  /**
   * Solves a position and all that can follow it. Returns false if the budget is too small, at once where it is the
   * memory for solving that is lacking. What has been solved by then is kept.
   */
  async prepare(position: Position, budget: Budget = {}, scope: Scope = {}): Promise<boolean> {
    const meter = new Meter(budget);
    this.reader ??= await SliceReader.open();
    this.meter = meter;
    this.tooLarge.clear();
    try {
      const plan = planFor(position, sidesOf(position, scope), this.store);
      const otherBytes = this.megabytes * MEGABYTE - this.store.bytes;
      const job = { store: this.store, meter, otherBytes, storage: this.distanceStorage };
      if (!plan || !(await solvePlan(plan, job))) return false;
    } catch (error) {
      if (!this.finished?.setAside?.(error)) throw error;
      return this.prepare(position, meter.share(), scope);
    }
    if (position.castling === 0 || this.probe(position)) return true;
    const left = { ...meter.share(), megabytes: meter.bytes / MEGABYTE - this.megabytes };
    const solution = solveCastling(position, (next) => this.probe(next) ?? unprepared(), left);
    if (solution.status === 'proved') this.withRights.push(solution);
    return solution.status === 'proved';
  }

  /**
   * Tables of their own for the rule that `moves` moves of each side without a capture or a pawn move end the game in
   * a draw. They are prepared apart from these, and count towards `megabytes`.
   */
  underDrawRule(moves: number): DrawRuleTables {
    let tables = this.ruled.get(moves);
    if (!tables) {
      tables = new DrawRuleTables(moves, () => this.megabytes * MEGABYTE);
      this.ruled.set(moves, tables);
    }
    return tables;
  }

  /** The plies in which `side` mates: Infinity if it cannot force mate, and undefined if that is not prepared. */
  mateIn(position: Position, side: Color): number | undefined {
    if (position.castling !== 0) {
      const value = this.withRights.findLast((solution) => solution.value(position))?.value(position);
      return value && (value.winner === side ? value.plies : NEVER);
    }
    const attacking = position.turn === side;
    if (position.enPassant !== undefined) return this.mateByMoves(position, side);
    const address = addressOf(position, side);
    if (hasBareKing(address.slice)) return NEVER;
    const lookUp = (stored: StoredSlice, reader: SliceReader): number | undefined => {
      if (!attacking) return 2 * reader.distance(stored, address, 'defender');
      if (!stored.isCompressed) return 2 * reader.distance(stored, address, 'attacker') - 1;
      const key = `${address.slice.key} ${address.row} ${address.cell}`;
      if (this.lastSearch?.key === key) return this.lastSearch.plies;
      this.noteSearch(address.slice);
      const plies = this.mateByMoves(position, side);
      if (plies !== undefined) this.lastSearch = { key, plies };
      return plies;
    };
    return this.read(address.slice, lookUp, false);
  }

  /** @internal The moves of `bestMoves`, for whole sets of positions. */
  setStrategy(side: Color, goal: Goal): SetStrategy {
    return new TableSets(
      {
        mateIn: (position, attacker) => this.mateIn(position, attacker),
        row: (slice, row, mover) => this.read(slice, (stored, reader) => reader.row(stored, slice, row, mover)),
      },
      side,
      goal,
    );
  }

  private mateByMoves(position: Position, side: Color): number | undefined {
    const after = this.matesAfter(position, legalMoves(position), side);
    return after && 1 + (position.turn === side ? Math.min : Math.max)(...after);
  }

  /** A small compressed slice gets its attacker's stream back once searching in its place has cost about as much. */
  private noteSearch(slice: Slice): void {
    const searches = (this.searches.get(slice.key) ?? 0) + 1;
    this.searches.set(slice.key, searches);
    const { words } = extentOf(slice);
    if (words <= MOST_WORDS_COMPLETED && searches === LEAST_SEARCHES + Math.floor(words / WORDS_A_SEARCH))
      this.read(slice, () => true);
  }

  /**
   * Looks something up in a slice, which is solved again if its file turns out to be damaged. With `whole`, a compressed
   * slice first gets its attacker's stream back, and counts as not prepared if there is no room for that.
   */
  private read<Value>(
    slice: Slice,
    lookUp: (stored: StoredSlice, reader: SliceReader) => Value,
    whole = true,
  ): Value | undefined {
    const { reader, store, finished } = this;
    if (!reader) return undefined;
    try {
      const found = store.find(slice) ?? this.repair(slice, reader);
      const stored = whole && found?.isCompressed ? this.complete(slice, reader) : found;
      return stored && lookUp(stored, reader);
    } catch (error) {
      if (!finished?.setAside?.(error)) throw error;
      return this.read(slice, lookUp, whole);
    }
  }

  /** Solves or completes a slice at once: its positions count as prepared, so a caller cannot wait. */
  private solveNow(slice: Slice, { module }: SliceReader, seconds: number): StoredSlice | undefined {
    const meter = new Meter({ megabytes: this.meter.bytes / MEGABYTE, seconds });
    const plan = planFrom([slice], this.store, 'attacker');
    if (!plan || meter.spent(workingBytes(plan.outlines) + this.store.bytes)) return undefined;
    const job = { store: this.store, meter, otherBytes: 0 };
    return solveSlices(plan, job, Workspace.openNow(module, slice)) ? this.store.find(slice) : undefined;
  }

  private complete(slice: Slice, reader: SliceReader): StoredSlice | undefined {
    if (this.tooLarge.has(slice.key)) return undefined;
    const isSmall = extentOf(slice).words <= MOST_WORDS_COMPLETED;
    const stored = this.solveNow(slice, reader, isSmall ? MOST_REPAIR_SECONDS : this.meter.secondsLeft);
    if (!stored) this.tooLarge.add(slice.key);
    return stored;
  }

  /** Solves a slice of a damaged file again. */
  private repair(slice: Slice, reader: SliceReader): StoredSlice | undefined {
    if (!this.finished?.isSetAside?.(slice)) return undefined;
    const stored = this.solveNow(slice, reader, MOST_REPAIR_SECONDS);
    if (stored) return stored;
    const ending = describeEnding(endingOfSlice(slice));
    throw new ZugzwangError(
      'table-damaged',
      `The table of ${ending} is damaged, and too large to do without: build it again.`,
    );
  }

  private matesAfter(position: Position, moves: readonly Move[], side: Color): number[] | undefined {
    const plies = moves.map((move) => this.mateIn(play(position, move), side));
    return plies.every((known) => known !== undefined) ? plies : undefined;
  }

  /** The result with best play, or undefined if the position is not prepared. */
  probe(position: Position): Probe | undefined {
    let drawn = true;
    for (const side of COLORS) {
      const plies = this.mateIn(position, side);
      if (plies === undefined) drawn = false;
      else if (plies < NEVER) return { result: side, plies };
    }
    return drawn ? { result: 'draw' } : undefined;
  }

  /** Every legal move of a prepared position: the fastest wins first, then the draws, then the slowest losses. */
  rateMoves(position: Position): RatedMove[] {
    const rated = legalMoves(position).map((move): RatedMove => {
      const { result, plies } = this.probe(play(position, move)) ?? unprepared();
      return plies === undefined ? { move, result } : { move, result, plies: plies + 1 };
    });
    return rated.sort((a, b) => cost(a, position.turn) - cost(b, position.turn));
  }

  /** The moves that keep the result of a prepared position, best first. */
  keepingMoves(position: Position): Move[] {
    const rated = this.rateMoves(position);
    return rated.filter(({ result }) => result === rated[0].result).map(({ move }) => move);
  }

  /**
   * The moves that mate soonest, hold the draw, or resist longest, in a prepared position. With `side`, only that
   * side's attack is looked at: where it does not win, its opponent's best moves are all that keep it from winning.
   */
  bestMoves(position: Position, side?: Color): Move[] {
    const { turn } = position;
    const attacker = side ?? ((this.mateIn(position, turn) ?? NEVER) < NEVER ? turn : opposite(turn));
    const moves = legalMoves(position);
    const after = this.matesAfter(position, moves, attacker) ?? unprepared();
    const best = (attacker === turn ? Math.min : Math.max)(...after);
    return moves.filter((_, index) => after[index] === best);
  }

  /** Best play by both sides from a prepared position to mate. It is empty in a draw. */
  line(position: Position): Move[] {
    const { result, plies = 0 } = this.probe(position) ?? unprepared();
    const line: Move[] = [];
    for (let next = position; result !== 'draw' && line.length < plies; next = play(next, line[line.length - 1])) {
      line.push(this.bestMoves(next, result)[0]);
    }
    return line;
  }

  /**
   * A certificate for the result of a prepared position, or undefined if the meter runs out.
   * `prefer` orders equally good moves where positions are taken one by one, as on a board of over 1,024 squares.
   */
  certify(position: Position, meter = new Meter(), prefer?: MoveOrder): Certificate | undefined {
    return collectSteps(this.certificates(position, prefer).result, meter);
  }

  /** The certificates of a prepared position's result and of `keepingMoves`. Their steps are never held in memory. */
  certificates(position: Position, prefer: MoveOrder = (_, moves) => moves): VerdictCertificates {
    const claim = this.probe(position) ?? unprepared();
    const win: Strategy = (next) => prefer(next, this.bestMoves(next, next.turn));
    const hold: Strategy = (next) => prefer(next, this.bestMoves(next, opposite(next.turn)));
    const moves = { keep: this.keepingMoves(position) };
    if (!suitsSets(position)) return streamVerdict(position, claim, moves, { win, hold });
    const strategies: SetStrategies = (side, goal) => [
      this.setStrategy(side, goal),
      followPositions(goal === 'win' ? win : hold),
    ];
    return writeSets(position, claim, moves, strategies, this.store.bytes);
  }
}

function unprepared(): never {
  throw new Error('The tables were asked about a position that was not prepared.');
}
