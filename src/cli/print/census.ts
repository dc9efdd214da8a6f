// A census for people: a line a value, and then what was counted.

import { counted } from '../../base/counted.js';
import type { Question } from '../../census/family.js';
import type { Census, Finding } from '../../census/tally.js';
import { parseSetup } from '../../chess/fen.js';
import { parseGrid } from '../../games/domineering/grid.js';
import type { Colors } from '../answer.js';
import { makeDiagram } from './diagram.js';
import { showGrid } from './domineering.js';
import { stopSentence } from './words.js';

/** What is counted, and the unit of its size. */
const WORDS: Record<Question['family'], { one: string; many: string; unit: string; units: string }> = {
  domineering: { one: 'region', many: 'regions', unit: 'cell', units: 'cells' },
  squid: { one: 'graph', many: 'graphs', unit: 'vertex', units: 'vertices' },
  pawns: { one: 'block', many: 'blocks', unit: 'file', units: 'files' },
  zugzwangs: { one: 'mutual zugzwang', many: 'mutual zugzwangs', unit: 'man', units: 'men' },
};

const totalOf = ({ classes }: Census): number => Object.values(classes).reduce((sum, count) => sum + count, 0);

function* table({ family }: Question, { findings }: Census, colors: Colors): Generator<string> {
  const { units } = WORDS[family];
  const [counts, positions] = findings.reduce(
    ([most, longest], { count, position }) => [Math.max(most, `${count}`.length), Math.max(longest, position.length)],
    ['count'.length, 'smallest'.length],
  );
  const line = (count: unknown, size: unknown, position: string, value: string): string =>
    [`${count}`.padStart(counts), `${size}`.padStart(units.length), position.padEnd(positions), value].join('  ');
  yield colors.dim(line('count', units, 'smallest', family === 'zugzwangs' ? 'result, White/Black to move' : 'value'));
  for (const { count, size, position, value } of findings) yield line(count, size, position, value);
}

function picture({ family }: Question, { position }: Finding, colors: Colors): string[] {
  if (family === 'squid') return [];
  return [family === 'domineering' ? showGrid(parseGrid(position)) : makeDiagram(parseSetup(position), { colors }), ''];
}

function* hits(question: Question, { findings, status }: Census, colors: Colors): Generator<string> {
  const { one, many, unit, units } = WORDS[question.family];
  for (const finding of findings) {
    const { value, count, size, position } = finding;
    yield* picture(question, finding, colors);
    const which = `${counted(count, one, many)} of ${counted(size, unit, units)}`;
    yield `${colors.bold(`Found ${value}`)} in ${status === 'unknown' ? 'at least ' : ''}${which}: ${position}`;
  }
}

function summary(question: Question, census: Census, colors: Colors): string {
  const { one, many, unit, units } = WORDS[question.family];
  const { findings, complete } = census;
  const upTo = `of up to ${counted(complete, unit, units)}`;
  const where = question.family === 'zugzwangs' ? `on ${question.board} in these endings ${upTo}` : upTo;
  const all = `${counted(totalOf(census), one, many)} ${where}`;
  if (question.find === undefined) {
    if (question.family === 'zugzwangs') return `${all}, up to symmetry.`;
    return `${counted(findings.length, 'value')} among ${all}, up to symmetry. A value stands for its negative too.`;
  }
  if (findings.length === 0) return `${colors.bold(`No ${question.find}`)} among ${all}, up to symmetry.`;
  return `The search covered ${all}, up to symmetry.`;
}

export function* censusText(
  question: Question,
  census: Census,
  colors: Colors,
  checkpoint?: string,
): Generator<string> {
  if (census.findings.length > 0) yield* (question.find === undefined ? table : hits)(question, census, colors);
  if (census.complete > 0) yield summary(question, census, colors);
  if (census.status === 'proved') return;
  yield `${colors.bold(census.complete > 0 ? 'Unknown beyond that:' : 'Unknown:')} ${stopSentence(census.stopped)}`;
  if (checkpoint) yield `The same command goes on from ${checkpoint}.`;
}
