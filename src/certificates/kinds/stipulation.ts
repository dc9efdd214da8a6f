// Checks the keys of a problem. The claim is {fen, stipulation, keys, only}: each key fulfils the stipulation and, with
// `only`, no other first move does. Each step is a position and the move that decides it: one that works for a side
// with the choice, or a defence that refutes. Every other move is tried here, and so are refutations of the last two plies.
import type { Claim, Step } from '../../base/certificate.js';
import { parseFen, positionKey } from '../../chess/fen.js';
import { inCheck, isLegal, legalMoves, play } from '../../chess/rules.js';
import type { Position } from '../../chess/types.js';
import { makeUci, parseUci } from '../../chess/uci.js';
import { Refusal } from '../checker.js';

const STIPULATION = /^(h?|s)([#=])([1-9]\d{0,2}|\d{1,3}\.5)$/;
const SHORT_REFUTATION = 2;
const MOST_REMEMBERED = 2 ** 21;

class Replay {
  private readonly given = new Map<string, string>();
  private readonly proved = new Map<string, number>();
  private readonly refuted = new Map<string, number>();

  constructor(
    private readonly kind: string,
    private readonly mate: boolean,
    steps: readonly Step[],
  ) {
    for (const step of steps) {
      if (typeof step !== 'string') throw new Refusal('A step is not a position followed by a move.');
      this.given.set(step.slice(0, step.lastIndexOf(' ')), step.slice(step.lastIndexOf(' ') + 1));
    }
  }

  /** The goal counts with an even number of plies left. */
  private isGoal(position: Position, plies: number): boolean {
    return plies % 2 === 0 && inCheck(position) === this.mate && legalMoves(position).length === 0;
  }

  /** Whether one good move is enough for the side to move; otherwise all of its moves must be good. */
  private chooses(plies: number): boolean {
    return this.kind === 'h' || plies % 2 === (this.kind === 's' ? 0 : 1);
  }

  /** Decides by trying everything. */
  private holds(position: Position, plies: number): boolean {
    const moves = plies === 0 ? [] : legalMoves(position);
    if (moves.length === 0) return this.isGoal(position, plies);
    return moves[this.chooses(plies) ? 'some' : 'every']((move) => this.holds(play(position, move), plies - 1));
  }

  /** Throws unless the stipulation holds (or fails, as `expected` says) with `plies` left. */
  show(expected: boolean, position: Position, plies: number): void {
    const key = positionKey(position);
    const shown = expected ? this.proved : this.refuted;
    const before = shown.get(key);
    if (before !== undefined && (expected ? before <= plies : before >= plies)) return;
    const moves = legalMoves(position);
    if (moves.length === 0 || plies <= (expected ? 0 : SHORT_REFUTATION)) {
      if (this.holds(position, plies) !== expected) {
        throw new Refusal(`The stipulation ${expected ? 'fails' : 'is fulfilled'} in ${key}, against the claim.`);
      }
    } else if (this.chooses(plies) === expected) {
      const move = parseUci(position, this.given.get(key) ?? '');
      if (!move || !isLegal(position, move)) throw new Refusal(`No legal move is given in ${key}.`);
      this.show(expected, play(position, move), plies - 1);
    } else for (const move of moves) this.show(expected, play(position, move), plies - 1);
    if (shown.size >= MOST_REMEMBERED) shown.clear();
    shown.set(key, plies);
  }
}

export function check({ fen, stipulation, keys, only }: Claim, steps: readonly Step[]): string {
  const [, kind, goal, length] = (typeof stipulation === 'string' && STIPULATION.exec(stipulation)) || [];
  if (typeof fen !== 'string' || !length || (kind !== 'h' && length.includes('.'))) {
    throw new Refusal('The claim names no position or no stipulation.');
  }
  if (!Array.isArray(keys) || typeof only !== 'boolean' || (keys.length === 0 && !only)) {
    throw new Refusal('The claim says nothing about the keys.');
  }
  const root = parseFen(fen);
  const first = new Map(legalMoves(root).map((move) => [makeUci(root, move), move]));
  if (!keys.every((key) => first.has(key))) throw new Refusal('A key is not a legal move.');
  const replay = new Replay(kind, goal === '#', steps);
  const plies = 2 * Number(length) - Number(kind === '');
  for (const [uci, move] of first) {
    if (only || keys.includes(uci)) replay.show(keys.includes(uci), play(root, move), plies - 1);
  }
  const problem = `${stipulation} in ${positionKey(root)}`;
  if (keys.length === 0) return `${problem} has no solution.`;
  return `${problem} is solved by ${keys.join(', ')}${only ? ' and by no other move' : '; other moves were not checked'}.`;
}
