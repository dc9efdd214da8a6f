// The loop behind every command that answers inputs: flags, `--input`, `--json`, errors and the exit status.
import type { Command } from 'commander';
import { MEGABYTE } from '../base/bytes.js';
import { ZugzwangError } from '../base/errors.js';
import { type Event, respond } from './answer.js';
import { describeFailure, EXIT } from './failure.js';
import { type Input, readInput, readInputs, requireMemory } from './input.js';
import { addBudgetOptions, addEncodingOption, type CommonOptions, optionsOf } from './options.js';
import { Outputs } from './outputs.js';
import { PNG_COST } from './picture.js';
import { addQueueOption, flagsOf, queueableName } from './queueable.js';
import { SolverThread } from './solver-thread.js';
import { printFailure, Transcript } from './transcript.js';

/** A command that answers one input at a time. */
export interface Job {
  /** `import.meta.url` of the module that exports `answer`. */
  readonly module: string;
  /** The first argument, if the command has one. `answer` gets its text; for `-`, the text of standard input. */
  readonly argument?: Argument;
  /** Run on a worker thread, where budgets, Ctrl-C and progress work. For anything that may take over a second. */
  readonly solver?: boolean | ((input: string, options: CommonOptions) => boolean);
  /** Defaults for `--time` and `--memory`, where 60 s and 1 GB do not suit. */
  readonly defaults?: { readonly time?: number; readonly memory?: number };
  readonly certificate?: boolean;
  readonly picture?: boolean;
  /** What starts a comment line under `--input`; `#` by default. */
  readonly comment?: string;
  /** A flag that names a file of inputs in a format of its own, and the reader of that file. It stands for `--input`. */
  readonly list?: { readonly flag: string; read(path: string, options: CommonOptions): AsyncIterable<Input> };
}

/** A command's first argument. */
export interface Argument {
  readonly name: string;
  readonly description: string;
  /** The argument names a file, and `answer` gets the file's text. Under `--input`, each line is such a text. */
  readonly file?: boolean;
  /** The argument names a file that `answer` reads by itself. */
  readonly path?: boolean;
  /** The argument may be left out; `answer` then gets the empty string. */
  readonly optional?: boolean;
}

/** The argument of a command that takes a position. */
export const FEN_ARGUMENT: Argument = { name: 'fen', description: 'the position; - reads it from standard input' };

const LONG_FEN = 100_000;

/** The `solver` of a command that is quick on any board but a very large one. */
export const isLongFen = (input: string): boolean => input.length > LONG_FEN;

/** Whether standard output may have colour. */
export function useColor(): boolean {
  return Boolean(process.stdout.isTTY) && !process.env.NO_COLOR;
}

async function* inputsOf(job: Job, words: string[], options: CommonOptions): AsyncGenerator<Input> {
  const { argument, comment = '#' } = job;
  // An unquoted FEN arrives as several words.
  const given = words.join(' ');
  if (options.input !== undefined) {
    const list = job.list && job.list.flag in options ? job.list : undefined;
    const flag = list?.flag ?? 'input';
    if (words.length > 0) throw new ZugzwangError('usage', `Give either <${argument?.name}> or --${flag}, not both.`);
    yield* list ? list.read(options.input, options) : readInputs(options.input, comment, options);
  } else if (words.length > 0)
    yield { text: given === '-' || argument?.file ? await readInput(given, options) : given };
  else if (!argument || argument.optional) yield { text: '' };
  else throw new ZugzwangError('usage', `The argument <${argument.name}> is missing: give it, or --input FILE.`);
}

async function answerAll(job: Job, words: string[], options: CommonOptions): Promise<number> {
  const { input, certificate, svg, png, pgn } = options;
  const { solver } = job;
  const file = (job.argument?.file || job.argument?.path) && words.length > 0 ? words.join(' ') : undefined;
  const outputs = new Outputs([input, file], { certificate, svg, png, pgn });
  const transcript = new Transcript(options, outputs);
  const thread = new SolverThread({ keepsNothing: true });
  const color = useColor() && !outputs.onStdout;
  const answerHere = async (inputs: AsyncIterable<Input>): Promise<void> => {
    if (png !== undefined) requireMemory('A PNG', PNG_COST.megabytes * MEGABYTE, options);
    await transcript.open();
    for await (const { text, line, refusal } of inputs) {
      const request = { module: job.module, input: text, line, options, color, draft: outputs.draft('certificate') };
      const emit = (event: Event): void => transcript.take(event, line);
      if (refusal) emit({ type: 'failed', failure: describeFailure(refusal) });
      else if (typeof solver === 'function' ? solver(text, options) : solver) await thread.respond(request, emit);
      else await respond(request, undefined, emit);
      if (thread.interrupted) break;
      await transcript.endInput();
    }
  };
  try {
    const inputs = inputsOf(job, words, options);
    const command = options.queue && queueableName(job.module);
    if (command) {
      const { answerByQueue } = await import('../queue/batch.js');
      const common = { command, flags: flagsOf(options), color };
      await answerByQueue(common, inputs, transcript.take, () => process.exit(EXIT.unknown));
    } else await answerHere(inputs);
  } catch (error) {
    transcript.take({ type: 'failed', failure: describeFailure(error) });
  }
  await thread.close();
  return transcript.close(thread.interrupted);
}

/** Answers every input of a job, and sets the exit status. */
export async function runJob(job: Job, words: string[], options: CommonOptions): Promise<void> {
  process.exitCode = await answerAll(job, words, options).catch((error) => {
    const failure = describeFailure(error);
    printFailure(failure, undefined, options.json);
    return failure.exit;
  });
}

/** Gives a command its argument, the shared flags and its action. Add its own flags before calling this. */
export function defineJob(command: Command, job: Job): Command {
  if (job.argument) {
    command.argument(`[${job.argument.name}...]`, job.argument.description).usage(`[options] <${job.argument.name}>`);
    command.option('--input <file>', 'answer each line of a file; - is standard input');
    addEncodingOption(command);
  }
  command.option('--json', 'print one JSON object an input');
  addBudgetOptions(command, job.defaults);
  if (job.certificate) command.option('--certificate <file>', 'write the proof, for `zugzwang verify`');
  if (job.picture) command.option('--svg <file>', 'write a picture').option('--png <file>', 'write a picture');
  if (queueableName(job.module)) addQueueOption(command, 'have `zugzwang worker` answer the lines');
  return command.action(() => {
    const options = optionsOf(command);
    const input = job.list && command.getOptionValue(job.list.flag);
    return runJob(job, command.args, input === undefined ? options : { ...options, input });
  });
}
