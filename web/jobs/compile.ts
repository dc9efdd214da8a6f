// The chessboard that plays a game, its result, and one game on it to mate.
import { type Budget, Meter } from 'zugzwang';
import type { Certificate } from 'zugzwang/certificates';
import { type Move, makeFen, makePgn } from 'zugzwang/chess';
import { twoClToG3 } from 'zugzwang/constraint-logic';
import { type G3Board, g3ToChess, solveG3Board } from 'zugzwang/exptime';
import { machineToG3 } from 'zugzwang/machines';
import type { Judgement } from 'zugzwang/pawns';
import { renderBoard } from 'zugzwang/render';
import { type CompiledBoard, formulaToChess, geographyToChess, proveKingHunt } from 'zugzwang/storer';
import { type Film, packMoves } from '../panorama/film.js';
import { certificateFile, verify } from './files.js';
import { type AnyGame, readGame } from './games.js';

export interface Compiled {
  readonly film: Film;
  readonly note: string;
  /** Absent while the board is being solved. */
  readonly judgement?: Judgement;
}

interface Proof {
  readonly judgement: Judgement;
  line(): Move[];
  certificate(): Certificate | undefined;
}

const MOST_SQUARES_VERIFIED = 10_000_000;
const UNSOLVED: Proof = {
  judgement: { status: 'unknown', result: null, assumptions: [] },
  line: () => [],
  certificate: () => undefined,
};

function toChess(game: AnyGame, budget: Budget): CompiledBoard | G3Board {
  if (game.game === 'qbf') return formulaToChess(game);
  if (game.game === 'atm') return g3ToChess(machineToG3(game), budget);
  if (game.game === '2cl') return g3ToChess(twoClToG3(game), budget);
  return game.game === 'g3' ? g3ToChess(game, budget) : geographyToChess(game);
}

async function prove(board: CompiledBoard | G3Board, meter: Meter): Promise<Proof> {
  if ('plan' in board) {
    const solution = await solveG3Board(board, meter.share());
    if (solution.status === 'unknown') return UNSOLVED;
    const { status, result, assumptions, line, certify } = solution;
    return { judgement: { status, result, assumptions }, line, certificate: () => certify(meter.share()) };
  }
  const hunt = proveKingHunt(board.position, meter.share());
  if (hunt.status === 'unknown') return UNSOLVED;
  const { status, result, game, certificate } = hunt;
  return { judgement: { status, result, assumptions: [] }, line: game, certificate };
}

export async function compile(
  { text }: { text: string },
  budget: Budget,
  show: (found: Compiled) => void,
): Promise<Compiled> {
  const meter = new Meter(budget);
  const board = toChess(readGame(text), budget);
  const { position, regions, note } = board;
  const film = { start: position, regions, moves: packMoves([]) };
  show({ film, note });
  const { judgement, line, certificate } = await prove(board, meter);
  const solved = { film: { ...film, moves: packMoves(line()) }, note, judgement };
  if (judgement.status !== 'conditional' || position.board.length > MOST_SQUARES_VERIFIED) return solved;
  // What the compiler assumes, the checker proves.
  const evidence = certificate();
  const proved = evidence && (await verify(evidence));
  return proved ? { ...solved, judgement: { ...judgement, status: 'proved', assumptions: [] } } : solved;
}

export async function compiledFile(
  { text, file }: { text: string; file: 'picture' | 'fen' | 'pgn' | 'certificate' },
  budget: Budget,
): Promise<string | Blob> {
  const board = toChess(readGame(text), budget);
  const { position, regions, note } = board;
  if (file === 'picture') return renderBoard(position, { regions, turn: position.turn, caption: note });
  if (file === 'fen') return `${makeFen(position)}\n`;
  const proof = await prove(board, new Meter(budget));
  if (file === 'certificate') return certificateFile(proof.certificate());
  return makePgn({ start: position, moves: proof.line().map((move) => ({ move })) });
}
