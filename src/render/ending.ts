// Pictures of an analysed pawn ending: its core and blocks, or its king map.
import { kingOf } from '../chess/attacks.js';
import { type Color, colorName, opposite, type Position, type Square } from '../chess/types.js';
import type { Analysis, Judgement, KingMap, MapEntry } from '../pawns/index.js';
import { formatValue } from '../values/format.js';
import { renderBoard } from './board.js';
import type { Region } from './regions.js';

export const MAP_HUES = { white: 'green', draw: 'blue', black: 'red', unknown: 'grey' } as const;
const SIGNS = { white: '+', draw: '=', black: '-' } as const;
const LONGEST_LABEL = 24;

export function resultLetter({ status, result }: Judgement): string {
  return (result ? SIGNS[result] : '') + (status === 'proved' ? '' : '?');
}

/** The placements of one king, with the other where it stands. */
export function placementsOf(position: Position, { entries }: KingMap, king: Color): MapEntry[] {
  const standing = kingOf(position, opposite(king));
  return entries.filter(({ kings }) => kings[opposite(king)] === standing);
}

export function correspondenceLabels({ corresponding }: KingMap, king: Color): Map<Square, string> {
  const labels = new Map<Square, string>();
  for (const group of corresponding) {
    for (const square of group[king]) labels.set(square, [labels.get(square) ?? [], group.number].flat().join('/'));
  }
  return labels;
}

function verdictWords({ turn }: Position, verdict: Judgement | null): string {
  if (!verdict?.result) return `${colorName(turn)} to move: unknown`;
  const result = verdict.result === 'draw' ? 'a draw' : `${colorName(verdict.result)} wins`;
  return `${colorName(turn)} to move: ${result} (${verdict.status})`;
}

function assumptionWords(judgements: readonly (Judgement | null)[]): string {
  const assumptions = new Set(judgements.flatMap((judgement) => judgement?.assumptions ?? []));
  return [...assumptions].map((assumption) => ` Assumed: ${assumption}`).join('');
}

/** The core and the blocks with their values, and an arrow for each winning move of the side to move. */
export function renderEnding(position: Position, { explanation: { core, blocks, sum }, verdicts }: Analysis): string {
  const regions: Region[] = (core ? blocks : []).map(({ squares, value }) => {
    return { squares, label: value ? formatValue(value, LONGEST_LABEL) : 'no value' };
  });
  if (core) regions.push({ squares: core.squares, label: core.name, color: 'red' });
  const verdict = verdicts[position.turn];
  const caption = `${sum ? `Sum ${formatValue(sum, LONGEST_LABEL)}. ` : ''}${verdictWords(position, verdict)}.${assumptionWords([verdict])}`;
  return renderBoard(position, { regions, arrows: verdict?.moves, caption, turn: position.turn });
}

/** Each square is signed and tinted with the result when `king` stands there; numbers are corresponding squares. */
export function renderKingMap(position: Position, map: KingMap, king: Color): string {
  const signs = new Map<Square, string>();
  const tints = new Map<Square, (typeof MAP_HUES)[keyof typeof MAP_HUES]>();
  const placements = placementsOf(position, map, king);
  for (const { kings, verdicts } of placements) {
    const judgement = verdicts[position.turn];
    if (!judgement) continue;
    signs.set(kings[king], resultLetter(judgement));
    tints.set(kings[king], MAP_HUES[judgement.result ?? 'unknown']);
  }
  const [white, black] = [correspondenceLabels(map, 'white'), correspondenceLabels(map, 'black')];
  const labels = new Map<Square, string>();
  for (const square of new Set([...signs.keys(), ...white.keys(), ...black.keys()])) {
    const numbers = [white.get(square), black.has(square) && `${black.get(square)}′`].filter(Boolean);
    labels.set(square, [signs.get(square) ?? [], ...numbers].flat().join(' '));
  }
  const key = '+ White wins, = draw, - Black wins, ? not proved. White’s square 1 corresponds to Black’s 1′.';
  const assumed = assumptionWords(placements.map(({ verdicts }) => verdicts[position.turn]));
  const caption = `${colorName(king)}’s king on each square, ${colorName(position.turn)} to move. ${key}${assumed}`;
  return renderBoard(position, { labels, tints, caption, turn: position.turn });
}
