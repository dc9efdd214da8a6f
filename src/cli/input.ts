// Reads what a command is asked about: an argument, standard input, or the lines of a file.
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

function open(path: string): NodeJS.ReadableStream {
  return path === '-' ? process.stdin : createReadStream(path);
}

/** A whole file as text; `-` is standard input. */
export function readText(path: string): Promise<string> {
  return text(open(path));
}

/** A file line by line, as it arrives; `-` is standard input. */
export function readLines(path: string): AsyncIterable<string> {
  return createInterface({ input: open(path), crlfDelay: Number.POSITIVE_INFINITY });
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
    if (text !== '' && !text.startsWith(comment)) yield { text, line };
  }
}
