import type { Command } from 'commander';
import { verifyCertificate } from '../../certificates/verify.js';
import type { Answer, Context } from '../answer.js';
import { EXIT } from '../failure.js';
import { readLines } from '../input.js';
import type { CommonOptions } from '../options.js';
import { defineJob, runJob } from '../run.js';

export const summary = 'check a certificate with the plain rules alone';

const job = {
  module: import.meta.url,
  argument: { name: 'file', description: 'the certificate; - is standard input' },
};
/** A certificate can be too long for one string, so standard input is streamed here and not read by `runJob`. */
const STANDARD_INPUT = '\0';

export function register(command: Command): void {
  const paths = (): string[] => command.args.map((path) => (path === '-' ? STANDARD_INPUT : path));
  defineJob(command, job).action(() => runJob(job, paths(), command.opts()));
}

export async function answer(path: string, _options: CommonOptions, { colors }: Context): Promise<Answer> {
  const verification = await verifyCertificate(readLines(path === STANDARD_INPUT ? '-' : path));
  const { valid, claim, reason } = verification;
  return {
    json: verification,
    text: () => (valid ? `${colors.green('Valid.')} ${claim}` : `${colors.red('Refused.')} ${reason}`),
    exit: valid ? EXIT.answered : EXIT.checkFailed,
  };
}
