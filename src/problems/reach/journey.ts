// What is known of every game between two positions before any search: the counts at both ends, and the cells
// that can change.
import { ZugzwangError } from '../../base/errors.js';
import { EMPTY, PAWN, type Position } from '../../chess/types.js';
import { Census } from './census.js';
import { type Cell, EDGE, Mailbox, SIDES } from './mailbox.js';

/** The largest board that is searched. */
export const MOST_SQUARES = 2 ** 22;

export interface End {
  readonly position: Position;
  readonly mailbox: Mailbox;
  /** By side. */
  readonly census: readonly Census[];
}

export interface Journey {
  readonly start: End;
  readonly target: End;
  /** No game between the two holds a capture, a pawn move or a castle. */
  readonly quiet: boolean;
  /** The cells that may change, file by file. */
  readonly live: readonly Cell[];
}

function endOf(position: Position): End {
  const mailbox = new Mailbox(position);
  return { position, mailbox, census: SIDES.map((side) => new Census(mailbox, side)) };
}

/** Marks the cells that quiet moves may change: a man can enter a cell only if it is empty or its man can leave. */
function markQuietCells({ cells, steps }: Mailbox): Uint8Array {
  const live = new Uint8Array(cells.length);
  /** For each cell, a bit for each role that may come to stand there. */
  const roles = cells.map((piece) => (piece === EMPTY || piece === EDGE ? 0 : 1 << (piece & 7)));
  const open = (cell: Cell): boolean => cells[cell] === EMPTY || live[cell] === 1;
  const waiting: Cell[] = [];
  const spread = (role: number, from: Cell, to: Cell): void => {
    if (((roles[from] >> role) & 1) === 0 || !open(to)) return;
    if (!open(from)) waiting.push(from);
    if (((roles[to] >> role) & 1) === 0) waiting.push(to);
    roles[to] |= 1 << role;
    live[from] = live[to] = 1;
  };
  for (const [cell, piece] of cells.entries()) if (piece === EMPTY) waiting.push(cell);
  for (let cell = waiting.pop(); cell !== undefined; cell = waiting.pop()) {
    for (let role = PAWN + 1; role < steps.length; role++) {
      for (const step of steps[role]) {
        spread(role, cell + step, cell);
        spread(role, cell, cell + step);
      }
    }
  }
  return live;
}

function checkBoards(from: Position, to: Position): void {
  const [first, second] = [from, to].map(({ width, height }) => `${width}x${height}`);
  if (first !== second) {
    const message = `The boards differ in size: the start is ${first} and the target is ${second}.`;
    throw new ZugzwangError('board-sizes-differ', message);
  }
  if (from.board.length > MOST_SQUARES) {
    const message = `The board is ${first}, past the limit of ${MOST_SQUARES} squares for a search between positions.`;
    throw new ZugzwangError('board-too-large', message);
  }
}

export function planJourney(from: Position, to: Position): Journey {
  checkBoards(from, to);
  const [start, target] = [endOf(from), endOf(to)];
  const unchanged = (census: Census, side: number): boolean =>
    census.men === target.census[side].men && census.hasSamePawnRanks(target.census[side]);
  const quiet = from.castling === 0 && start.census.every(unchanged);
  const { cells, stride } = start.mailbox;
  const marks = quiet ? [start, target].map(({ mailbox }) => markQuietCells(mailbox)) : undefined;
  const live: Cell[] = [];
  for (let column = 0; column < stride; column++) {
    for (let cell = column; cell < cells.length; cell += stride) {
      const mayChange = marks ? marks[0][cell] === 1 || marks[1][cell] === 1 : cells[cell] !== EDGE;
      if (mayChange || cells[cell] !== target.mailbox.cells[cell]) live.push(cell);
    }
  }
  return { start, target, quiet, live };
}
