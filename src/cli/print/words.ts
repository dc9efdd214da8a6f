// Phrases that every command uses: a count with its noun, and why a search has stopped.
import type { StopReason } from '../../base/budget.js';

const CAUSES: Readonly<Record<StopReason, string>> = {
  time: 'the time ran out',
  memory: 'the memory ran out',
  interrupted: 'the search was interrupted',
};

export function count(number: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${number.toLocaleString('en')} ${Number(number) === 1 ? noun : plural}`;
}

export function stopCause(stopped: StopReason = 'time'): string {
  return CAUSES[stopped];
}

/** The cause, with whatever `detail` adds to it, and then the flag that would help. */
export function stopSentence(stopped: StopReason = 'time', detail = ''): string {
  return `${stopCause(stopped)}${detail}.${stopped === 'interrupted' ? '' : ` Raise it with --${stopped}.`}`;
}
