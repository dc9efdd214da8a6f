// Proves White's goal for a set of positions, a slice at a time. In each slice it guesses a strategy that hopes for
// the best at some doors, follows it, settles the positions behind the doors that it really uses, and guesses again
// if one of them fails. A cell is marked as won only by a fixed point over cells that are already won.
import { KING } from '../../chess/types.js';
import { assumedCells, type Pass, queenDecides } from './assumptions.js';
import { keepUsedCells, lookThrough, turnAfter, WON } from './doors.js';
import { Plan } from './plan.js';
import { childLevel, LEVEL, nextLevel, QUEENING } from './policy.js';
import { openRaces } from './races.js';
import { type Door, Room, type Setting } from './room.js';
import type { Cells } from './sets.js';
import { BLACK, type Shape, type Slice, SliceTable, type Turn, WHITE } from './slices.js';

/** The visits that each used door gets before the others have had a turn. */
const FIRST_TURN = 64;

/** Counts the visits to slices, which is the work that searches are rationed by. */
export class Effort {
  visits = 0;
  limit = 0;

  get isSpent(): boolean {
    return this.visits >= this.limit;
  }
}

/** Decides single cells where the slices cannot go on. */
export interface Consultant {
  appliesTo(shape: Shape): boolean;
  decides(shape: Shape, turn: Turn, row: number, column: number, level: number): boolean | undefined;
}

/** One question about one slice. */
interface Visit {
  readonly slice: Slice;
  readonly room: Room;
  readonly turn: Turn;
}

export class Prover {
  readonly table: SliceTable;
  consultant: Consultant | undefined;

  /** `guide` is the table of an earlier pass; where it has won, its doors are tried before all others. */
  constructor(
    readonly setting: Setting,
    readonly effort: Effort,
    readonly pass: Pass,
    private readonly guide?: SliceTable,
  ) {
    this.table = new SliceTable(setting.space);
  }

  /** Whether the goal needs no search in this shape: a bare king cannot mate. */
  private isTrivial(shape: Shape): boolean {
    return this.setting.goal === 'hold' && shape.black.squares.length === 0;
  }

  wonIn(shape: Shape, turn: Turn): Cells {
    const { all, none } = this.setting.space;
    return this.isTrivial(shape) ? all : (this.table.find(shape)?.won(turn) ?? none);
  }

  failedIn(shape: Shape, turn: Turn, level: number): Cells {
    const { none } = this.setting.space;
    return this.table.find(shape)?.failedAt(level, turn, none) ?? none;
  }

  /** True when all of `wanted` is won, false as soon as a cell fails at `level`, undefined if the effort is spent. */
  settle(shape: Shape, turn: Turn, wanted: Cells, level: number): boolean | undefined {
    if (this.isTrivial(shape)) return true;
    const { space } = this.setting;
    const slice = this.table.obtain(shape);
    const top = space.scratchTop;
    const won = this.glance(slice, shape, turn, wanted, level) ?? this.search(slice, shape, turn, wanted, level);
    space.scratchTop = top;
    return won;
  }

  private verdictOn(slice: Slice, turn: Turn, wanted: Cells, level: number): boolean | undefined {
    const { space } = this.setting;
    if (space.covers(slice.won(turn), wanted)) return true;
    return space.sets.meets(wanted, slice.failedAt(level, turn, space.none), slice.won(turn)) ? false : undefined;
  }

  /** Answers from the table, the pass's assumptions or the rule of the square, where one of them can. */
  private glance(slice: Slice, shape: Shape, turn: Turn, wanted: Cells, level: number): boolean | undefined {
    const { space } = this.setting;
    const known = this.verdictOn(slice, turn, wanted, level);
    if (known !== undefined) return known;
    if (this.pass.queen) {
      const assumed = (side: Turn): Cells => assumedCells(space, this.pass, shape, side);
      this.table.addWon(slice, assumed(WHITE), assumed(BLACK));
    }
    if (shape.rover === KING && level < LEVEL.doubt) {
      const open = (side: Turn): Cells => openRaces(space, space.scratch(), shape, side);
      if (!space.covers(open(turn), wanted)) this.table.keepOnly(slice, level, open(WHITE), open(BLACK));
    }
    return this.verdictOn(slice, turn, wanted, level);
  }

  private search(slice: Slice, shape: Shape, turn: Turn, wanted: Cells, highest: number): boolean | undefined {
    const { space } = this.setting;
    if (this.effort.isSpent) return undefined;
    this.effort.visits++;
    const visit = { slice, room: new Room(this.setting, shape), turn };
    const pending = space.scratch();
    const guided = shape.rover === KING ? this.guide?.find(shape)?.won(turn) : undefined;
    while (guided !== undefined && space.sets.assign(pending, wanted, guided, slice.won(turn))) {
      if (!this.attempt(visit, pending, Math.max(LEVEL.push, highest), this.guide)) break;
      if (this.effort.isSpent) return this.verdictOn(slice, turn, wanted, highest);
    }
    for (let level = Math.min(shape.rover === KING ? LEVEL.take : LEVEL.walk, highest); ; ) {
      const verdict = this.verdictOn(slice, turn, wanted, highest);
      if (verdict !== undefined) return verdict;
      space.sets.assign(pending, wanted, wanted, slice.won(turn));
      if (!space.remove(pending, slice.failedAt(level, turn, space.none))) level = Math.min(nextLevel(level), highest);
      else {
        this.attempt(visit, pending, level);
        if (this.effort.isSpent) return this.verdictOn(slice, turn, wanted, highest);
      }
    }
  }

  /** Sets each door's `good` to what is already won behind it. */
  readDoors(room: Room): void {
    const { space } = this.setting;
    for (const door of room.doors) {
      const won = this.isGranted(door) ? space.all : lookThrough(space, this.table, room.shape, door.exit, WON);
      space.sets.assign(door.good, door.domain, won, space.none);
    }
  }

  private isGranted({ exit, terms }: Door): boolean {
    return (
      this.isTrivial(exit.child) || (terms === QUEENING && queenDecides(this.setting.space, this.pass, exit.child))
    );
  }

  /** One guess for `pending`. Returns false if no strategy is left to try, and otherwise has learnt something. */
  private attempt(visit: Visit, pending: Cells, level: number, guide?: SliceTable): boolean {
    const { space } = this.setting;
    const { slice, room, turn } = visit;
    const top = space.scratchTop;
    this.readDoors(room);
    const plan = new Plan(this.setting, room, slice.wonWhite, slice.wonBlack);
    plan.converge();
    this.table.addWon(slice, plan.white, plan.black);
    let possible = true;
    if (space.remove(pending, slice.won(turn))) {
      if (level < LEVEL.walk && room.shape.rover === KING) plan.stopWalking();
      possible = this.hope(visit, plan, pending, level, guide);
      if (possible) {
        const used = keepUsedCells(space, room, plan.follow(pending, turn, slice.wonBlack));
        this.settleInTurns(room, used, level, guide);
      } else if (!guide) this.giveUp(visit, plan, pending, level);
    }
    space.scratchTop = top;
    return possible;
  }

  private giveUp({ slice, room: { shape }, turn }: Visit, plan: Plan, pending: Cells, level: number): void {
    const { space } = this.setting;
    if (level < LEVEL.doubt || !this.consultant?.appliesTo(shape)) {
      this.table.keepOnly(slice, level, plan.white, plan.black);
      return;
    }
    space.remove(pending, plan.cells(turn));
    const answered = space.scratch();
    for (const [row, column] of space.cellsOf(pending)) {
      const won = this.consultant.decides(shape, turn, row, column, level);
      if (won === undefined) return;
      space.sets.clear(answered);
      space.sets.add(answered, row, column);
      if (won) this.table.addWon(slice, turn === WHITE ? answered : space.none, turn === BLACK ? answered : space.none);
      else {
        space.sets.assign(answered, space.all, space.all, answered);
        this.table.keepOnly(slice, level, turn === WHITE ? answered : space.all, turn === BLACK ? answered : space.all);
        return;
      }
    }
  }

  private levelBehind({ terms, exit }: Door, level: number, guide?: SliceTable): number {
    return guide ? level : childLevel(level, terms, exit);
  }

  /** Opens the doors stage by stage, counting as won what has not failed behind them, until `pending` is covered. */
  private hope({ room, turn }: Visit, plan: Plan, pending: Cells, level: number, guide?: SliceTable): boolean {
    const { space } = this.setting;
    const { doors, shape } = room;
    let opened = false;
    for (let index = 0; index < doors.length; index++) {
      const door = doors[index];
      const { exit, terms, domain, good } = door;
      if (guide || terms.needs <= level) {
        const promised = guide && terms !== QUEENING ? lookThrough(space, guide, shape, exit, WON) : space.all;
        const failed = lookThrough(space, this.table, shape, exit, this.levelBehind(door, level, guide));
        if (space.sets.merge(good, domain, promised, failed)) {
          plan.admit(door);
          opened = true;
        }
      }
      if (!opened || (index + 1 < doors.length && doors[index + 1].terms.stage === terms.stage)) continue;
      if (plan.advance(pending, turn)) return true;
      opened = false;
    }
    return false;
  }

  /** Gives the doors growing turns, so that a quick failure is found before much is spent on the others. */
  private settleInTurns(room: Room, doors: readonly Door[], level: number, guide?: SliceTable): void {
    const { effort } = this;
    const { limit } = effort;
    let open = doors;
    // By the last pass the earlier ones have found the failures.
    for (let turn = this.pass.queen ? FIRST_TURN : limit; open.length > 0; turn *= 4) {
      const unsettled: Door[] = [];
      for (const door of open) {
        effort.limit = open.length === 1 ? limit : Math.min(limit, effort.visits + turn);
        const won = this.settleBehind(room, door, this.levelBehind(door, level, guide));
        effort.limit = limit;
        if (won === false || effort.isSpent) return;
        if (won === undefined) unsettled.push(door);
      }
      open = unsettled;
    }
  }

  private settleBehind({ shape }: Room, door: Door, level: number): boolean | undefined {
    const { space } = this.setting;
    const { exit, good } = door;
    if (this.isGranted(door)) return true;
    if (exit.route === 'move' || exit.route === 'step') return this.settle(exit.child, turnAfter(exit), good, level);
    const wanted = space.emptyScratch();
    if (exit.route === 'recapture') {
      space.sets.diagonalToRow(wanted, shape.king, good);
      return this.settle(exit.child, WHITE, wanted, level);
    }
    for (let king = space.sets.nextRow(good, 0); king >= 0; king = space.sets.nextRow(good, king + 1)) {
      space.sets.copyRow(wanted, exit.to, good, king);
      const won = this.settle({ ...exit.child, king }, BLACK, wanted, level);
      if (!won) return won;
    }
    return true;
  }
}
