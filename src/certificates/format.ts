// The certificate file: JSON Lines. A header; then each claim (an object) followed by its steps (not objects);
// and a last line that counts the claims, so that a cut file shows.
import type { Certificate, Claim, Step } from '../base/certificate.js';
import { Refusal } from './checker.js';

const FORMAT = 'zugzwang-certificate';
const VERSION = 1;

export const HEADER_LINE = JSON.stringify({ format: FORMAT, version: VERSION });

export function endLine(claims: number): string {
  return JSON.stringify({ end: claims });
}

export function* bodyLines({ claim, steps }: Certificate): Generator<string> {
  yield JSON.stringify(claim);
  for (const step of steps) yield JSON.stringify(step);
}

export function* makeCertificateLines(certificates: readonly Certificate[]): Generator<string> {
  yield HEADER_LINE;
  for (const certificate of certificates) yield* bodyLines(certificate);
  yield endLine(certificates.length);
}

function parseLine(line: string, number: number): Step | Record<string, unknown> {
  try {
    return JSON.parse(line) ?? [];
  } catch {
    throw new Refusal(`Line ${number} is not JSON: the file is cut, damaged or no certificate.`);
  }
}

/** Yields each claim with its steps, and throws a `Refusal` unless the file is whole. */
export async function* parseCertificateLines(
  lines: Iterable<string> | AsyncIterable<string>,
): AsyncGenerator<{ claim: Claim; steps: Step[] }> {
  let state: 'before' | 'inside' | 'after' = 'before';
  let open: { claim: Claim; steps: Step[] } | undefined;
  let claims = 0;
  let number = 0;
  for await (const line of lines) {
    number++;
    if (line.trim() === '') continue;
    if (state === 'after') throw new Refusal(`Line ${number} comes after the end of the certificate.`);
    const value = parseLine(line.trim(), number);
    const record = typeof value === 'object' && !Array.isArray(value) ? (value as Record<string, unknown>) : undefined;
    if (state === 'before') {
      if (record?.format !== FORMAT) throw new Refusal(`Line ${number} is not the header of a certificate.`);
      if (record.version !== VERSION) throw new Refusal(`This release reads certificates of version ${VERSION} only.`);
      state = 'inside';
    } else if (!record) {
      if (!open) throw new Refusal(`Line ${number} is a step before any claim.`);
      open.steps.push(value as Step);
    } else {
      if (open) yield open;
      if (typeof record.kind === 'string') {
        open = { claim: record as Claim, steps: [] };
        claims++;
      } else if (record.end === claims) state = 'after';
      else throw new Refusal(`Line ${number} is neither a claim nor the count of the ${claims} before it.`);
    }
  }
  if (state !== 'after') throw new Refusal('The file ends before the last line of the certificate.');
  if (claims === 0) throw new Refusal('The file holds no claim.');
}
