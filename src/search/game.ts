// What the general solvers ask of a game: two players, perfect information, finitely many states.
// Turns need not alternate, and endless play is a draw.

/** Equal exactly for equal states, the player to move included. Never a hash: a collision would be a wrong answer. */
export type Key = string | number | bigint;

/** The result of a state with best play. */
export interface Value<Player extends string> {
  readonly winner: Player | 'draw';
  /** For a win: the moves of both players until the game is over, if they are known. */
  readonly plies?: number;
}

/** The rules of a finite game of two players. Turns need not alternate, and endless play is a draw. */
export interface Game<State, Move, Player extends string = string> {
  /** The two players' names, which results use. Neither is `draw`. */
  readonly players: readonly [Player, Player];
  turn(state: State): Player;
  moves(state: State): readonly Move[];
  /** The next state. It leaves `state` as it is. */
  play(state: State, move: Move): State;
  key(state: State): Key;
  /** The result of a state that has no moves. By default the player to move has lost. */
  whenStuck?(state: State): Player | 'draw';
  /**
   * A state's value where it is known without search: the game has ended (`plies: 0`), or a table has it.
   * The solvers look no further there.
   */
  oracle?(state: State): Value<Player> | undefined;
  /** True where it is plain that a player can never win, though the other may. It cuts a proof search short. */
  cannotWin?(state: State, player: Player): boolean;
  /** Roughly what one state takes in memory, for the budget. 256 by default. */
  readonly stateBytes?: number;
  /** @internal */
  readonly chooser?: Chooser<State, Move, Player>;
}

/** @internal Gives a proof search some of one player's moves, one at a time. Only that player's successes are then true. */
export interface Chooser<State, Move, Player extends string> {
  readonly player: Player;
  /** Undefined if no other move is worth trying. `isReached` tells where the search has the player's goal already. */
  next(state: State, tried: readonly Move[], isReached: (state: State) => boolean): Move | undefined;
}

const DEFAULT_STATE_BYTES = 256;

export function bytesOfState<State, Move, Player extends string>(game: Game<State, Move, Player>): number {
  return game.stateBytes ?? DEFAULT_STATE_BYTES;
}

export function winnerWhenStuck<State, Move, Player extends string>(
  game: Game<State, Move, Player>,
  state: State,
): Player | 'draw' {
  return game.whenStuck?.(state) ?? game.players[game.turn(state) === game.players[0] ? 1 : 0];
}
