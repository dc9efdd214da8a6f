// Reads a prover's moves back from its table. The table says only which cells are won, so the fixed point of a slice
// is run again from its doors alone; a move into an earlier layer then makes progress.
import { MEGABYTE } from '../../base/bytes.js';
import { DIRECTIONS_BY_ROLE } from '../../chess/attacks.js';
import { KING, KNIGHT, type Move, type Square } from '../../chess/types.js';
import type { Exit } from './exits.js';
import type { Cell, Frame } from './frame.js';
import { type Layer, Plan } from './plan.js';
import type { Prover } from './prover.js';
import { isStep, Room } from './room.js';
import type { Cells } from './sets.js';
import { type Shape, type Slice, WHITE } from './slices.js';

interface Guidebook {
  readonly layers: readonly Layer[];
  readonly departures: readonly { readonly exit: Exit; readonly good: Cells }[];
}

/** The guidebooks that are kept may take this much. */
const SHELF_BYTES = 32 * MEGABYTE;

export class SliceStrategy {
  private readonly guidebooks = new Map<Slice, Guidebook>();
  private kept: Cells[] = [];

  constructor(
    private readonly prover: Prover,
    private readonly frame: Frame,
  ) {}

  /** Call it when the table has changed. */
  forget(): void {
    for (const set of this.kept) this.prover.setting.space.release(set);
    this.kept = [];
    this.guidebooks.clear();
  }

  private keep(set: Cells): Cells {
    const { space } = this.prover.setting;
    const copy = space.allocate();
    space.copy(copy, set);
    this.kept.push(copy);
    return copy;
  }

  private write(shape: Shape): Guidebook {
    const { setting } = this.prover;
    const { space } = setting;
    const room = new Room(setting, shape);
    this.prover.readDoors(room);
    const plan = new Plan(setting, room, space.none, space.none);
    plan.advance(space.all, WHITE);
    const departures = room.doors.filter(({ exit }) => exit.mover === WHITE && !isStep(exit));
    return {
      layers: plan.layers.map(({ white, targets }) => ({ white: this.keep(white), targets: this.keep(targets) })),
      departures: departures.map(({ exit, good }) => ({ exit, good: this.keep(good) })),
    };
  }

  private guidebookOf(slice: Slice, shape: Shape): Guidebook {
    const { space } = this.prover.setting;
    let guidebook = this.guidebooks.get(slice);
    if (!guidebook) {
      if (this.kept.length * space.store.setBytes > SHELF_BYTES) this.forget();
      guidebook = space.borrow(() => this.write(shape));
      this.guidebooks.set(slice, guidebook);
    }
    return guidebook;
  }

  private roverMoves({ shape, row }: Cell): Square[] {
    const { space } = this.prover.setting;
    const { rover, white, black, king } = shape;
    const squares: Square[] = [];
    for (const { files, ranks } of DIRECTIONS_BY_ROLE[rover]) {
      let [x, y] = [space.fileOf(row) + files, space.rankOf(row) + ranks];
      for (; x >= 0 && x < space.width && y >= 0 && y < space.height; x += files, y += ranks) {
        const to = y * space.stride + x;
        squares.push(to);
        if (rover === KING || rover === KNIGHT || white.has(to) || black.has(to) || to === king) break;
      }
    }
    return squares;
  }

  /** The moves that keep White's goal in a cell with White to move, captures first. Empty if the slices know none. */
  moves(cell: Cell): Move[] {
    const { shape, row, column } = cell;
    const { frame } = this;
    const { sets } = this.prover.setting.space;
    const slice = this.prover.table.find(shape);
    if (!slice) return [];
    const { layers, departures } = this.guidebookOf(slice, shape);
    const layer = layers.find(({ white }) => sets.has(white, row, column));
    if (!layer) return [];
    const [captures, steps, pushes]: Move[][] = [[], [], []];
    for (const to of this.roverMoves(cell)) {
      if (!sets.has(layer.targets, to, column)) continue;
      (shape.black.has(to) ? captures : steps).push({ from: frame.outward(row), to: frame.outward(to) });
    }
    for (const { exit, good } of departures) {
      if (!sets.has(good, row, column)) continue;
      const move = { from: frame.outward(exit.from), to: frame.outward(exit.to) };
      (exit.captures ? captures : pushes).push(
        exit.route === 'promotion' ? { ...move, promotion: exit.child.rover } : move,
      );
    }
    return [...captures, ...steps, ...pushes];
  }
}
