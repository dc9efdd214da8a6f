import { quote, ZugzwangError } from '../base/errors.js';
import { type Checker, Refusal } from './checker.js';
import { parseCertificateLines } from './format.js';

export interface Verification {
  readonly valid: boolean;
  /** What has been checked, a sentence a claim. In a refused file, the claims before the fault. */
  readonly claim: string;
  /** Why the file is refused, or null. */
  readonly reason: string | null;
}

async function checkerOf(kind: string): Promise<Checker> {
  const module =
    /^[a-z0-9-]+$/.test(kind) && (await import(/* @vite-ignore */ `./kinds/${kind}.js`).catch(() => false));
  if (!module) throw new Refusal(`There is no checker for claims of kind ${quote(kind)}.`);
  return module.check;
}

/** Checks every claim in the lines of a certificate file, with the plain rules alone. */
export async function verifyCertificate(lines: Iterable<string> | AsyncIterable<string>): Promise<Verification> {
  const checked: string[] = [];
  try {
    for await (const { claim, steps } of parseCertificateLines(lines)) {
      checked.push((await checkerOf(claim.kind))(claim, steps));
    }
    return { valid: true, claim: checked.join('\n'), reason: null };
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof ZugzwangError)) throw error;
    return { valid: false, claim: checked.join('\n'), reason: error.message };
  }
}
