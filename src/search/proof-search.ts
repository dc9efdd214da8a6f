// Depth-first proof-number search: whether one player can force a win, in a graph too large to list.
//
// Cycles. A node is won only through nodes that were won before it, so a proof never goes round in a circle.
// The trail is Tarjan's stack: the current line, and the closed nodes whose result depends on it. They are assumed not
// to be won. Once a stretch of the trail depends on nothing before it, the defender can stay inside it for ever, so it
// is safe for good. When the search leaves a node that is won or still open, what was assumed after that node is opened
// again. So no stored result depends on the path that led to it.
import { type Budget, Meter, type StopReason } from '../base/budget.js';
import { bytesOfState, type Game } from './game.js';
import { type Expansion, OPEN, ProofGraph, SAFE, WON } from './proof-graph.js';
import { IntList, POLL_EVERY_BYTES } from './storage.js';

/** What `proveWin` has found. */
export interface Proof<State, Move> {
  readonly status: 'proved' | 'unknown';
  /** Whether the player can force a win; undefined if the budget ended first. */
  readonly wins: boolean | undefined;
  readonly stopped: StopReason | undefined;
  readonly states: number;
  /** The memory that it holds. */
  readonly bytes: number;
  /** As `wins`, for any state that the search has decided on its way. */
  winsFrom(state: State): boolean | undefined;
  /**
   * Where the player is to move in a won state, moves that make progress; where the opponent is to move in a state that
   * is not won, moves that keep it so; in a won state with the opponent to move, the longest defences to this proof.
   * None at the states that the game's oracle or `cannotWin` decided.
   */
  bestMoves(state: State): Move[];
}

interface Visit<State, Move> {
  readonly node: number;
  readonly expansion: Expansion<State, Move>;
  /** The search goes back up when the mover's number, or the other side's, reaches its limit. */
  readonly ownLimit: number;
  readonly otherLimit: number;
  /** The search's credit on entry. */
  readonly credit: number;
  /** The earliest place on the trail that this node, or one closed under it, depends on. */
  lowLink: number;
}

/** A node's numbers from its mover's side: `own` is the work to show that it succeeds, `other` that it fails. */
interface Numbers {
  readonly own: number;
  readonly other: number;
  /** The most promising move, its node's share of `other`, and the runner-up's `own`. */
  readonly best: number;
  readonly bestOther: number;
  readonly second: number;
}

const NEVER = Number.POSITIVE_INFINITY;
const LARGEST_NUMBER = 2 ** 30;
/** Staying with a move until it looks this much worse than the runner-up saves going back and forth. */
const THRESHOLD_FACTOR = 1.25;
/**
 * Proof numbers can grow round a cycle without any node being expanded. So a visit costs one credit, an
 * expansion earns these, and a limit counts only once the credit is back to what it was on entry.
 */
const CREDITS_AN_EXPANSION = 64;
/** What a move that the chooser has yet to give counts as, beside one that it has given. */
const WORK_OF_ANOTHER_MOVE = 20;
/** What a step up or down the line counts as, when deciding whether to poll the meter. */
const BYTES_A_STEP = 32;

class Search<State, Move, Player extends string> {
  private readonly line: Visit<State, Move>[] = [];
  private readonly trail = new IntList();
  private credit = 0;
  private unpolledBytes = 0;

  constructor(
    private readonly game: Game<State, Move, Player>,
    private readonly graph: ProofGraph<State, Move, Player>,
    private readonly meter: Meter,
  ) {}

  run(root: State): void {
    const { graph, line } = this;
    const node = graph.nodeOf(root);
    if (graph.marks.items[node] === OPEN) this.enter(node, () => root, NEVER, NEVER);
    while (line.length > 0 && !this.spent(BYTES_A_STEP)) {
      const visit = line[line.length - 1];
      const numbers = this.numbersOf(visit);
      const pastLimit = numbers.own >= visit.ownLimit || numbers.other >= visit.otherLimit;
      if (numbers.own === 0 || numbers.own === NEVER) this.close(visit, numbers.own === 0);
      else if (pastLimit && this.credit >= visit.credit) this.suspend(visit, numbers);
      else if (numbers.best === visit.expansion.moves.length) this.grow(visit);
      else this.descend(visit, numbers);
    }
  }

  private spent(bytesMade: number): boolean {
    this.unpolledBytes += bytesMade;
    if (this.unpolledBytes < POLL_EVERY_BYTES) return this.meter.stopped !== undefined;
    this.unpolledBytes = 0;
    this.meter.report({ stage: 'proof search, positions', done: this.graph.index.size });
    return this.meter.spent(this.graph.bytes);
  }

  private enter(node: number, state: () => State, ownLimit: number, otherLimit: number): void {
    const { graph, trail } = this;
    const credit = this.credit--;
    let expansion = graph.expansion(node);
    if (!expansion) {
      expansion = graph.expand(node, state(), () => this.spent(bytesOfState(this.game)));
      if (!expansion) return;
      this.credit += CREDITS_AN_EXPANSION;
    }
    graph.marks.items[node] = trail.length;
    this.line.push({ node, expansion, ownLimit, otherLimit, credit, lowLink: trail.length });
    trail.push(node);
  }

  private numbersOf({ node, expansion }: Visit<State, Move>): Numbers {
    const { graph } = this;
    const attacks = graph.attacks.items[node] === 1;
    const [marks, children] = [graph.marks.items, graph.children.items];
    const owns = (attacks ? graph.proofs : graph.disproofs).items;
    const others = (attacks ? graph.disproofs : graph.proofs).items;
    let [own, second, other, best, bestOther] = [NEVER, NEVER, 0, expansion.moves.length, 0];
    if (expansion.mayGrow) [own, other] = [best === 0 ? 1 : WORK_OF_ANOTHER_MOVE, 1];
    for (let move = 0; move < expansion.moves.length; move++) {
      const child = children[expansion.first + move];
      if (marks[child] !== OPEN) {
        if ((marks[child] === WON) === attacks) return { own: 0, other: NEVER, best: move, bestOther, second };
        continue;
      }
      other += others[child];
      second = Math.min(second, Math.max(own, owns[child]));
      if (owns[child] >= own) continue;
      own = owns[child];
      best = move;
      bestOther = others[child];
    }
    return { own, other, best, bestOther, second };
  }

  private grow({ node }: Visit<State, Move>): void {
    this.graph.grow(node);
    this.spent(POLL_EVERY_BYTES);
  }

  private descend({ node, expansion, ownLimit, otherLimit }: Visit<State, Move>, numbers: Numbers): void {
    const { graph } = this;
    const child = graph.children.items[expansion.first + numbers.best];
    const own = Math.min(ownLimit, Math.floor(numbers.second * THRESHOLD_FACTOR) + 1);
    const other = otherLimit - numbers.other + numbers.bestOther;
    const state = (): State => this.game.play(expansion.state, expansion.moves[numbers.best]);
    if (graph.attacks.items[child] === graph.attacks.items[node]) this.enter(child, state, own, other);
    else this.enter(child, state, other, own);
  }

  /** Leaves the node, and takes it and everything after it off the trail with this mark. */
  private leave(node: number, mark: number): void {
    const marks = this.graph.marks.items;
    const place = marks[node];
    while (this.trail.length > place) marks[this.trail.items[--this.trail.length]] = mark;
    this.line.pop();
  }

  private suspend({ node }: Visit<State, Move>, { own, other }: Numbers): void {
    const { attacks, proofs, disproofs } = this.graph;
    proofs.items[node] = Math.min(LARGEST_NUMBER, attacks.items[node] ? own : other);
    disproofs.items[node] = Math.min(LARGEST_NUMBER, attacks.items[node] ? other : own);
    this.leave(node, OPEN);
  }

  private close({ node, lowLink }: Visit<State, Move>, moverSucceeds: boolean): void {
    const marks = this.graph.marks.items;
    const attacks = this.graph.attacks.items[node] === 1;
    if (moverSucceeds === attacks) {
      this.leave(node, OPEN);
      marks[node] = WON;
      return;
    }
    // The attacker's node needs all its moves to fail; the defender's needs one, and takes the one with the latest low-link.
    let needed = attacks ? NEVER : -NEVER;
    for (const child of this.graph.childrenOf(node)) {
      if (marks[child] === SAFE || marks[child] >= 0) {
        needed = (attacks ? Math.min : Math.max)(needed, marks[child] === SAFE ? NEVER : marks[child]);
      }
    }
    const earliest = Math.min(lowLink, needed);
    if (earliest >= marks[node]) this.leave(node, SAFE);
    else {
      this.line.pop();
      const parent = this.line[this.line.length - 1];
      parent.lowLink = Math.min(parent.lowLink, earliest);
    }
  }
}

/** Proves that `player` can force a win from `root`, or that it cannot. The win found need not be the fastest. */
export function proveWin<State, Move, Player extends string>(
  game: Game<State, Move, Player>,
  root: State,
  player: Player,
  budget: Budget = {},
): Proof<State, Move> {
  const meter = new Meter(budget);
  const graph = new ProofGraph(game, player);
  new Search(game, graph, meter).run(root);
  const marks = graph.marks.items;
  let ranks: Int32Array | undefined;
  const bestMoves = (state: State): Move[] => {
    const node = graph.index.find(game.key(state));
    const moves = node === undefined ? undefined : graph.expansion(node)?.moves;
    if (node === undefined || !moves) return [];
    const children = graph.childrenOf(node);
    if (marks[node] !== WON)
      return marks[node] === SAFE ? moves.filter((_, move) => marks[children[move]] === SAFE) : [];
    ranks ??= graph.ranks();
    const known = ranks;
    return moves.filter((_, move) => known[children[move]] === known[node] - 1);
  };
  const winsFrom = (state: State): boolean | undefined => {
    const node = graph.index.find(game.key(state));
    return node === undefined || (marks[node] !== WON && marks[node] !== SAFE) ? undefined : marks[node] === WON;
  };
  const wins = winsFrom(root);
  return {
    status: wins === undefined ? 'unknown' : 'proved',
    wins,
    stopped: meter.stopped,
    states: graph.index.size,
    bytes: graph.bytes,
    winsFrom,
    bestMoves,
  };
}
