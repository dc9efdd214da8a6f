// Reads one line of the Universal Chess Interface (April 2006). As the protocol asks, unknown words are passed over.
import { quote, ZugzwangError } from '../base/errors.js';
import { INITIAL_FEN, parseSetup, positionKey } from '../chess/fen.js';
import { isLegal, playInPlace } from '../chess/rules.js';
import { fromSetup } from '../chess/setup.js';
import { colorName, type Position } from '../chess/types.js';
import { parseUci } from '../chess/uci.js';
import { MAX_ENDING_SQUARES } from '../pawns/ending.js';

const LIMITS = ['wtime', 'btime', 'winc', 'binc', 'movestogo', 'depth', 'nodes', 'mate', 'movetime'] as const;
const BARE = ['uci', 'isready', 'ucinewgame', 'stop', 'ponderhit', 'quit', 'debug', 'register'] as const;
export const LONGEST_LINE = 1_000_000;

/** Times are in milliseconds. */
export type Go = Partial<Record<(typeof LIMITS)[number], number>> & {
  infinite?: boolean;
  ponder?: boolean;
  searchmoves: string[];
};

export type Command =
  | { readonly name: (typeof BARE)[number] }
  | { readonly name: 'setoption'; readonly option: string; readonly value: string }
  | { readonly name: 'position'; readonly words: readonly string[] }
  | { readonly name: 'go'; readonly go: Go };

export interface Game {
  readonly position: Position;
  /** The keys of the earlier positions that could still come again. */
  readonly history: readonly string[];
}

function isAmong<Word extends string>(words: readonly Word[], word: string): word is Word {
  return (words as readonly string[]).includes(word);
}

function parseGo(words: readonly string[]): Go {
  const go: Go = { searchmoves: [] };
  let listing = false;
  for (const [index, word] of words.entries()) {
    if (word === 'infinite' || word === 'ponder') go[word] = true;
    else if (word === 'searchmoves') listing = true;
    // A clock that has run over is sent as a negative time.
    else if (isAmong(LIMITS, word) && /^[-+]?\d+(\.\d*)?$/.test(words[index + 1] ?? ''))
      go[word] = Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, Math.floor(Number(words[index + 1]))));
    else if (listing && /^[a-z]+\d+[a-z]/i.test(word)) go.searchmoves.push(word.toLowerCase());
  }
  return go;
}

function splitAt(words: readonly string[], keyword: string): [before: string[], after: string[]] {
  const index = words.includes(keyword) ? words.indexOf(keyword) : words.length;
  return [words.slice(0, index), words.slice(index + 1)];
}

/** The command on a line, or undefined if there is none. */
export function parseCommand(line: string): Command | undefined {
  if (line.length > LONGEST_LINE)
    throw new ZugzwangError('uci-too-long', `A line is past the limit of ${LONGEST_LINE} characters.`);
  const words = line.trim().split(/\s+/);
  for (const [index, name] of words.entries()) {
    if (isAmong(BARE, name)) return { name };
    if (name === 'position') return { name, words: words.slice(index + 1) };
    if (name === 'go') return { name, go: parseGo(words.slice(index + 1)) };
    if (name !== 'setoption') continue;
    const [option, value] = splitAt(splitAt(words, 'name')[1], 'value');
    return { name, option: option.join(' '), value: value.join(' ') };
  }
  return undefined;
}

/** The game that the words after `position` describe. */
export function parseGame(words: readonly string[]): Game {
  const [start, moves] = splitAt(words, 'moves');
  if (!start.includes('fen') && !start.includes('startpos'))
    throw new ZugzwangError('uci-position', 'After "position" comes "startpos", or "fen" and a FEN.');
  const setup = parseSetup(start.includes('fen') ? splitAt(start, 'fen')[1].join(' ') : INITIAL_FEN);
  if (setup.board.length > MAX_ENDING_SQUARES) {
    const message = `The board is ${setup.width}x${setup.height}, past the limit of ${MAX_ENDING_SQUARES} squares.`;
    throw new ZugzwangError('board-too-large', message);
  }
  const position = fromSetup(setup);
  const history = new Set<string>();
  for (const [index, word] of moves.entries()) {
    const move = parseUci(position, word.toLowerCase());
    if (!move || !isLegal(position, move)) {
      const message = `Move ${index + 1}, ${quote(word)}, is not a legal move for ${colorName(position.turn)}.`;
      throw new ZugzwangError('illegal-move', message);
    }
    history.add(positionKey(position));
    playInPlace(position, move);
    if (position.halfmoves === 0) history.clear();
  }
  return { position, history: [...history] };
}
