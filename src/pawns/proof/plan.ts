// The fixed point of one slice, given the cells in which each door counts as won (`Door.good`).
// A win is the least fixed point and a hold the greatest. Doors may be opened further, and the fixed point resumed;
// each round is kept as a layer, and a strategy moves from a layer into that layer's targets.
import { type Door, isStep, type Room, type Setting } from './room.js';
import type { Cells } from './sets.js';
import { BLACK, type Turn, WHITE } from './slices.js';

export interface Layer {
  /** Where White to move succeeds, in this layer or an earlier one. */
  readonly white: Cells;
  /** The cells, with Black to move, that White's steps may aim for. */
  readonly targets: Cells;
}

/** Where a strategy goes from some cells. */
export interface Trail {
  /** Where White takes a `move` or a `promotion`. */
  readonly leaving: Cells;
  /** Where the rover arrives. */
  readonly roverArrivals: Cells;
  /** Where Black is to move within the slice. */
  readonly blackToMove: Cells;
  /** Where the black king arrives. */
  readonly kingArrivals: Cells;
}

export class Plan {
  readonly layers: Layer[] = [];
  white: Cells;
  readonly black: Cells;
  private readonly seeds: Cells;
  private readonly landings: Cells;
  private readonly escapes: Cells;
  private readonly tame: Cells;
  /** The cells within the slice that the rover may step to. */
  private walkable: Cells;
  private blackDoorsChanged = true;

  /** `knownWhite` and `knownBlack` are taken as won without a reason. */
  constructor(
    private readonly setting: Setting,
    private readonly room: Room,
    knownWhite: Cells,
    private readonly knownBlack: Cells,
  ) {
    const { space } = setting;
    this.white = space.none;
    this.black = space.scratch();
    this.seeds = space.scratch();
    this.landings = space.emptyScratch();
    this.escapes = space.scratch();
    this.tame = space.scratch();
    this.walkable = room.legal[BLACK];
    space.copy(this.black, knownBlack);
    space.copy(this.seeds, knownWhite);
    space.include(this.seeds, room.stalemates);
    for (const door of room.doors) this.admit(door);
  }

  cells(turn: Turn): Cells {
    return turn === WHITE ? this.white : this.black;
  }

  /** Takes note that a door's `good` cells have grown. */
  admit({ exit, good }: Door): void {
    if (exit.mover === BLACK) this.blackDoorsChanged = true;
    else this.setting.space.include(isStep(exit) ? this.landings : this.seeds, good);
  }

  /** From now on the rover steps only through doors, or into what is won so far. */
  stopWalking(): void {
    const { sets, none } = this.setting.space;
    sets.merge(this.landings, this.black, this.walkable, none);
    this.walkable = none;
  }

  private readBlackDoors(): void {
    const { space } = this.setting;
    space.sets.clear(this.escapes);
    space.sets.clear(this.tame);
    for (const { exit, domain, good } of this.room.doors) {
      if (exit.mover === BLACK) space.sets.merge(isStep(exit) ? this.escapes : this.tame, domain, domain, good);
    }
    space.sets.assign(this.tame, this.room.losable, this.room.losable, this.tame);
    this.blackDoorsChanged = false;
  }

  /** One move of each side, written into `layer`. Returns whether Black's cells changed. */
  private round({ white, targets }: Layer): boolean {
    const { space } = this.setting;
    const { legal, free, shape } = this.room;
    space.copy(targets, this.landings);
    space.sets.merge(targets, this.black, this.walkable, space.none);
    space.sets.whiteRound(white, targets, this.seeds, legal[WHITE], free, shape.rover);
    this.white = white;
    return space.sets.blackRound(this.black, white, legal[WHITE], this.escapes, this.tame, this.knownBlack);
  }

  private newLayer(): Layer {
    const layer = { white: this.setting.space.scratch(), targets: this.setting.space.scratch() };
    this.layers.push(layer);
    return layer;
  }

  /** Runs to the fixed point in a single layer. */
  converge(): void {
    if (this.blackDoorsChanged) this.readBlackDoors();
    if (this.setting.goal === 'hold') this.setting.space.include(this.black, this.tame);
    const layer = this.newLayer();
    while (this.round(layer));
  }

  /** Runs, in layers that a strategy can follow, until `wanted` is covered or nothing changes. Says if it is covered. */
  advance(wanted: Cells, turn: Turn): boolean {
    const { space, goal } = this.setting;
    if (goal === 'hold') this.converge();
    else {
      if (this.blackDoorsChanged) this.readBlackDoors();
      while (this.round(this.newLayer()) && !space.covers(this.cells(turn), wanted));
    }
    return space.covers(this.cells(turn), wanted);
  }

  /** Follows the strategy from `start` against every defence, down to the first layer, which it takes as settled. */
  follow(start: Cells, turn: Turn, settledBlack: Cells): Trail {
    const { space } = this.setting;
    const { sets } = space;
    const { legal, free, shape } = this.room;
    const [leaving, roverArrivals, kingArrivals] = [space.emptyScratch(), space.emptyScratch(), space.emptyScratch()];
    const [blackToMove, fresh, passed] = [space.emptyScratch(), space.scratch(), space.emptyScratch()];
    const reply = (): void => {
      if (!sets.merge(blackToMove, roverArrivals, legal[BLACK], settledBlack)) return;
      sets.blackSteps(fresh, blackToMove);
      space.include(kingArrivals, fresh);
    };
    space.copy(turn === WHITE ? kingArrivals : roverArrivals, start);
    reply();
    for (let index = this.layers.length - 1; index > 0; index--) {
      const { white, targets } = this.layers[index];
      while (sets.assign(fresh, kingArrivals, white, this.layers[index - 1].white) && space.remove(fresh, passed)) {
        space.include(passed, fresh);
        sets.chooseSteps(roverArrivals, fresh, targets, free, shape.rover);
        space.include(leaving, fresh);
        reply();
      }
    }
    return { leaving, roverArrivals, blackToMove, kingArrivals };
  }
}
