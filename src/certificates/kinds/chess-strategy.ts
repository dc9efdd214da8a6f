// Checks a result by replaying a strategy against every legal defence.
// The claim is {fen, result, plies?}; each step is a position and the move to play in it, or in a draw a haven.
import type { Claim, Step } from '../../base/certificate.js';
import { parseFen, positionKey } from '../../chess/fen.js';
import { cannotMate, inCheck, isLegal, legalMoves, play } from '../../chess/rules.js';
import { COLORS, type Color, colorName, opposite, type Position } from '../../chess/types.js';
import { parseUci } from '../../chess/uci.js';
import { Refusal } from '../checker.js';
import { Haven, isHaven } from '../haven.js';

type Moves = ReadonlyMap<string, string>;

function readMoves(steps: readonly Step[]): Moves {
  const moves = new Map<string, string>();
  for (const step of steps) {
    if (typeof step !== 'string') throw new Refusal('A step is not a position followed by a move.');
    const cut = step.lastIndexOf(' ');
    if (moves.has(step.slice(0, cut))) throw new Refusal(`Two moves are given in ${step.slice(0, cut)}.`);
    moves.set(step.slice(0, cut), step.slice(cut + 1));
  }
  return moves;
}

/** Where play can go next: one move of `side`, or every move of its opponent. Empty only when the game is over. */
function successors(position: Position, key: string, side: Color, moves: Moves): Position[] {
  const given = position.turn === side ? moves.get(key) : undefined;
  if (given === undefined) {
    const legal = legalMoves(position);
    if (position.turn === side && legal.length > 0) throw new Refusal(`No move is given in ${key}.`);
    return legal.map((move) => play(position, move));
  }
  const move = parseUci(position, given);
  if (!move || !isLegal(position, move)) throw new Refusal(`The move given in ${key} is not legal.`);
  return [play(position, move)];
}

/** Every line must end with the opponent mated, and none may repeat. Returns the longest, in plies. */
function checkWin(root: Position, side: Color, moves: Moves): number {
  const ON_THE_LINE = -1;
  const pliesLeft = new Map<string, number>();
  const line = [{ key: '', next: [root], longest: 0 }];
  for (;;) {
    const top = line[line.length - 1];
    const position = top.next.pop();
    if (!position) {
      if (line.length === 1) return top.longest - 1;
      pliesLeft.set(top.key, top.longest);
      line.pop();
      line[line.length - 1].longest = Math.max(line[line.length - 1].longest, top.longest + 1);
      continue;
    }
    const key = positionKey(position);
    const known = pliesLeft.get(key);
    if (known === ON_THE_LINE) throw new Refusal(`The argument is circular: play returns to ${key}.`);
    if (known !== undefined) {
      top.longest = Math.max(top.longest, known + 1);
      continue;
    }
    const next = successors(position, key, side, moves);
    if (next.length === 0 && (position.turn === side || !inCheck(position))) {
      throw new Refusal(`The game ends in ${key}, and ${colorName(side)} has not won.`);
    }
    pliesLeft.set(key, ON_THE_LINE);
    line.push({ key, next, longest: 0 });
  }
}

/** No line may end with `side` mated. Endless play is a draw. */
function checkHold(root: Position, side: Color, moves: Moves, havens: readonly Haven[]): void {
  const seen = new Set<string>();
  const waiting = [root];
  for (let position = waiting.pop(); position; position = waiting.pop()) {
    const key = positionKey(position);
    if (seen.has(key) || cannotMate(position, opposite(side))) continue;
    if (position.turn !== side && havens.some((haven) => haven.shelters(position))) continue;
    seen.add(key);
    const next = successors(position, key, side, moves);
    if (next.length === 0 && position.turn === side && inCheck(position)) {
      throw new Refusal(`${colorName(side)} is mated in ${key}.`);
    }
    for (const successor of next) waiting.push(successor);
  }
}

export function check({ fen, result, plies }: Claim, steps: readonly Step[]): string {
  if (typeof fen !== 'string') throw new Refusal('The claim names no position.');
  const root = parseFen(fen);
  const moves = readMoves(steps.filter((step) => !isHaven(step)));
  if (result === 'draw' && plies === undefined) {
    const havens = steps.filter(isHaven).map((step) => new Haven(root, step));
    for (const side of COLORS) checkHold(root, side, moves, havens);
    for (const haven of havens) haven.check();
    return `${positionKey(root)} is a draw.`;
  }
  if (result !== 'white' && result !== 'black') throw new Refusal('The claim is neither a win nor a draw.');
  const longest = checkWin(root, result, moves);
  if (plies !== undefined && !(typeof plies === 'number' && longest <= plies)) {
    throw new Refusal(`One line takes ${longest} plies, more than the claim allows.`);
  }
  return `${colorName(result)} wins ${positionKey(root)}, with mate within ${longest} plies.`;
}
