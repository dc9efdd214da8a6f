// Describes a slice to the kernel, as kernels/tablebase/shape.ts reads it.
import { BLACK_BIT, PAWN, roleOf } from '../chess/types.js';
import { DEFENDING_PAWN } from './geometry.js';
import { SHAPE, SHAPE_BYTES, SHAPE_LISTS, writeRecord } from './kernel.js';
import { writeModel } from './model.js';
import { extentOf, isAttacking, type Slice } from './slice.js';
import { type Mover, seedOf } from './store.js';

/** Fills the shape that lies `offset` bytes past that of the slice being solved. */
export function writeShape(numbers: Uint32Array, slice: Slice, offset: number): void {
  const { movers, pawns } = slice;
  const { reduced, groups, groupPlacements } = extentOf(slice);
  const attackers = movers.filter(isAttacking).length;
  const kinds = (SHAPE.at + offset + SHAPE_LISTS.kinds) / 4;
  const twins = movers.reduce((bits, piece, man) => bits | (Number(piece === movers[man - 1]) << man), 0);
  let promoted = 0;
  for (const [man, piece] of movers.entries()) numbers[kinds + man] = roleOf(piece);
  for (const [index, { piece, square }] of pawns.entries()) {
    const man = movers.length + index;
    numbers[kinds + man] = piece === (PAWN | BLACK_BIT) ? DEFENDING_PAWN : roleOf(piece);
    numbers[(SHAPE.at + offset + SHAPE_LISTS.pawnSquares) / 4 + man] = square;
    if (piece !== PAWN && isAttacking(piece)) promoted = man;
  }
  const men = movers.length + pawns.length;
  writeRecord(numbers, SHAPE, { men, movers: movers.length, attackers, promoted, twins }, offset);
  writeRecord(numbers, SHAPE, { groups, groupPlacements, reduced: Number(reduced) }, offset);
}

/** Where a stored stream lies in the kernel's memory, and in what form. */
export interface SourceStream {
  readonly stream: number;
  readonly streamBytes: number;
  readonly cellBytes: number;
  readonly model?: Uint8Array;
}

/** Fills the shape with this number for reading one of a slice's streams. */
export function writeSource(
  numbers: Uint32Array,
  shape: number,
  slice: Slice,
  mover: Mover,
  source: SourceStream,
): void {
  const { stream, streamBytes, cellBytes, model } = source;
  writeShape(numbers, slice, shape * SHAPE_BYTES);
  writeRecord(numbers, SHAPE, { stream, streamBytes, cellBytes, seed: seedOf(slice, mover) }, shape * SHAPE_BYTES);
  writeModel(numbers, shape, model);
}
