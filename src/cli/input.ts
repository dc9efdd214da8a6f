// Reads what a command is asked about: an argument, standard input, or the lines of a file.
import { createReadStream } from 'node:fs';
import { ZugzwangError } from '../base/errors.js';
import { checkTextLength, LONGEST_INPUT } from '../base/limits.js';

/** Windows PowerShell's `>` writes UTF-16, after a byte-order mark. */
const ENCODINGS: Readonly<Record<string, string>> = { fffe: 'utf-16le', feff: 'utf-16be', efbb: 'utf-8' };
const LINE_END = /\r\n?|\n/;

function nameOf(path: string): string {
  return path === '-' ? 'standard input' : JSON.stringify(path);
}

/** One damaged line is no reason to refuse a whole file, so this asks for a quarter of its start to be unreadable. */
function checkIsText(start: string, path: string): void {
  if (!start.includes('\0') || start.replace(/[\0\uFFFD]/g, '').length > 0.75 * start.length) return;
  throw new ZugzwangError('not-text', `The data in ${nameOf(path)} is binary, where text in UTF-8 is expected.`);
}

async function* readPieces(path: string, encoding?: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  try {
    for await (const bytes of path === '-' ? process.stdin : createReadStream(path)) {
      const first = !decoder;
      // A worker's standard input gives plain byte arrays.
      decoder ??= new TextDecoder(ENCODINGS[Buffer.from(bytes.subarray(0, 2)).toString('hex')] ?? encoding);
      const text = decoder.decode(bytes, { stream: true });
      if (first) checkIsText(text, path);
      if (text !== '') yield text;
    }
  } catch (error) {
    const failure = error as NodeJS.ErrnoException;
    if (failure.code === 'EISDIR') failure.message = `${nameOf(path)} is a folder`;
    throw failure;
  }
  yield decoder?.decode() ?? '';
}

/** A whole file as text; `-` is standard input. */
export async function readText(path: string): Promise<string> {
  let text = '';
  for await (const piece of readPieces(path)) {
    text += piece;
    checkTextLength(text, LONGEST_INPUT, `The text in ${nameOf(path)}`);
  }
  return text;
}

/**
 * A file line by line, as it arrives, and read no faster than the lines are taken; `-` is standard input.
 * `encoding` stands in for UTF-8 where the file has no byte-order mark.
 */
export async function* readLines(path: string, encoding?: string): AsyncGenerator<string> {
  let [open, count, afterReturn] = ['', 0, false];
  for await (const piece of readPieces(path, encoding)) {
    const lines = piece.slice(Number(afterReturn && piece.startsWith('\n'))).split(LINE_END);
    afterReturn = piece.endsWith('\r');
    lines[0] = open + lines[0];
    checkTextLength(lines[0], LONGEST_INPUT, `Line ${count + 1} of ${nameOf(path)}`, count + 1);
    open = lines.pop() as string;
    count += lines.length;
    for (const line of lines) yield line;
  }
  if (open !== '') yield open;
}

export interface Input {
  readonly text: string;
  /** Its line in the file given to `--input`. */
  readonly line?: number;
}

export async function* readInputs(path: string, comment: string): AsyncGenerator<Input> {
  let line = 0;
  for await (const raw of readLines(path)) {
    line++;
    const text = raw.trim();
    if (text === '' || text.startsWith(comment)) continue;
    yield { text, line };
    // A turn of the event loop lets a closed pipe be noticed.
    await new Promise(setImmediate);
  }
}
