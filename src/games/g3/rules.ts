// The plain rules of G3. A flip that makes the mover's formula true loses at once, so it is not listed as a move.
import { type Arena, bitOf, digitsOf, moverOf, packedBytes, packedKey } from '../arena/rules.js';
import { type G3, G3_PLAYERS, type G3Player, negate, type Term, variableOf } from './format.js';

/** A state is packed as `bitOf` says, with the variables of I before those of II. A move is a variable's number. */
export interface G3Arena extends Arena<bigint, G3Player> {
  readonly variables: readonly string[];
  holds(state: bigint, literal: string): boolean;
}

/** The terms that can hold, each with its repeated literals dropped. */
export function satisfiable(terms: readonly Term[]): Term[] {
  return terms
    .map((term) => new Set(term))
    .filter((term) => ![...term].some((literal) => term.has(negate(literal))))
    .map((term) => [...term]);
}

export function g3Arena(game: G3): G3Arena {
  const variables = [...game.x, ...game.y];
  const bits = variables.map((_, index) => bitOf(index));
  const bitByName = new Map(variables.map((name, index) => [name, bits[index]]));
  const maskOf = (names: readonly string[]): bigint =>
    names.reduce((mask, name) => mask | (bitByName.get(name) ?? 0n), 0n);
  const sides = [game.x, game.y].map((own, side) => ({
    numbers: own.map((_, index) => index + side * game.x.length),
    mask: maskOf(own),
    terms: satisfiable(side ? game.iiLose : game.iLose).map((term) => ({
      named: maskOf(term.map(variableOf)),
      wanted: maskOf(term.filter((literal) => literal === variableOf(literal))),
    })),
  }));
  return {
    players: G3_PLAYERS,
    variables,
    start: maskOf(game.true) | BigInt(G3_PLAYERS.indexOf(game.turn)),
    turn: (state) => G3_PLAYERS[moverOf(state)],
    moves(state) {
      const { numbers, mask, terms } = sides[moverOf(state)];
      let safe = mask;
      for (const { named, wanted } of terms) {
        const failing = (state & named) ^ wanted;
        // A term that holds must be broken, and one that lacks a single literal must not be completed.
        if (failing === 0n) safe &= named;
        else if ((failing & (failing - 1n)) === 0n) safe &= ~failing;
      }
      return numbers.filter((move) => safe & bits[move]);
    },
    play: (state, move) => state ^ bits[move] ^ 1n,
    key: packedKey,
    holds: (state, literal) => (literal === variableOf(literal)) === ((state & maskOf([variableOf(literal)])) !== 0n),
    stateName: (state) => `${G3_PLAYERS[moverOf(state)]} ${digitsOf(state, variables.length)}`,
    moveName: (move) => variables[move],
    stateBytes: packedBytes(variables.length),
  };
}
