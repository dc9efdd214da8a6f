// One game with its starting state, in the form that both the general solver and the certificate checker read.
// A player with no move loses, and endless play is a draw.

/** The rules of one game. Moves are small numbers; states and moves have names, which certificates use. */
export interface Arena<State, Player extends string = string> {
  readonly players: readonly [Player, Player];
  readonly start: State;
  turn(state: State): Player;
  moves(state: State): number[];
  play(state: State, move: number): State;
  /** Equal exactly for equal states. */
  key(state: State): string | bigint;
  stateName(state: State): string;
  moveName(move: number): string;
  /** Roughly what one state takes in memory. */
  readonly stateBytes: number;
}

/** Bit 0 of a packed state is the player to move; bit `i + 1` is variable or edge `i`. */
export function bitOf(index: number): bigint {
  return 2n << BigInt(index);
}

export function moverOf(state: bigint): 0 | 1 {
  return state & 1n ? 1 : 0;
}

/** The first `count` variables of a packed state as digits, the first on the left. */
export function digitsOf(state: bigint, count: number): string {
  return [...((state >> 1n) | (1n << BigInt(count))).toString(2).slice(1)].reverse().join('');
}

const ONE_WORD = 2n ** 64n;

/** V8 hashes a bigint by its lowest 64 bits alone, so longer states would crowd into a few buckets of a map. */
export function packedKey(state: bigint): string | bigint {
  return state < ONE_WORD ? state : state.toString(32);
}

export function packedBytes(count: number): number {
  return 48 + Math.ceil(count / 8);
}
