// The files that several views offer.
import { ZugzwangError } from 'zugzwang';
import { type Certificate, makeCertificateLines } from 'zugzwang/certificates';
import { type Move, makePgn, parseFen, parseSetup } from 'zugzwang/chess';
import { renderBoard } from 'zugzwang/render';
import { THINK_LONGER } from '../shell/words.js';

export function diagram({ fen, flip, caption }: { fen: string; flip?: boolean; caption?: string }): string {
  const setup = parseSetup(fen);
  return renderBoard(setup, { flip, caption, turn: setup.turn });
}

export function pgn({ fen, line, title }: { fen: string; line: readonly (Move | null)[]; title?: string }): string {
  const tags = new Map(title ? [['Event', title]] : []);
  return makePgn({ start: parseFen(fen), tags, moves: line.map((move) => ({ move })) });
}

export async function verify(certificate: Certificate): Promise<boolean> {
  return (await import('./verify.js')).isValid(certificate);
}

/** The file that `zugzwang verify` reads. */
export function certificateFile(certificate: Certificate | undefined): Blob {
  if (!certificate) {
    throw new ZugzwangError('no-certificate', `The proof did not fit in the time or the memory. ${THINK_LONGER}`);
  }
  return new Blob(Array.from(makeCertificateLines([certificate]), (line) => `${line}\n`));
}
