// What a search knows, hopes and asks about the far side of each door, in the cells of the near side.
import type { Exit } from './exits.js';
import type { Trail } from './plan.js';
import { type Door, isStep, type Room } from './room.js';
import type { Cells } from './sets.js';
import { BLACK, type Shape, type Slice, type SliceTable, type Turn, WHITE } from './slices.js';
import type { Workspace } from './workspace.js';

/** Asks for the won cells, where a level would ask for the failed ones. */
export const WON = -1;

export function turnAfter({ mover }: Exit): Turn {
  return mover === WHITE ? BLACK : WHITE;
}

function read(slice: Slice, level: number, turn: Turn, none: Cells): Cells {
  return level === WON ? slice.won(turn) : slice.failedAt(level, turn, none);
}

/** The cells of `shape` that `exit` turns into cells that are won, or failed at `level`. It may take a scratch set. */
export function lookThrough(space: Workspace, table: SliceTable, shape: Shape, exit: Exit, level: number): Cells {
  const turn = turnAfter(exit);
  const first = exit.route === 'promotion' ? table.family(exit.child) : table.find(exit.child);
  if (!first) return space.none;
  if (exit.route === 'move' || exit.route === 'step') return read(first, level, turn, space.none);
  const cells = space.emptyScratch();
  if (exit.route === 'recapture') space.sets.rowToDiagonal(cells, read(first, level, turn, space.none), shape.king);
  else {
    for (let slice: Slice | undefined = first; slice; slice = slice.sibling) {
      space.sets.copyRow(cells, slice.king, read(slice, level, turn, space.none), exit.to);
    }
  }
  return cells;
}

/** Cuts each door's `good` down to the cells in which the trail goes through it. Returns the doors that are used. */
export function keepUsedCells(space: Workspace, room: Room, trail: Trail): Door[] {
  const used: Door[] = [];
  for (const door of room.doors) {
    const { exit, good } = door;
    const arrivals = exit.mover === WHITE ? trail.roverArrivals : trail.kingArrivals;
    const departures = exit.mover === WHITE ? trail.leaving : trail.blackToMove;
    if (!space.sets.assign(good, good, isStep(exit) ? arrivals : departures, space.none)) continue;
    if (exit.mover === WHITE && !isStep(exit)) space.remove(departures, good);
    used.push(door);
  }
  return used.sort((a, b) => b.terms.doubt - a.terms.doubt);
}
