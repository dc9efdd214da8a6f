// Breadth-first search from both ends, a whole layer at a time and the narrower end first.
// Both ends share one table, so they meet when one finds a position of the other's, and the first meeting is on a
// shortest path. If either end runs out of positions, there is no path.
import type { Move } from '../../chess/types.js';
import type { Journey } from './journey.js';
import { type Side, sideOf } from './mailbox.js';
import { Moves } from './moves.js';
import { ABSENT, PairTable } from './pair-table.js';
import { type Listener, PASSER_SHIFT } from './stepper.js';
import { Unmoves } from './unmoves.js';
import { Workbench } from './workbench.js';

/** A record is (left * 2 + side to move, right, link), and a link is parent * 2 + end. A root is its own parent. */
const LINK = 2;
const FORWARD = 0;
const BACKWARD = 1;

/** The last finished layer of one end. Its positions have consecutive numbers. */
interface Layer {
  first: number;
  end: number;
  depth: number;
}

export class TwoWaySearch implements Listener {
  /** Set once the search is over: a shortest path, or the end that ran dry. */
  outcome: Move[] | 'start' | 'target' | undefined;
  private readonly bench: Workbench;
  private readonly table = new PairTable(1);
  private readonly steppers: readonly [Moves, Unmoves];
  private readonly layers: readonly Layer[];
  private end = FORWARD;
  /** The position being expanded, the side to move in its neighbours, and where the new layer begins. */
  private parent = 0;
  private turn: Side;
  private newLayer = 0;
  private meeting: readonly [number, number] | undefined;
  private work = 0;

  constructor(journey: Journey) {
    const { start, target, quiet } = journey;
    const bench = new Workbench(journey);
    this.bench = bench;
    this.steppers = [new Moves(bench, this), new Unmoves(bench, this)];
    const { castling, enPassant, turn } = start.position;
    this.turn = sideOf(turn);
    const passer =
      enPassant === undefined || quiet ? 0 : bench.mailbox.cellOf(enPassant) - bench.mailbox.ahead(this.turn);
    bench.setUp((cell) => start.mailbox.cells[cell], castling | (passer << PASSER_SHIFT));
    this.found();
    bench.setUp((cell) => target.mailbox.cells[cell], 0);
    this.end = BACKWARD;
    this.turn = sideOf(target.position.turn);
    this.steppers[BACKWARD].seed(1 - this.turn);
    for (let root = 1; root < this.table.size; root++) this.table.set(root, LINK, root * 2 + BACKWARD);
    this.layers = [
      { first: 0, end: 1, depth: 0 },
      { first: 1, end: this.table.size, depth: 0 },
    ];
    if (this.meeting) this.outcome = [];
    this.beginLayer();
  }

  get states(): number {
    return this.table.size;
  }

  get bytes(): number {
    return this.table.bytesNeeded + this.bench.tree.bytes;
  }

  /** No path is shorter. */
  get leastPlies(): number {
    return this.layers[FORWARD].depth + this.layers[BACKWARD].depth + 1;
  }

  /** How many plies have been searched back from the target. */
  get backwardDepth(): number {
    return this.layers[BACKWARD].depth;
  }

  /** The positions in the layer being expanded. */
  get breadth(): number {
    return this.layers[this.end].end - this.layers[this.end].first;
  }

  /** Searches on until about `work` more positions have been met. */
  advance(work: number): void {
    for (this.work = 0; this.outcome === undefined && this.work < work; this.work++) {
      const mover = this.load(this.parent) ^ this.end;
      this.turn = mover ^ this.end ^ 1;
      this.steppers[this.end].expand(mover);
      if (this.meeting) this.outcome = this.pathThrough(this.meeting);
      else if (++this.parent === this.layers[this.end].end) this.endLayer();
    }
  }

  found(): void {
    const { table, bench } = this;
    const left = (bench.left << 1) | this.turn;
    const known = table.find(left, bench.right);
    this.work++;
    if (known === ABSENT) table.set(table.add(left, bench.right), LINK, this.parent * 2 + this.end);
    else if ((table.get(known, LINK) & 1) !== this.end) {
      this.meeting ??= this.end === FORWARD ? [this.parent, known] : [known, this.parent];
    }
  }

  /** Loads a position and gives its side to move. */
  private load(id: number): Side {
    const left = this.table.get(id, 0);
    this.bench.load(left >>> 1, this.table.get(id, 1));
    return left & 1;
  }

  private beginLayer(): void {
    const [forward, backward] = this.layers;
    this.end = backward.end - backward.first < forward.end - forward.first ? BACKWARD : FORWARD;
    this.parent = this.layers[this.end].first;
    this.newLayer = this.table.size;
  }

  private endLayer(): void {
    const layer = this.layers[this.end];
    layer.first = this.newLayer;
    layer.end = this.table.size;
    layer.depth++;
    if (layer.first === layer.end) this.outcome = this.end === FORWARD ? 'start' : 'target';
    else this.beginLayer();
  }

  private chainToRoot(id: number): number[] {
    const chain = [id];
    for (let at = id; this.table.get(at, LINK) >>> 1 !== at; chain.push(at)) at = this.table.get(at, LINK) >>> 1;
    return chain;
  }

  /** Moves are not stored: each is found again among those of the position before it. */
  private pathThrough([last, next]: readonly [number, number]): Move[] {
    const { table, bench } = this;
    const ids = this.chainToRoot(last).reverse().concat(this.chainToRoot(next));
    const path: Move[] = [];
    let wanted = 0;
    const moves: Moves = new Moves(bench, {
      found() {
        if (bench.left === table.get(wanted, 0) >>> 1 && bench.right === table.get(wanted, 1)) path.push(moves.current);
      },
    });
    for (let ply = 1; ply < ids.length; ply++) {
      wanted = ids[ply];
      moves.expand(this.load(ids[ply - 1]));
    }
    return path;
  }
}
