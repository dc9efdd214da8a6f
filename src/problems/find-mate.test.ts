import { expect, test } from 'vitest';
import { makeCertificateLines, verifyCertificate } from '../certificates/index.js';
import { parseFen } from '../chess/fen.js';
import { isLegal, isMate, play } from '../chess/rules.js';
import { readCases } from '../testing/cases.js';
import { findMate } from './index.js';

/** Figure 11 of Drummond-Cole's paper after Black's fxe6, which leaves White the last pawn capture. */
const MATE_IN_11 = 'rk1KRBRB/p3P1Pp/p3pnPb/N3p1p1/4P1P1/8/8/8 w';

async function expectMate(position, report) {
  const end = report.line.reduce((here, move) => {
    expect(isLegal(here, move)).toBe(true);
    return play(here, move);
  }, position);
  expect(isMate(end)).toBe(true);
  expect(await verifyCertificate(makeCertificateLines([report.certificate]))).toMatchObject({ valid: true });
}

test('the mate in 11 of the *2 paper is proved, and is the shortest', async () => {
  const position = parseFen(MATE_IN_11);
  const report = await findMate(position, { certificate: true });
  expect(report).toMatchObject({ status: 'proved', mate: true, plies: 21, shortest: true, noMateWithin: 10 });
  expect(report.line).toHaveLength(21);
  expect(report.strategy(position)).toEqual([report.line[0]]);
  await expectMate(position, report);
});

test('the lengths of the sound problems of cases/problems.tsv are found without being told', async () => {
  const rows = readCases('problems.tsv').filter(
    ([, stipulation, , , , tags]) => /^#[2-5]$/.test(stipulation) && tags === 'quiet',
  );
  for (const [fen, stipulation] of rows) {
    const report = await findMate(parseFen(fen), { certificate: true });
    expect([report.plies, report.shortest], fen).toEqual([2 * Number(stipulation[1]) - 1, true]);
    await expectMate(parseFen(fen), report);
  }
});

test('the narrow search proves that mate before the full one has ruled out the shorter ones', async () => {
  const position = parseFen(MATE_IN_11);
  const report = await findMate(position, { shortest: false, certificate: true });
  expect(report).toMatchObject({ mate: true, shortest: false });
  expect(report.noMateWithin).toBeLessThan(10);
  await expectMate(position, report);
});

test('the defender may be to move, or mated already, on any board', async () => {
  const lost = parseFen('k9/10/1K8/10/10/10/10/10/10/7R2 b');
  const report = await findMate(lost, { attacker: 'white', certificate: true });
  expect(report).toMatchObject({ plies: 2, shortest: true });
  await expectMate(lost, report);
  const mated = await findMate(parseFen('k6R/8/1K6/8/8/8/8/8 b'), { attacker: 'white' });
  expect(mated).toMatchObject({ mate: true, plies: 0, line: [] });
});

test('no mate within the limit is a proof, and a spent budget is not', async () => {
  const position = parseFen('8/8/8/4k3/8/8/8/KBN5 w');
  expect(await findMate(position, { maxMoves: 4 })).toMatchObject({ status: 'proved', mate: false, noMateWithin: 4 });
  const signal = { aborted: true };
  expect(await findMate(position, {}, { signal })).toMatchObject({ status: 'unknown', stopped: 'interrupted' });
});
