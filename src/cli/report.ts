// The printed form of an answer, with what its certificate covers and what it leaves out.
import { MEGABYTE } from '../base/bytes.js';
import type { Uncertified, Written } from './certify.js';
import { EXIT } from './failure.js';

/** The parts of an answer that a proof can cover, in words. */
const PARTS = {
  result: 'the result',
  moves: 'that each listed move keeps it',
  otherMoves: 'that the moves rated worse do not',
  keys: 'the keys',
  games: 'the games',
  search: 'the search',
};

/** What a proof is a proof of. */
export interface Subject {
  readonly part: keyof typeof PARTS;
  /** The side to move, where the answer has a verdict for each. */
  readonly side?: string;
}

/** Whether a proof is of a list of moves. The result is certified without it. */
export function isList({ part }: Subject): boolean {
  return part === 'moves' || part === 'otherMoves';
}

/** An answer that is ready to print. It is plain data, so that it outlives the thread that made it. */
export interface Report {
  /** With `--json` the object, and otherwise the text. */
  readonly body: object | string;
  readonly exit: number;
  /** Of each proof that is to be written. */
  readonly subjects: readonly Subject[];
  /** Fields of the JSON that change if a proof is left out. */
  readonly ifUncertified?: object;
}

type Coverage = Subject & { readonly reason?: Uncertified; readonly bytes?: number; readonly message?: string };

const REASONS: Readonly<Record<Uncertified, (reached: string, message?: string) => string>> = {
  time: (reached) => `the time ran out${reached}. Raise --time, or leave it out.`,
  memory: (reached) => `the memory ran out${reached}. Raise --memory.`,
  interrupted: (reached) => `it was interrupted${reached}.`,
  file: () => 'its file cannot be written.',
  error: (_, message) => `making it failed. ${message}`,
  uncovered: () => 'no kind of certificate covers this answer.',
};

function partsOf(coverage: readonly Coverage[]): string {
  return new Intl.ListFormat('en').format(new Set(coverage.map(({ part }) => PARTS[part])));
}

/** What the certificate holds and lacks for one verdict. */
function sentences(coverage: readonly Coverage[]): string[] {
  const [{ side }] = coverage;
  const subject = side ? `With ${side[0].toUpperCase()}${side.slice(1)} to move, the certificate` : 'The certificate';
  const [covered, missing] = [coverage.filter(({ reason }) => !reason), coverage.filter(({ reason }) => reason)];
  const lines = covered.length > 0 ? [`${subject} covers ${partsOf(covered)}.`] : [];
  const { reason, bytes = 0, message } = missing[0] ?? {};
  if (!reason) return lines;
  const why = REASONS[reason](bytes > MEGABYTE ? ` after ${Math.round(bytes / MEGABYTE)} MB of it` : '', message);
  return [
    ...lines,
    lines.length > 0 ? `It leaves out ${partsOf(missing)}: ${why}` : `${subject} is not written: ${why}`,
  ];
}

function withSentences(text: string, coverage: readonly Coverage[]): string {
  const sides = [...new Set(coverage.map(({ side }) => side))];
  const lines = sides.flatMap((side) => sentences(coverage.filter((each) => each.side === side)));
  if (coverage.some(({ reason }) => !reason))
    lines.push('Exact distances, values and explanations have no certificate.');
  // An empty line that ends the text parts it from the next answer, so it stays at the end.
  const body = text.trimEnd();
  return lines.length > 0 ? `${body}\n\n${lines.join('\n')}${text.slice(body.length)}` : text;
}

function certificateFields(coverage: readonly Coverage[], ifUncertified?: object): object {
  const missing = coverage.filter(({ reason }) => reason);
  const results = missing.filter((each) => !isList(each));
  const name = ({ side, part }: Coverage): string => (side ? `${side}.${part}` : part);
  return {
    ...(coverage.length > 0 && { covered: [...new Set(coverage.filter(({ reason }) => !reason).map(name))] }),
    ...(results.length > 0 && {
      ...ifUncertified,
      uncertified: [...new Set(results.map((each) => each.side ?? each.part))],
    }),
    ...(missing.length > 0 && { uncertifiedReason: (results[0] ?? missing[0]).reason }),
  };
}

/** What to print and the exit status, given what became of each proof. After Ctrl-C no file is written at all. */
export function finishReport(
  report: Report,
  fates: readonly Written[],
  interrupted = false,
): { output: string; exit: number } {
  const written = fates.map((fate): Written => (interrupted && !fate.reason ? { reason: 'interrupted' } : fate));
  const { body, subjects, ifUncertified } = report;
  const unwritable = written.some(({ reason }) => reason === 'file');
  const coverage = subjects.map(
    (subject, index): Coverage => ({ ...subject, ...(unwritable ? { reason: 'file' } : written[index]) }),
  );
  const uncertified = coverage.some((each) => each.reason && !isList(each));
  const exit = Math.max(report.exit, unwritable ? EXIT.badInput : uncertified ? EXIT.unknown : EXIT.answered);
  if (typeof body === 'string') return { output: withSentences(body, coverage), exit };
  return { output: JSON.stringify({ ...body, ...certificateFields(coverage, ifUncertified) }), exit };
}
