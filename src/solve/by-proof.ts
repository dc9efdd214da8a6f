// Solves a position by proof-number search, one side's attack at a time. Two attacks that fail make a draw.
import { type Budget, Meter } from '../base/budget.js';
import { legalMoves, play } from '../chess/rules.js';
import type { Strategy } from '../chess/strategy.js';
import { type Color, type Move, opposite, type Position } from '../chess/types.js';
import { proveWin } from '../search/index.js';
import { chessGame } from './chess-game.js';
import { confine } from './fortress.js';
import { certifierOf, type Finding, type Learnt, type Solution } from './method.js';

const FORTRESS_CHOICES = [1, 2, 4];

function lineOf(root: Position, strategy: Strategy): Move[] {
  const line: Move[] = [];
  for (let position = root, [move] = strategy(root); move; [move] = strategy(position)) {
    line.push(move);
    position = play(position, move);
  }
  return line;
}

function drawOf(root: Position, holds: Learnt['holds']): Finding {
  const strategy: Strategy = (position) => holds.get(opposite(position.turn))?.(position) ?? [];
  // Against a bare king the proof names no move, since any will do.
  const named = strategy(root);
  const moves = named.length > 0 ? named : legalMoves(root);
  const solution: Solution = { method: 'proof-search', result: 'draw', moves, allMoves: named.length === 0, line: [] };
  return { ...solution, certify: certifierOf(root, solution, strategy) };
}

export function byProof(root: Position, attacker: Color, { holds }: Learnt, budget: Budget): Finding | undefined {
  const proof = proveWin(chessGame(root), root, attacker, budget);
  const strategy = proof.bestMoves;
  if (proof.wins === false) holds.set(attacker, strategy);
  if (!proof.wins) return holds.size === 2 ? drawOf(root, holds) : undefined;
  const line = lineOf(root, strategy);
  const moves = strategy(root);
  const solution: Solution = {
    method: 'proof-search',
    result: attacker,
    within: line.length,
    moves,
    allMoves: false,
    line,
  };
  return { ...solution, certify: certifierOf(root, solution, strategy) };
}

/** Tries to hold off `attacker` with the defender's men kept close to where they stand. */
export function byFortress(root: Position, attacker: Color, { holds }: Learnt, budget: Budget): Finding | undefined {
  const meter = new Meter(budget);
  for (const choices of FORTRESS_CHOICES) {
    const game = confine(chessGame(root), root, opposite(attacker), choices);
    const { wins, bestMoves } = proveWin(game, root, attacker, meter.share());
    if (wins === false) holds.set(attacker, bestMoves);
    if (wins !== true) break;
  }
  return holds.size === 2 ? drawOf(root, holds) : undefined;
}
