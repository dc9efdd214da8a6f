/** Where in the input a fault lies. Lines and columns count from 1. */
export interface Place {
  readonly line?: number;
  readonly column?: number;
  readonly square?: string;
  /** A JSON path, or the name of a field or a flag. */
  readonly path?: string;
}

/** Bad input: a stable kebab-case `code`, and one sentence that names the cause and the place. */
export class ZugzwangError extends Error {
  override readonly name = 'ZugzwangError';

  constructor(
    readonly code: string,
    message: string,
    readonly place: Place = {},
  ) {
    super(message);
  }
}

const LONGEST_QUOTE = 40;

/** A piece of the user's text, short and free of control characters, to put in a message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}
