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

/** Every file of kinds/, spelt out so that bundlers find it. Each loads when a claim needs it. */
const KINDS: Readonly<Record<string, () => Promise<{ check: Checker }>>> = {
  'chess-distance': () => import('./kinds/chess-distance.js'),
  'chess-game-count': () => import('./kinds/chess-game-count.js'),
  'chess-path': () => import('./kinds/chess-path.js'),
  'chess-strategy': () => import('./kinds/chess-strategy.js'),
  'chip-walk': () => import('./kinds/chip-walk.js'),
  'g3-board': () => import('./kinds/g3-board.js'),
  'game-strategy': () => import('./kinds/game-strategy.js'),
  'geography-strategy': () => import('./kinds/geography-strategy.js'),
  'king-hunt': () => import('./kinds/king-hunt.js'),
  'qbf-strategy': () => import('./kinds/qbf-strategy.js'),
  stipulation: () => import('./kinds/stipulation.js'),
};

async function checkerOf(kind: string): Promise<Checker> {
  if (!Object.hasOwn(KINDS, kind)) throw new Refusal(`There is no checker for claims of kind ${quote(kind)}.`);
  return (await KINDS[kind]()).check;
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
