// The part of a game that a proof search has seen, for one question: does the attacker win?
// Nodes are numbers, one for each state. Only expanded nodes keep their state.
import { bytesOfState, type Game, type Value, winnerWhenStuck } from './game.js';
import { attract, reverseEdges, type Seed } from './retrograde.js';
import { IntList, KeyIndex } from './storage.js';

/** A node's mark is one of these, or else its place on the search's trail. */
export const OPEN = -1;
export const WON = -2;
export const SAFE = -3;

const UNEXPANDED = -1;
/** What ranking the won nodes will need. */
const BYTES_A_NODE = 24;
const BYTES_A_MOVE = 56;

export interface Expansion<State, Move> {
  readonly state: State;
  moves: readonly Move[];
  /** Where the nodes that the moves lead to start in `children`. */
  first: number;
  /** Whether the game's chooser may still add a move. */
  mayGrow: boolean;
}

export class ProofGraph<State, Move, Player extends string> {
  readonly index = new KeyIndex();
  readonly marks = new IntList();
  /** 1 where the attacker is to move. */
  readonly attacks = new IntList();
  /** Estimates of the work left to show that a node is won, and that it is not. */
  readonly proofs = new IntList();
  readonly disproofs = new IntList();
  readonly children = new IntList();
  readonly expansions: Expansion<State, Move>[] = [];
  private readonly expansionOf = new IntList();
  private readonly seeds: Seed[] = [];

  constructor(
    private readonly game: Game<State, Move, Player>,
    private readonly attacker: Player,
  ) {}

  get bytes(): number {
    const states = this.expansions.length * bytesOfState(this.game);
    const edges = this.children.bytes + this.children.length * BYTES_A_MOVE;
    return this.index.bytes + states + edges + 5 * this.marks.bytes + this.index.size * BYTES_A_NODE;
  }

  private isChosen(state: State): boolean {
    return this.game.chooser?.player === this.game.turn(state);
  }

  /** The node of a state. A new one starts with its number of moves as the work of refuting them all. */
  nodeOf(state: State): number {
    const { game, attacker } = this;
    const key = game.key(state);
    const known = this.index.find(key);
    if (known !== undefined) return known;
    const attacks = game.turn(state) === attacker;
    const value: Value<Player> | undefined = game.cannotWin?.(state, attacker)
      ? { winner: 'draw' }
      : game.oracle?.(state);
    const moves = value ? 0 : game.moves(state).length;
    const winner = value?.winner ?? (moves === 0 ? winnerWhenStuck(game, state) : undefined);
    if (winner === attacker) this.seeds.push([this.index.size, value?.plies ?? 0]);
    this.marks.push(winner === undefined ? OPEN : winner === attacker ? WON : SAFE);
    this.attacks.push(Number(attacks));
    const work = this.isChosen(state) ? 1 : moves;
    this.proofs.push(attacks ? 1 : work);
    this.disproofs.push(attacks ? work : 1);
    this.expansionOf.push(UNEXPANDED);
    return this.index.add(key);
  }

  expansion(node: number): Expansion<State, Move> | undefined {
    const place = this.expansionOf.items[node];
    return place === UNEXPANDED ? undefined : this.expansions[place];
  }

  /** Undefined if `spent`, which is asked at every move, says so. */
  expand(node: number, state: State, spent: () => boolean): Expansion<State, Move> | undefined {
    const mayGrow = this.isChosen(state);
    const expansion = { state, moves: mayGrow ? [] : this.game.moves(state), first: this.children.length, mayGrow };
    for (const move of expansion.moves) {
      if (spent()) return undefined;
      this.children.push(this.nodeOf(this.game.play(state, move)));
    }
    this.expansionOf.items[node] = this.expansions.length;
    this.expansions.push(expansion);
    return expansion;
  }

  /** Adds the chooser's next move to an expanded node, or notes that there is none. */
  grow(node: number): void {
    const { game, index, marks, children } = this;
    const expansion = this.expansion(node) as Expansion<State, Move>;
    const { state, moves, first } = expansion;
    const isReached = (next: State): boolean => {
      const child = index.find(game.key(next));
      const mark = child === undefined ? OPEN : marks.items[child];
      return mark !== OPEN && (mark === WON) === (this.attacks.items[node] === 1);
    };
    const move = game.chooser?.next(state, moves, isReached);
    expansion.mayGrow = move !== undefined;
    if (move === undefined) return;
    [expansion.first, expansion.moves] = [children.length, [...moves, move]];
    for (let at = first; at < first + moves.length; at++) children.push(children.items[at]);
    children.push(this.nodeOf(game.play(state, move)));
  }

  childrenOf(node: number): Int32Array {
    const { first = 0, moves = [] } = this.expansion(node) ?? {};
    return this.children.items.subarray(first, first + moves.length);
  }

  /** The length of the shortest proof of each won node within this graph. The search may have found longer ones. */
  ranks(): Int32Array {
    const [first, targets] = [new IntList(), new IntList()];
    for (let node = 0; node < this.index.size; node++) {
      first.push(targets.length);
      if (this.marks.items[node] === WON) for (const child of this.childrenOf(node)) targets.push(child);
    }
    first.push(targets.length);
    const edges = { first: first.view(), targets: targets.view() };
    return attract(edges, reverseEdges(edges), (node) => this.attacks.items[node] === 1, this.seeds);
  }
}
