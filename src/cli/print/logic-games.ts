// Machines, G3 games and constraint graphs, in words.

import { counted } from '../../base/counted.js';
import { digitsOf, moverOf } from '../../games/arena/rules.js';
import type { ConstraintGraph, Ncl, TwoCl } from '../../games/constraint-logic/format.js';
import { type G3, G3_PLAYERS, type Term } from '../../games/g3/format.js';
import type { Machine } from '../../games/machines/format.js';
import type { Configuration } from '../../games/machines/rules.js';
import { type Wording, within } from './arena.js';

const MOST_ITEMS = 40;

function list(items: readonly string[], separator = ', '): string {
  const more = items.length > MOST_ITEMS ? ` and ${items.length - MOST_ITEMS} more` : '';
  return (items.slice(0, MOST_ITEMS).join(separator) || 'none') + more;
}

function capital(word: string): string {
  return word[0].toUpperCase() + word.slice(1);
}

export function g3Wording({ x, y, iLose, iiLose }: G3): Wording<bigint> {
  const formula = (terms: readonly Term[]): string =>
    list(
      terms.map((term) => term.join(' & ') || 'true'),
      ' | ',
    );
  return {
    size: `a G3 game with ${counted(x.length + y.length, 'variable')} and ${counted(iLose.length + iiLose.length, 'term')}`,
    show(state) {
      const digits = digitsOf(state, x.length + y.length);
      const values = [...x, ...y].map((name, at) => `${name}=${digits[at]}`);
      return [
        `I:  ${list(values.slice(0, x.length))}; losing terms: ${formula(iLose)}`,
        `II: ${list(values.slice(x.length))}; losing terms: ${formula(iiLose)}`,
        `${G3_PLAYERS[moverOf(state)]} is to flip.`,
      ].join('\n');
    },
    verdict: (winner, plies) =>
      winner === 'draw' ? 'A draw: each player can flip safely for ever.' : `Player ${winner} wins${within(plies)}.`,
    ending: (loser) => `Player ${loser} has no flip that keeps his formula false, and loses.`,
  };
}

export function machineWording({ states, rules, space }: Machine): Wording<Configuration> {
  return {
    size: `a machine with ${counted(rules.length, 'rule')} and ${counted(space, 'cell')}`,
    show: ({ state, head, tape }) =>
      `${tape.map((symbol, cell) => (cell === head ? `[${symbol}]` : symbol)).join('')}  state ${state} (${states[state]})`,
    verdict: (winner, plies) =>
      winner === 'draw'
        ? 'The machine does not accept: neither side can force it to halt.'
        : `The machine ${winner}s${within(plies, 'step', 'steps')}.`,
    ending: (loser) => `The machine halts and ${loser === 'accept' ? 'rejects' : 'accepts'}.`,
    fields: (winner, _plies, configurations) => ({
      winner: winner === 'accept' ? 'accept' : 'reject',
      result: winner === 'draw' ? 'loop' : winner,
      configurations,
    }),
  };
}

function graphSize({ vertices, edges }: ConstraintGraph): string {
  return `${counted(Object.keys(vertices).length, 'vertex', 'vertices')} and ${counted(edges.length, 'edge')}`;
}

/** Each edge as it points now: `e0 a->b`, with `=>` for a heavy one. */
function arrows({ edges }: ConstraintGraph, state: bigint): string[] {
  const digits = digitsOf(state, edges.length);
  return edges.map(
    ({ id, from, to, weight }, at) =>
      `${id} ${(digits[at] === '1' ? [to, from] : [from, to]).join(weight > 1 ? '=>' : '->')}`,
  );
}

export function nclWording(puzzle: Ncl): Wording<bigint> {
  return {
    size: `an NCL puzzle with ${graphSize(puzzle)}`,
    show: (state) => `${list(arrows(puzzle, state))}; target ${puzzle.target}`,
    verdict: (winner, plies) =>
      winner === 'solvable'
        ? `Solvable${within(plies, 'move', 'moves')}.`
        : `Unsolvable: no moves ever reverse ${puzzle.target}.`,
    ending: (loser) => (loser === 'solvable' ? 'No edge can turn.' : 'The target is reversed.'),
    fields: (winner, plies) =>
      winner === 'solvable'
        ? { length: plies ?? null }
        : { winner: 'unsolvable', plies: null, length: null, moves: [], best: [] },
  };
}

export function twoClWording(game: TwoCl): Wording<bigint> {
  return {
    size: `a ${game.bounded ? 'bounded ' : ''}2CL game with ${graphSize(game)}`,
    show(state) {
      const all = arrows(game, state);
      const row = (owner: 'white' | 'black'): string =>
        `${capital(owner)}: ${list(all.filter((_, at) => game.edges[at].owner === owner))}; target ${game.targets[owner] ?? 'none'}`;
      return `${row('white')}\n${row('black')}\n${moverOf(state) ? 'Black' : 'White'} is to move.`;
    },
    verdict: (winner, plies) =>
      winner === 'draw' ? 'A draw: neither side can force a win.' : `${capital(winner)} wins${within(plies)}.`,
    ending: (loser) => `${capital(loser)} loses.`,
  };
}
