// The answer to `analyze`, for scripts and for people.
import { withTurn } from '../../chess/pass.js';
import { inCheck, legalMoves } from '../../chess/rules.js';
import { makeLine, makeSan } from '../../chess/san.js';
import { squareName } from '../../chess/squares.js';
import {
  type Color,
  colorName,
  type Move,
  opposite,
  type Position,
  type Result,
  type Square,
} from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import type { Analysis, Core, Explanation, Judgement, Verdict } from '../../pawns/index.js';
import { formatValue } from '../../values/format.js';
import type { Colors } from '../answer.js';
import { blockJson, describeWorth } from './blocks.js';
import { makeDiagram, type Tint } from './diagram.js';
import { mapJson } from './king-map.js';
import { describeChoices } from './moves-with-reasons.js';
import { showValue } from './value.js';
import { stopSentence } from './words.js';

const BLOCK_TINTS: readonly Tint[] = ['blue', 'green', 'purple', 'yellow'];
const PLIES_WITH_REASONS = 8;

export function resultWords(result: Result): string {
  return result === 'draw' ? 'a draw' : `${colorName(result)} wins`;
}

function namesOf(position: Position, squares: readonly Square[]): string[] {
  return squares.map((square) => squareName(position, square));
}

function verdictJson(position: Position, verdict: Verdict | null): object | null {
  if (!verdict) return null;
  const { status, result, assumptions, sumMisleads } = verdict;
  const uci = (moves: readonly Move[]): string[] => moves.map((move) => makeUci(position, move));
  const plan = verdict.plan.map(({ move, reason }) => ({ move: makeUci(position, move), reason }));
  return {
    status,
    result,
    moves: uci(verdict.moves),
    assumptions,
    undecidedMoves: uci(verdict.undecidedMoves),
    plan,
    sumMisleads,
  };
}

export function analysisJson(position: Position, { explanation, verdicts, map, stopped }: Analysis): object {
  const { core, blocks, sum } = explanation;
  return {
    whiteToMove: verdictJson(position, verdicts.white),
    blackToMove: verdictJson(position, verdicts.black),
    core: core && {
      squares: namesOf(position, core.squares),
      name: core.name,
      whiteToMove: core.results.white,
      blackToMove: core.results.black,
      alone: core.alone,
    },
    blocks: blocks.map((block) => blockJson(position, block)),
    sum: sum && formatValue(sum),
    map: map && mapJson(position, map),
    stopped,
  };
}

function describeCore(position: Position, { squares, name, results, alone }: Core): string {
  const cost = (side: Color): string => (results[side] === 'draw' ? 'only draws' : 'loses');
  const effect =
    cost('white') === cost('black')
      ? 'whoever has to move there loses'
      : `White to move there ${cost('white')}, Black ${cost('black')}`;
  return `Core: ${namesOf(position, squares).join(' ')}, a ${name}: ${effect}${alone ? '' : ', once the other pawns are blocked'}.`;
}

function describeSum({ core, sum, expected }: Explanation): string {
  if (!core) return 'No mutual zugzwang of the kings was found, so the ending does not split into a sum.';
  if (!sum || !expected) return 'A block has no finite value, so there is no sum.';
  const { white, black } = expected;
  const reading =
    white === black
      ? `${resultWords(white)}, whoever starts`
      : `with White to move ${resultWords(white)}, with Black to move ${resultWords(black)}`;
  return `Sum: ${showValue(sum)}. By the count of spare moves: ${reading.replaceAll('a draw', 'it is a draw')}.`;
}

export function explanationText(position: Position, explanation: Explanation, colors: Colors): string {
  const { core, blocks } = explanation;
  const tints = new Map<Square, Tint>(core?.squares.map((square) => [square, 'red']));
  const lines = core ? [describeCore(position, core)] : [];
  for (const [index, block] of core ? blocks.entries() : []) {
    for (const square of block.squares) tints.set(square, BLOCK_TINTS[index % BLOCK_TINTS.length]);
    lines.push(`Block: ${namesOf(position, block.squares).join(' ')} = ${describeWorth(block)}`);
  }
  return [makeDiagram(position, { colors, tints }), '', ...lines, describeSum(explanation), ''].join('\n');
}

export function resultText(turn: Color, { status, result, assumptions }: Judgement, colors: Colors): string {
  const mover = `${colorName(turn)} to move:`;
  if (result === null) return `${mover} ${colors.yellow('unknown')}.`;
  const verdict = `${mover} ${colors.bold(resultWords(result))} (${(status === 'proved' ? colors.green : colors.yellow)(status)}).`;
  return [verdict, ...assumptions.map((assumption) => `  Assumed: ${assumption}`)].join('\n');
}

function describeWinningMoves(start: Position, { moves, undecidedMoves }: Verdict): string[] {
  const list = (some: readonly Move[]): string => some.map((move) => makeSan(start, move)).join(', ');
  if (undecidedMoves.length > 0)
    return [`Wins with ${list(moves)}. Left undecided (see --thorough): ${list(undecidedMoves)}.`];
  if (moves.length === 0) return [];
  return [moves.length === 1 ? `The only winning move is ${list(moves)}.` : `The winning moves are ${list(moves)}.`];
}

function describeVerdict(start: Position, verdict: Verdict, { expected }: Explanation): string[] {
  if (legalMoves(start).length === 0) return [inCheck(start) ? 'It is checkmate.' : 'It is stalemate.'];
  const { plan, sumMisleads } = verdict;
  const line = makeLine(
    start,
    plan.map(({ move }) => move),
  );
  const warning =
    sumMisleads && expected
      ? [
          `The sum misleads: it says ${expected[start.turn] === 'draw' ? 'a draw' : `that ${resultWords(expected[start.turn])}`}.`,
        ]
      : [];
  const title = sumMisleads ? 'The line that breaks it' : 'Plan';
  const steps = describeChoices(start, plan.slice(0, PLIES_WITH_REASONS)).map((step) => `  ${step}`);
  return [
    ...describeWinningMoves(start, verdict),
    ...warning,
    ...(plan.length > 0 ? [`${title}: ${line}`, ...steps] : []),
  ];
}

/** What follows the explanation and the results, which are printed as soon as they are known. */
export function detailsText(position: Position, { explanation, verdicts, stopped }: Analysis, colors: Colors): string {
  const parts = [position.turn, opposite(position.turn)].flatMap((turn) => {
    const [start, verdict] = [withTurn(position, turn), verdicts[turn]];
    if (!start || !verdict) return `\n${colorName(turn)} cannot be to move: ${colorName(opposite(turn))} is in check.`;
    const lines = describeVerdict(start, verdict, explanation).map((line) => `  ${line}`);
    return lines.length > 0 ? [`\n${colors.bold(`${colorName(turn)} to move`)}`, ...lines] : [];
  });
  const unfinished = Object.values(verdicts).some((verdict) => verdict && verdict.status !== 'proved');
  const why = stopped
    ? `Not all is proved: ${stopSentence(stopped)}`
    : 'Not all is proved: the search has tried all that it can, which happens where both sides queen.';
  return [...parts, ...(unfinished ? [`\n${why}`] : [])].join('\n');
}
