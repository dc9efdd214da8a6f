import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeCertificateLines } from './format.js';
import { verifyCertificate } from './verify.js';

const KINDS = readdirSync(new URL('kinds/', import.meta.url)).flatMap((file) => /^([^.]+)\.ts$/.exec(file)?.[1] ?? []);

async function reasonFor(kind) {
  return (await verifyCertificate(makeCertificateLines([{ claim: { kind }, steps: [] }]))).reason;
}

test('every file of kinds/ is listed in verify.ts, and nothing else is a kind', async () => {
  expect(KINDS).toContain('chess-strategy');
  for (const kind of KINDS) expect(await reasonFor(kind), kind).not.toContain('no checker');
  for (const kind of ['constructor', '../verify']) expect(await reasonFor(kind), kind).toContain('no checker');
});
