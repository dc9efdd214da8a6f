// `solve` reads the user's tables, and keeps those that it builds in memory for the next line of `--input`.
import { type Budget, DEFAULT_MEGABYTES } from '../base/budget.js';
import { type Certificate, makeCertificateLines, verifyCertificate } from '../certificates/index.js';
import type { Position } from '../chess/types.js';
import { type Proved, solvePosition, type Unsolved } from '../solve/index.js';
import { DamagedTable } from '../tablebase/format.node.js';
import { TableFolder } from '../tablebase/index.node.js';

/** Of the memory budget. */
const MOST_KEPT = 0.2;

let folder: TableFolder | undefined;

export async function verify(certificate: Certificate): Promise<boolean> {
  return (await verifyCertificate(makeCertificateLines([certificate]))).valid;
}

export async function solveWithUserTables(
  position: Position,
  certificate: boolean,
  budget: Budget,
): Promise<Proved | Unsolved> {
  if (!folder || folder.tablebase.megabytes > MOST_KEPT * (budget.megabytes ?? DEFAULT_MEGABYTES)) {
    folder?.close();
    folder = new TableFolder();
  }
  try {
    return await solvePosition(position, { certificate, verify, tables: folder.tablebase }, budget);
  } catch (error) {
    if (!(error instanceof DamagedTable)) throw error;
    return solvePosition(position, { certificate, verify }, budget);
  }
}
