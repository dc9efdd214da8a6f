// Names a board, however large, by two integers (tree compression, as model checkers use it).
// The live cells fill the leaves of a complete binary tree, up to eight to a leaf and four bits to a cell; the first
// leaf is a free word. Each inner node is the number of the pair below it in a table that all boards share. So
// equal boards have equal halves, a move costs a lookup or two a level, and boards that share a part store it once.
import type { Cell } from './mailbox.js';
import { PairTable } from './pair-table.js';

const CELLS_PER_LEAF = 8;

export interface CellWatcher {
  cellChanged(cell: Cell, piece: number): void;
}

export class BoardTree {
  readonly pairs = new PairTable();
  /** Node n has children 2n and 2n + 1. Nodes 2 and 3 are the halves. */
  private readonly nodes: Int32Array;
  private readonly leaves: number;
  /** A cell's place is eight times its leaf's node, plus its nibble. */
  private readonly placeOfCell: Int32Array;
  private readonly cellAtPlace: Int32Array;
  /** The nodes edited since the last rollback, a level at a time, and what they held. */
  private readonly edited: Int32Array;
  private readonly before: Int32Array;
  private readonly isEdited: Uint8Array;
  private edits = 0;

  /** Starts as the empty board. */
  constructor(live: readonly Cell[], cellCount: number) {
    let leaves = 2;
    while ((leaves - 1) * CELLS_PER_LEAF < live.length) leaves *= 2;
    this.leaves = leaves;
    this.nodes = new Int32Array(2 * leaves);
    this.edited = new Int32Array(2 * leaves);
    this.before = new Int32Array(2 * leaves);
    this.isEdited = new Uint8Array(2 * leaves);
    this.placeOfCell = new Int32Array(cellCount);
    this.cellAtPlace = new Int32Array(2 * leaves * CELLS_PER_LEAF);
    const perLeaf = Math.ceil(live.length / (leaves - 1));
    for (const [order, cell] of live.entries()) {
      const place = (leaves + 1 + Math.floor(order / perLeaf)) * CELLS_PER_LEAF + (order % perLeaf);
      this.placeOfCell[cell] = place;
      this.cellAtPlace[place] = cell;
    }
    // Pair 0 is (0, 0), which makes an all-zero tree consistent.
    this.pairs.add(0, 0);
  }

  get bytes(): number {
    return this.pairs.bytesNeeded + this.cellAtPlace.byteLength * 2 + this.placeOfCell.byteLength;
  }

  /** The free word in a tree of one level, and a pair's number otherwise. */
  get left(): number {
    return this.nodes[2];
  }

  get right(): number {
    return this.nodes[3];
  }

  get word(): number {
    return this.nodes[this.leaves];
  }

  editWord(word: number): void {
    if (word === this.word) return;
    this.touch(this.leaves);
    this.nodes[this.leaves] = word;
  }

  editCell(cell: Cell, piece: number): void {
    const place = this.placeOfCell[cell];
    const leaf = place >> 3;
    const shift = (place & 7) << 2;
    this.touch(leaf);
    this.nodes[leaf] = (this.nodes[leaf] & ~(15 << shift)) | (piece << shift);
  }

  /** Brings `left` and `right` up to date with the edits. Call it once before each rollback. */
  name(): void {
    const { nodes } = this;
    for (let next = 0; next < this.edits; next++) {
      const node = this.edited[next];
      if (node < this.leaves) nodes[node] = this.pairs.intern(nodes[2 * node], nodes[2 * node + 1]);
      if (node > 3) this.touch(node >> 1);
    }
  }

  rollback(): void {
    while (this.edits > 0) {
      const node = this.edited[--this.edits];
      this.nodes[node] = this.before[this.edits];
      this.isEdited[node] = 0;
    }
  }

  /** Becomes the board of that name, and tells the watcher of each cell that differs. */
  load(left: number, right: number, watcher: CellWatcher): void {
    if (this.nodes[2] !== left) this.loadNode(2, left, watcher);
    if (this.nodes[3] !== right) this.loadNode(3, right, watcher);
  }

  private touch(node: number): void {
    if (this.isEdited[node] === 1) return;
    this.isEdited[node] = 1;
    this.before[this.edits] = this.nodes[node];
    this.edited[this.edits++] = node;
  }

  private loadNode(node: number, value: number, watcher: CellWatcher): void {
    const { nodes } = this;
    let differing = nodes[node] ^ value;
    nodes[node] = value;
    if (node < this.leaves) {
      const left = this.pairs.get(value, 0);
      const right = this.pairs.get(value, 1);
      if (nodes[2 * node] !== left) this.loadNode(2 * node, left, watcher);
      if (nodes[2 * node + 1] !== right) this.loadNode(2 * node + 1, right, watcher);
    } else if (node > this.leaves) {
      while (differing !== 0) {
        const shift = (31 - Math.clz32(differing)) & ~3;
        differing &= ~(15 << shift);
        watcher.cellChanged(this.cellAtPlace[node * CELLS_PER_LEAF + (shift >> 2)], (value >> shift) & 15);
      }
    }
  }
}
