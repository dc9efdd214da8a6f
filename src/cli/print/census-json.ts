// A census for scripts: a line a value, and a last line if it is unfinished or has found nothing.
import type { Question } from '../../census/family.js';
import { OBSTACLES } from '../../census/pawns.js';
import type { Census } from '../../census/tally.js';

function valueJson({ family }: Question, value: string): object {
  if (family === 'pawns' && OBSTACLES.includes(value)) return { value: null, obstacle: value };
  if (family !== 'zugzwangs') return { value };
  const [material, whiteToMove, blackToMove] = value.split(/[ /]/);
  return { value: `${whiteToMove}/${blackToMove}`, material, whiteToMove, blackToMove };
}

export function* censusJson(question: Question, census: Census, checkpoint?: string): Generator<string> {
  const { status, stopped, complete, classes, findings } = census;
  for (const { value, count, position, size, counts } of findings) {
    yield JSON.stringify({ ...valueJson(question, value), count, position, size, counts, status });
  }
  if (status === 'unknown')
    yield JSON.stringify({ status, stopped, complete, classes, checkpoint: checkpoint ?? null });
  else if (findings.length === 0) {
    yield JSON.stringify({ value: question.find ?? null, count: 0, position: null, status, complete, classes });
  }
}
