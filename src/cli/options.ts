// The flags that commands share, and readers for their values.
import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_MEGABYTES } from '../base/budget.js';

/** The values of the shared flags. */
export interface CommonOptions {
  readonly json?: boolean;
  readonly input?: string;
  readonly time?: number;
  readonly memory?: number;
  readonly threads?: number;
  readonly certificate?: string;
  /** The seconds for the certificate once the answer is found. Unset if it shares `time`. */
  readonly proofTime?: number;
  readonly svg?: string;
  readonly png?: string;
  readonly pgn?: string;
  readonly encoding?: string;
  /** Set if the work goes through the queue; queue/address.ts has its URL. */
  readonly queue?: string | true;
}

const DEFAULT_SECONDS = 60;
/** Unless `--time` is given. A large certificate takes several times as long as its proof. */
const DEFAULT_PROOF_SECONDS = 600;
/** The limit of `--threads`. */
export const MOST_THREADS = 256;
/** Node itself takes about half of this. */
const LEAST_MEGABYTES = 128;

/** A reader for a flag's value that refuses anything outside a range. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^\s*\d+\s*$/.test(text) && value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

function seconds(text: string): number {
  if (text.trim() !== '' && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds.');
}

function encoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('It must be the name of an encoding, such as windows-1251.');
  }
}

/** For a command that reads a text file. */
export function addEncodingOption(command: Command): Command {
  return command.option('--encoding <name>', 'of a file that is neither Unicode nor Windows-1252', encoding);
}

/** Adds `--time`, `--memory` and `--threads`. */
export function addBudgetOptions(command: Command, defaults: { time?: number; memory?: number } = {}): Command {
  return command
    .option('--time <seconds>', 'time for each input', seconds, defaults.time ?? DEFAULT_SECONDS)
    .option('--memory <MB>', 'memory to stay within', wholeNumber(1), defaults.memory ?? DEFAULT_MEGABYTES)
    .option('--threads <n>', 'threads to use at most', wholeNumber(1, MOST_THREADS), availableParallelism());
}

/** The values of a command's flags. */
export function optionsOf(command: Command): CommonOptions {
  const options = command.opts();
  const hasOwnTime = options.certificate !== undefined && command.getOptionValueSource('time') === 'default';
  return hasOwnTime ? { ...options, proofTime: Math.max(DEFAULT_PROOF_SECONDS, options.time) } : options;
}

/** The part of `--memory` that is left for a solver's own tables. */
export function solverMegabytes(memory = DEFAULT_MEGABYTES): number {
  return memory - Math.min(LEAST_MEGABYTES, memory / 2);
}
