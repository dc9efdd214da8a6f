// What a search has found so far, and the `info` lines for it. A score is sent only for what is proved.
import type { Move, Size } from '../chess/types.js';
import { makeUci } from '../chess/uci.js';

/** From the mover's side. `plies` to mate are exact, while `within` is only a most. */
export interface Score {
  readonly outcome: 'win' | 'draw' | 'loss';
  readonly plies?: number;
  readonly within?: number;
}

export interface Variation {
  readonly moves: readonly Move[];
  /** Absent where the result after the first move is not proved. */
  readonly score?: Score;
}

export interface Report {
  /** The best first. */
  readonly variations: readonly Variation[];
  /** Sentences for `info string`. */
  readonly notes: readonly string[];
}

export const NOTHING_PROVED = 'unknown: nothing is proved about this position so far, and the move is a guess.';
/** A proved result without a distance. Interfaces know this size from other engines' tablebase wins. */
const DECIDED_CENTIPAWNS = 20_000;

function makeScore({ outcome, plies, within }: Score): string {
  if (outcome === 'draw') return 'cp 0';
  const sign = outcome === 'win' ? 1 : -1;
  if (plies !== undefined) return `mate ${sign * Math.ceil(plies / 2)}`;
  if (within === undefined) return `cp ${sign * DECIDED_CENTIPAWNS}`;
  return `mate ${sign * Math.ceil(within / 2)} ${outcome === 'win' ? 'lowerbound' : 'upperbound'}`;
}

/** All have the depth of the first, since interfaces show together only the lines of one depth. */
export function makeInfos(size: Size, variations: readonly Variation[], milliseconds: number): string[] {
  return variations.map(({ moves, score }, index) => {
    const depth = variations[0].score?.plies ?? variations[0].moves.length;
    const pv = moves.map((move) => makeUci(size, move)).join(' ');
    const scored = score ? ` score ${makeScore(score)}` : '';
    return `info depth ${depth} multipv ${index + 1}${scored} time ${Math.round(milliseconds)} pv ${pv}`;
  });
}

/** Interfaces read bytes in many encodings, so a note is sent as one line of ASCII. */
export function makeInfoString(note: string): string {
  return `info string ${note
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .replaceAll('…', '...')
    .replace(/[^ -~]/g, '?')}`;
}
