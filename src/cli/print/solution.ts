// The answer to `solve` without a stipulation, for scripts and for people.
import { inCheck } from '../../chess/rules.js';
import { makeLine, makeSan } from '../../chess/san.js';
import { COLORS, colorName, type Move, type Position } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import type { MethodName, Proved, Unsolved } from '../../solve/index.js';
import type { Colors } from '../answer.js';
import { makeDiagram } from './diagram.js';
import { stopSentence } from './words.js';

const MOST_PLIES_SHOWN = 80;
const MOST_MOVES_SHOWN = 40;
const METHODS: Readonly<Record<MethodName, string>> = {
  table: 'an endgame table',
  pawns: 'the pawn solver',
  graph: 'retrograde analysis of the positions that can arise',
  'mate-search': 'the mate search',
  'proof-search': 'proof-number search',
  'king-hunt': "following the hunt of Black's king",
  'g3-board': 'solving the game G3 that the board stands for, and checking its strategy on the board',
};

export function solutionJson(position: Position, report: Proved | Unsolved): object {
  if (report.status === 'unknown') {
    const { status, ...learnt } = report;
    return { status, result: null, plies: null, moves: [], ...learnt };
  }
  const { status, result, plies = null, within, allMoves, method } = report;
  const [moves, line] = [report.moves, report.line].map((list) => list.map((move) => makeUci(position, move)));
  return { status, result, plies, within, moves, allMoves, line, method };
}

function verdict(position: Position, { result, plies, within, moves }: Proved): string {
  if (moves.length === 0 && inCheck(position)) return `${colorName(position.turn)} is checkmated.`;
  if (moves.length === 0) return `${colorName(position.turn)} is stalemated: a draw.`;
  const mover = `${colorName(position.turn)} to move`;
  if (result === 'draw') return `${mover}: a draw.`;
  const length = plies ?? within;
  const mate =
    length === undefined ? '' : `, with mate in ${plies === undefined ? 'at most ' : ''}${Math.ceil(length / 2)}`;
  return `${mover}: ${colorName(result)} wins${mate}.`;
}

function describeMoves(position: Position, { result, moves, allMoves }: Proved): string {
  if (moves.length === 0 || (result !== 'draw' && result !== position.turn)) return '';
  const names = moves.slice(0, MOST_MOVES_SHOWN).map((move) => makeSan(position, move));
  const list = names.join(', ') + (moves.length > names.length ? ` and ${moves.length - names.length} more` : '');
  const kind = result === 'draw' ? 'drawing' : 'winning';
  if (allMoves) return `The ${moves.length === 1 ? `only ${kind} move is` : `${kind} moves are`} ${list}.`;
  return `${result === 'draw' ? 'Drawn' : 'Won'} by ${list}; other moves may do too.`;
}

function describeLine(position: Position, line: readonly Move[], best: boolean): string {
  if (line.length === 0) return '';
  const rest = line.length > MOST_PLIES_SHOWN ? ` ... (${line.length} plies; --json has them all)` : '';
  return `${best ? 'Best play' : 'One line'}: ${makeLine(position, line.slice(0, MOST_PLIES_SHOWN))}${rest}`;
}

function describeUnsolved({ stopped, cannotWin, noMateWithin }: Unsolved, colors: Colors): string[] {
  const facts = COLORS.map((side) => {
    if (cannotWin.includes(side)) return `${colorName(side)} cannot win.`;
    return noMateWithin[side] > 0 ? `${colorName(side)} has no mate in ${noMateWithin[side]} or fewer.` : '';
  });
  return [colors.bold(`Unknown: ${stopSentence(stopped)}`), ...facts];
}

export function solutionText(position: Position, report: Proved | Unsolved, colors: Colors): string {
  const lines =
    report.status === 'unknown'
      ? describeUnsolved(report, colors)
      : [
          colors.bold(verdict(position, report)),
          describeMoves(position, report),
          describeLine(position, report.line, report.plies !== undefined),
          report.moves.length > 0 ? `Proved by ${METHODS[report.method]}.` : '',
        ];
  return `${makeDiagram(position, { colors })}\n\n${lines.filter((line) => line !== '').join('\n')}`;
}

/** The picture's caption. */
export function solutionCaption(position: Position, report: Proved | Unsolved): string {
  return report.status === 'proved' ? verdict(position, report) : 'Unknown.';
}
