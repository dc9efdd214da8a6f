// Cuts the lines of a PGN file into games, and each game into tokens. It knows no chess, and holds one game at a time.
import { quote } from '../base/errors.js';

export interface Token {
  /** A `fault` carries a description of text that could not be scanned. */
  readonly kind: 'move' | 'comment' | 'nag' | 'open' | 'close' | 'result' | 'fault';
  readonly text: string;
  readonly line: number;
}

export interface ScannedGame {
  readonly line: number;
  readonly tags: Map<string, string>;
  readonly tokens: Token[];
  /** The game as it was written, line by line. */
  readonly source: string[];
  /** It went past the scanner's limit, and has lost its tokens and its source. */
  tooLong?: boolean;
}

const TAG = /\[\s*([\w+#=:-]+)\s*"([^"\\]*(?:\\.[^"\\]*)*)"\s*\]/y;
/** Some programs do not escape the quotes or backslashes in a name. */
const CARELESS_TAG = /\[\s*([\w+#=:-]+)\s*"(.*)"\s*\]/y;
/** `0000` is a null move. */
const MOVE_NUMBER = /(?!0000(?:\s|$))\d+(?:[.…]+|(?=\s|$))|[.…]+|e\.p\./y;
const WORD = /[!?]+|\$\d*|[^\s{}();$!?]+|\}/y;
const SPACE = /[\s\u200b\cZ]*/y;
const RESULTS = new Map([
  ...['1-0', '0-1', '1/2-1/2', '*'].map((result) => [result, result] as const),
  ...['½-½', '1/2'].map((result) => [result, '1/2-1/2'] as const),
]);
const GLYPHS = new Map(
  Object.entries({
    ...{ '!': 1, '?': 2, '!!': 3, '??': 4, '!?': 5, '?!': 6, '□': 7, '=': 10, '∞': 13, N: 146 },
    ...{ '+=': 14, '+/=': 14, '⩲': 14, '=+': 15, '=/+': 15, '⩱': 15 },
    ...{ '+/-': 16, '±': 16, '-/+': 17, '∓': 17, '+-': 18, '-+': 19 },
  }),
);

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

export class PgnScanner {
  private line = 0;
  private game: ScannedGame | undefined;
  private finished: ScannedGame[] = [];
  private comment: { readonly line: number; readonly parts: string[] } | undefined;
  private depth = 0;
  private pastResult = false;
  private pastTags = false;
  /** The line being scanned. The current game's part of it starts at `from`, and the next token at `index`. */
  private text = '';
  private from = 0;
  private index = 0;
  /** Of the current game, on earlier lines. */
  private characters = 0;

  constructor(private readonly mostCharacters = Number.POSITIVE_INFINITY) {}

  /** Takes the next line, and returns the games that it completes. */
  push(text: string): ScannedGame[] {
    this.line++;
    [this.text, this.from, this.index] = [text, 0, 0];
    // A comment that was never closed must not swallow the games after it.
    if (this.comment && text.startsWith('[Event "')) this.finishGame();
    if (this.comment || !text.startsWith('%')) {
      while (this.index < text.length) {
        this.index = this.comment ? this.scanComment(text, this.index) : this.scanToken(text, this.index);
        this.keepWithinLimit();
      }
    }
    if (this.pastResult && !this.comment) this.finishGame();
    else if (this.game) this.keepSource(this.game);
    return this.finished.splice(0);
  }

  /** The last game, if the file ended inside one. */
  end(): ScannedGame[] {
    this.finishGame();
    return this.finished.splice(0);
  }

  private current(): ScannedGame {
    this.game ??= { line: this.line, tags: new Map(), tokens: [], source: [] };
    return this.game;
  }

  private keepSource({ source }: ScannedGame): void {
    source.push(this.text.slice(this.from, this.index));
    this.characters += this.index - this.from + 1;
    this.from = this.index;
    this.keepWithinLimit();
  }

  /** A game that is too long is still scanned, to find its end, but nothing more of it is held. */
  private keepWithinLimit(): void {
    const { game, comment } = this;
    if (!game || this.characters + this.index - this.from <= this.mostCharacters) return;
    game.tooLong = true;
    game.tokens.length = game.source.length = 0;
    if (comment) comment.parts.length = 0;
  }

  private add(kind: Token['kind'], text: string, line = this.line): void {
    if (this.pastResult && kind !== 'comment') this.finishGame();
    this.current().tokens.push({ kind, text, line });
    this.pastTags ||= kind !== 'fault' && kind !== 'comment';
  }

  private finishGame(): void {
    if (this.comment)
      this.current().tokens.push({ kind: 'fault', text: 'a comment is not closed', line: this.comment.line });
    const { game } = this;
    if (game && (game.tooLong || game.tags.size > 0 || game.tokens.some(({ kind }) => kind !== 'comment'))) {
      this.keepSource(game);
      this.finished.push(game);
    }
    this.game = this.comment = undefined;
    this.depth = this.characters = 0;
    this.pastResult = this.pastTags = false;
  }

  private scanComment(text: string, index: number): number {
    const { line, parts } = this.comment as NonNullable<typeof this.comment>;
    const end = text.indexOf('}', index);
    parts.push(text.slice(index, end < 0 ? undefined : end).trim());
    if (end < 0) return text.length;
    this.comment = undefined;
    this.add('comment', parts.join(' ').trim(), line);
    return end + 1;
  }

  private scanTag(text: string, index: number): number {
    const tag = matchAt(TAG, text, index) ?? matchAt(CARELESS_TAG, text, index);
    const repeated = tag?.[1] === 'Event' && this.game?.tags.has('Event');
    if ((tag && this.pastTags) || repeated) this.finishGame();
    if (!tag) {
      this.add('fault', `${quote(text.slice(index))} is not a tag such as [White "Name"]`);
      return text.length;
    }
    const { tags, tooLong } = this.current();
    if (!tooLong) tags.set(tag[1], tag[2].replace(/\\(["\\])/g, '$1'));
    return index + tag[0].length;
  }

  private scanWord(word: string): void {
    const result = RESULTS.get(word.replace(/[–—−]/, '-'));
    const nag = /^\$\d{1,3}$/.test(word) ? word.slice(1) : GLYPHS.get(word);
    if (nag !== undefined) this.add('nag', String(nag));
    else if (result === undefined) this.add('move', word);
    else if (this.depth <= 0) {
      this.add('result', result);
      this.pastResult = true;
    }
  }

  /** Scans one token, and returns the index after it. */
  private scanToken(text: string, from: number): number {
    const index = from + (matchAt(SPACE, text, from)?.[0].length ?? 0);
    const first = text[index];
    if (first === undefined) return index;
    if (first === '[') return this.scanTag(text, index);
    if (first === ';') {
      this.add('comment', text.slice(index + 1).trim());
      return text.length;
    }
    if (first === '{') {
      this.current();
      this.comment = { line: this.line, parts: [] };
    } else if (first === '(' || first === ')') {
      this.add(first === '(' ? 'open' : 'close', first);
      this.depth += first === '(' ? 1 : -1;
    } else {
      const number = matchAt(MOVE_NUMBER, text, index);
      const [word] = number ?? matchAt(WORD, text, index) ?? [first];
      if (!number) this.scanWord(word);
      return index + word.length;
    }
    return index + 1;
  }
}
