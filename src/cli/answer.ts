// What a command that answers one input at a time provides, and what it is given.
import { appendFileSync, statSync, truncateSync } from 'node:fs';
import { extname } from 'node:path';
import picocolors from 'picocolors';
import type { Budget, Progress } from '../base/budget.js';
import type { Certificate } from '../base/certificate.js';
import { bodyLines } from '../certificates/format.js';
import { describeFailure, type Failure } from './failure.js';
import { type CommonOptions, solverMegabytes } from './options.js';

export type Colors = ReturnType<typeof picocolors.createColors>;

export interface Answer {
  /** Printed with `--json`. */
  readonly json: object;
  /** Printed otherwise; it is not called with `--json`. */
  readonly text: () => string;
  /** One of `EXIT`; `answered` by default. */
  readonly exit?: number;
}

export interface Context {
  readonly budget: Budget;
  readonly colors: Colors;
  /** Prints for a person at once, while the work goes on. Silent with `--json`. */
  print(text: string): void;
  /** Adds a proof to the file named by `--certificate`, if there is one. */
  certify(certificate: Certificate): void;
  /** Writes the files named by `--svg` and `--png`; `draw` is called only if there is one. */
  picture(draw: () => string | Promise<string>): Promise<void>;
}

export type Answerer<Options = CommonOptions> = (input: string, options: Options, context: Context) => Promise<Answer>;

export interface Request {
  /** The URL of the command's module, which exports `answer`. */
  readonly module: string;
  readonly input: string;
  readonly line?: number;
  readonly options: CommonOptions;
  readonly color: boolean;
}

export type Event =
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'progress'; readonly progress: Progress }
  | { readonly type: 'certified'; readonly whole: boolean }
  | { readonly type: 'answered'; readonly output: string; readonly exit: number }
  | { readonly type: 'failed'; readonly failure: Failure };

const CHUNK_CHARACTERS = 1 << 20;

/** A long proof is worked out as it is written, so Ctrl-C is heard here too, and takes it back. Says if it is whole. */
function appendLines(path: string, lines: Iterable<string>, signal: Budget['signal']): boolean {
  const { size } = statSync(path);
  let chunk = '';
  for (const line of lines) {
    chunk += `${line}\n`;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    if (signal?.aborted) {
      truncateSync(path, size);
      return false;
    }
    appendFileSync(path, chunk);
    chunk = '';
  }
  appendFileSync(path, chunk);
  return true;
}

/** With `--input`, each line's picture gets a file of its own: board.svg becomes board-3.svg. */
function numbered(path: string | undefined, line: number | undefined): string | undefined {
  if (path === undefined || line === undefined) return path;
  const extension = extname(path);
  return `${path.slice(0, path.length - extension.length)}-${line}${extension}`;
}

function makeContext(
  { options, line, color }: Request,
  signal: Budget['signal'],
  emit: (event: Event) => void,
): Context {
  const onProgress = (progress: Progress): void => emit({ type: 'progress', progress });
  const megabytes = solverMegabytes(options.memory);
  return {
    budget: { seconds: options.time, megabytes, threads: options.threads, signal, onProgress },
    colors: picocolors.createColors(color),
    print(text) {
      if (!options.json) emit({ type: 'text', text });
    },
    certify(certificate) {
      if (options.certificate === undefined) return;
      emit({ type: 'certified', whole: appendLines(options.certificate, bodyLines(certificate), signal) });
    },
    async picture(draw) {
      if (options.svg === undefined && options.png === undefined) return;
      const { writePicture } = await import('./picture.js');
      await writePicture(await draw(), { svg: numbered(options.svg, line), png: numbered(options.png, line) });
    },
  };
}

/** Answers one request, on whichever thread calls it. The last event is `answered` or `failed`. */
export async function respond(request: Request, signal: Budget['signal'], emit: (event: Event) => void): Promise<void> {
  try {
    const { answer } = (await import(request.module)) as { answer: Answerer };
    const { json, text, exit = 0 } = await answer(request.input, request.options, makeContext(request, signal, emit));
    emit({ type: 'answered', output: request.options.json ? JSON.stringify(json) : text(), exit });
  } catch (error) {
    emit({ type: 'failed', failure: describeFailure(error) });
  }
}
