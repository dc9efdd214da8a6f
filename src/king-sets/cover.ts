// Asks a list of strategies about the open positions of a row.
import { symmetryAfter } from '../certificates/sets/ranks.js';
import type { Shortcut } from '../certificates/sets/replay.js';
import { listOf, ONLY, type PathMove, setOf } from '../certificates/sets/squares.js';
import type { Layer, Row, SetStrategy, Squares } from './strategy.js';

/** A layer of open positions, and the strategy that covers it. */
export interface OpenLayer {
  readonly strategy: SetStrategy;
  readonly rank: number;
  squares: Squares;
}

/** A move, and the positions in which a strategy offers it. It may be illegal in some. */
export interface Offer {
  readonly move: PathMove;
  squares: Squares;
}

/** The rank of the positions that need no move, because listed slices show them. */
const LISTED = -1;

/** The strategies that are followed, in order. */
export class Cover implements Shortcut {
  /** Unset while the ranks must bound the mate. */
  mayList = true;

  constructor(readonly strategies: readonly SetStrategy[]) {}

  /** Puts each position in a layer of the first strategy that covers it. Returns those that none covers. */
  addLayers(row: Row, squares: Squares, layers: OpenLayer[]): Squares {
    let left = squares;
    const mayList = this.mayList && row.frame.castling === 0 && row.frame.enPassant === undefined;
    const add = (strategy: SetStrategy, { rank, squares: covered }: Layer): void => {
      const same = layers.find((layer) => layer.strategy === strategy && layer.rank === rank);
      if (same) same.squares |= covered;
      else layers.push({ strategy, rank, squares: covered });
      left ^= covered;
    };
    for (const strategy of this.strategies) {
      const listed = mayList && left !== 0n && strategy.list?.(row, left);
      if (listed) add(strategy, { rank: LISTED, squares: listed });
      if (left === 0n) break;
      for (const layer of strategy.layers(row, left)) add(strategy, layer);
    }
    return left;
  }

  /** It takes the strategies' word, since to solve their slices would take as long as to verify. */
  take(row: Row, squares: Squares): boolean {
    const layers: OpenLayer[] = [];
    this.addLayers(row, squares, layers);
    return listedIn(layers) === squares;
  }

  finish(): void {}

  /** The names of the slices that have been listed since the last call. */
  takeSlices(): string[] {
    return [...new Set(this.strategies.flatMap((strategy) => strategy.takeSlices?.() ?? []))];
  }
}

/** The positions that are left to listed slices. */
export function listedIn(layers: readonly OpenLayer[]): Squares {
  return layers.reduce((all, { rank, squares }) => (rank === LISTED ? all | squares : all), 0n);
}

/** The moves that the layers' strategies choose, each once. */
export function offersFor(row: Row, layers: readonly OpenLayer[]): Offer[] {
  const offers: Offer[] = [];
  for (const layer of layers) {
    if (layer.rank === LISTED) continue;
    const earlier = offers.length;
    for (const { move: chosen, squares } of layer.strategy.choices(row, layer)) {
      const move = row.frame.frames.geometry.move(chosen);
      const same = earlier > 0 && offers.find((offer) => offer.move === move);
      if (same) same.squares |= squares;
      else offers.push({ move, squares });
    }
  }
  return offers;
}

/** Those of the positions in which a move is legal. With rights to castle, all are returned unchecked. */
export function legalIn(row: Row, move: PathMove, squares: Squares): Squares {
  if (row.frame.castling !== 0) return squares;
  return row.has(move) ? row.allowing(move, squares) : 0n;
}

/** Whether play may go on in a mirror image after a move for these layers. */
export function mayReflect(layers: readonly OpenLayer[]): boolean {
  return layers.every(({ strategy }) => strategy.isSymmetric);
}

/** Those of the positions in which a move leads to one that play has reached before; undefined if it leads to a new row. */
export function joining(row: Row, move: PathMove, squares: Squares, reflects: boolean): Squares | undefined {
  if (row.frame.castling !== 0) return undefined;
  const symmetry = reflects ? symmetryAfter(row, move) : 0;
  const images = row.frame.frames.geometry.symmetries[symmetry];
  const frame = symmetry === 0 ? row.frame.after(move) : row.frame.after(move).image(symmetry);
  const met = frame.rows.get(images[move.from === row.king ? move.to : row.king])?.met;
  if (!met) return undefined;
  return symmetry === 0 ? squares & met : setOf(listOf(squares), (square) => (met & ONLY[images[square]]) !== 0n);
}
