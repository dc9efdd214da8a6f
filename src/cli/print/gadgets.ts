// Gadgets and the outcome of their checks, for people and as JSON.
import { counted } from '../../base/counted.js';
import { makeFen } from '../../chess/fen.js';
import { type Board, PIECE_LETTERS } from '../../chess/types.js';
import type { GadgetCheck } from '../../constructions/gadgets/check.js';
import {
  frameOf,
  type Gadget,
  type Man,
  openingPosition,
  shiftMen,
  squareIn,
} from '../../constructions/gadgets/gadget.js';
import type { Colors } from '../answer.js';
import { makeDiagram } from './diagram.js';

interface Entry {
  readonly gadget: Gadget;
  readonly check?: GadgetCheck;
}

export interface Listing {
  readonly name: string;
  readonly summary: string;
  readonly entries: readonly Entry[];
  readonly pairs?: { readonly checked: number; readonly failed: readonly Entry[] };
}

/** A contract that fails, or holds where the design was kept for failing. */
export function isSurprise({ gadget, check }: Entry): boolean {
  return check?.holds === Boolean(gadget.refuted);
}

function boardOf(men: readonly Man[]): Board {
  const frame = frameOf(men.length > 0 ? men : [[0, 0, '.']], 1);
  const board = new Uint8Array(frame.width * frame.height);
  for (const man of men) board[squareIn(frame, man)] = PIECE_LETTERS.indexOf(man[2]);
  return { width: frame.width, height: frame.height, board };
}

/** The gadgets side by side, each in a labelled region. */
export async function drawGadgets(gadgets: readonly Gadget[]): Promise<string> {
  const frames = gadgets.map(({ men, frame }) => (men.length > 0 ? frameOf(men) : frame));
  const room = Math.sqrt(frames.reduce((area, { width, height }) => area + (width + 2) * (height + 2), 0)) * 1.3;
  let [file, top, tallest] = [0, 0, 0];
  const places = frames.map(({ width, height }) => {
    if (file > 0 && file + width > room) [file, top, tallest] = [0, top - tallest - 2, 0];
    tallest = Math.max(tallest, height);
    file += width + 2;
    return { file: file - width - 2, rank: top - height, width, height };
  });
  const men = gadgets.flatMap((gadget, at) =>
    shiftMen(gadget.men, [places[at].file - frames[at].left, places[at].rank - frames[at].bottom]),
  );
  const { left, bottom } = frameOf(men, 1);
  const regions = places.map((place, at) => ({
    ...place,
    file: place.file - left,
    rank: place.rank - bottom,
    label: gadgets[at].name,
  }));
  const { renderBoard } = await import('../../render/board.js');
  return renderBoard(
    boardOf(men),
    gadgets.length === 1 ? { caption: `${gadgets[0].name}: ${gadgets[0].summary}` } : { regions },
  );
}

function entryJson({ gadget, check }: Entry): object {
  const { name, summary, contract, refuted = false } = gadget;
  const fen = makeFen(openingPosition(gadget, contract[0]));
  return { name, summary, fen, contract: contract.map(({ says }) => says), refuted, ...check };
}

export function gadgetsJson(listings: readonly Listing[]): object {
  return {
    sets: listings.map(({ name, summary, pairs }) => ({
      name,
      summary,
      ...(pairs && { neighbours: { checked: pairs.checked, failed: pairs.failed.map(entryJson) } }),
    })),
    gadgets: listings.flatMap(({ name, entries }) => entries.map((entry) => ({ set: name, ...entryJson(entry) }))),
  };
}

function verdictOf(entry: Entry, colors: Colors): string {
  const { gadget, check } = entry;
  if (!check) return gadget.refuted ? `${gadget.summary} (It fails.)` : gadget.summary;
  if (check.status === 'unknown') return 'unknown: the budget ran out';
  const paint = isSurprise(entry) ? colors.red : colors.green;
  if (!check.breach) return `${paint('holds')} over ${counted(check.positions, 'position')}`;
  const { clause, line, ending } = check.breach;
  return `${paint(gadget.refuted ? 'fails, as recorded' : 'fails')}: "${clause}" ${line.length > 0 ? `After ${line.join(' ')}` : 'At once'}, ${ending}.`;
}

function listingLines({ name, summary, entries, pairs }: Listing, colors: Colors): string[] {
  const shown = [...entries, ...(pairs?.failed ?? [])];
  const width = Math.max(...entries.map(({ gadget }) => gadget.name.length));
  const lines = [`${colors.bold(name)}: ${summary}`];
  for (const entry of shown) lines.push(`  ${entry.gadget.name.padEnd(width)}  ${verdictOf(entry, colors)}`);
  if (pairs) {
    const held = pairs.checked - pairs.failed.length;
    lines.push(`  Neighbours: ${held} of ${counted(pairs.checked, 'pair')} ${held === 1 ? 'holds' : 'hold'}.`);
  }
  if (entries.length > 1) return lines;
  const [{ gadget }] = entries;
  return [
    makeDiagram(boardOf(gadget.men), { colors }),
    '',
    ...lines,
    'Contract:',
    ...gadget.contract.map(({ says }) => `  ${says}`),
  ];
}

export function gadgetsText(listings: readonly Listing[], colors: Colors): string {
  return listings.map((listing) => listingLines(listing, colors).join('\n')).join('\n\n');
}
