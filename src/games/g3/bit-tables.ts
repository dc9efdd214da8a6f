// The memory of the G3 kernel (kernels/g3): how a game is written into it, and how a state is looked up.
//
// Every move flips one variable, so the parity of an assignment tells whose move it is. The last variable is therefore
// left out of the index, and a set of one side's states takes 2^(n-1) bits. Distances are kept in bit planes, which
// are added as the distances grow.
import { moverOf } from '../arena/rules.js';
import { type G3, type Term, variableOf } from './format.js';
import { type G3Arena, satisfiable } from './rules.js';

const HEADER = 1024;
const PLY = HEADER + 20;
const SIDES = HEADER + 32;
const TERMS = SIDES + 32;
const TERM_BYTES = 48;
const LANE_BITS = 7;
/** A block, the unit of work and of skipping, has up to 2^8 vectors. */
const BLOCK_BITS = 8;
const BLOCKS_A_TASK = 32;

function parityOf(bits: number): number {
  let parity = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) parity ^= 1;
  return parity;
}

function alignToVector(bytes: number): number {
  return Math.ceil(bytes / 16) * 16;
}

export class BitTables {
  /** The number of tasks into which the kernel cuts each ply. */
  readonly tasks: number;
  private readonly blocks: number;
  private readonly indexBits: number;
  private readonly blockShift: number;
  private readonly setBytes: number;
  /** For each side, the terms that must be false when it is to move: the opponent's. */
  private readonly terms: Term[][];
  private readonly flags: number;
  private readonly sets: number;

  constructor(
    private readonly game: G3,
    private readonly arena: G3Arena,
  ) {
    this.indexBits = arena.variables.length - 1;
    const vectorBits = Math.max(0, this.indexBits - LANE_BITS);
    this.blockShift = Math.min(BLOCK_BITS, vectorBits);
    this.blocks = 2 ** (vectorBits - this.blockShift);
    this.tasks = Math.ceil(this.blocks / BLOCKS_A_TASK);
    this.setBytes = 16 * 2 ** vectorBits;
    this.terms = [game.iiLose, game.iLose].map(satisfiable);
    this.flags = TERMS + TERM_BYTES * this.terms.flat().length;
    this.sets = alignToVector(this.flags + 4 * this.blocks);
  }

  /** The memory that is needed to settle every ply up to `ply`. */
  bytesFor(ply: number): number {
    return this.sets + (4 + 2 * planesFor(ply)) * this.setBytes;
  }

  writeGame({ buffer }: WebAssembly.Memory): void {
    const words = new Uint32Array(buffer);
    words.set([this.blockShift, this.blocks, this.setBytes, this.flags, this.sets], HEADER / 4);
    const numbers = new Map(this.arena.variables.map((name, number) => [name, number]));
    const startParity = [...new Set(this.game.true)].length + moverOf(this.arena.start);
    let at = TERMS;
    [this.game.x, this.game.y].forEach((own, side) => {
      const { named, hidden } = this.split(own, numbers);
      words.set([named, Number(hidden !== undefined), at, this.terms[side].length], SIDES / 4 + 4 * side);
      for (const term of this.terms[side]) {
        this.writeTerm(words.subarray(at / 4), term, numbers, (startParity + side) % 2);
        at += TERM_BYTES;
      }
    });
  }

  /** Has `runTasks` do one ply, and returns whether that changed anything. Ply -1 fills the sets. */
  settle({ buffer }: WebAssembly.Memory, ply: number, runTasks: () => void): boolean {
    const words = new Int32Array(buffer, PLY, 2);
    words.set([ply, 0]);
    runTasks();
    return words[1] !== 0;
  }

  /** The plies until the game ends (even if the mover loses), or undefined. The opponent's formula must be false. */
  plies(bytes: Uint8Array, state: bigint, lastPly: number): number | undefined {
    const index = Number(BigInt.asUintN(this.indexBits, state >> 1n));
    const bit = (set: number): number =>
      (bytes[this.sets + (2 * set + moverOf(state)) * this.setBytes + (index >>> 3)] >> (index & 7)) & 1;
    if (bit(0) && !bit(1)) return undefined;
    let plies = 1 - bit(0);
    for (let plane = 0; plane < planesFor(lastPly); plane++) plies += bit(2 + plane) * 2 ** (plane + 1);
    return plies;
  }

  /** The index bits that some literals name and want set, and the value that they want of the variable left out. */
  private split(
    literals: Term,
    numbers: ReadonlyMap<string, number>,
  ): { named: number; wanted: number; hidden?: number } {
    let [named, wanted] = [0, 0];
    let hidden: number | undefined;
    for (const literal of literals) {
      const number = numbers.get(variableOf(literal)) ?? 0;
      const value = Number(literal === variableOf(literal));
      if (number === this.indexBits) hidden = value;
      else [named, wanted] = [named | (1 << number), wanted | (value << number)];
    }
    return { named, wanted, hidden };
  }

  private writeTerm(words: Uint32Array, term: Term, numbers: ReadonlyMap<string, number>, parity: number): void {
    const { named, wanted, hidden } = this.split(term, numbers);
    words.set([named >>> LANE_BITS, wanted >>> LANE_BITS]);
    for (let lane = 0; lane < 2 ** LANE_BITS; lane++) {
      if ((lane ^ wanted) & named & (2 ** LANE_BITS - 1)) continue;
      for (const vectorParity of [0, 1]) {
        if (hidden !== undefined && hidden !== (parityOf(lane) ^ vectorParity ^ parity)) continue;
        words[4 + 4 * vectorParity + (lane >> 5)] |= 1 << (lane & 31);
      }
    }
  }
}

function planesFor(ply: number): number {
  return 32 - Math.clz32(Math.max(0, ply) >> 1);
}
