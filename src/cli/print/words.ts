// Why a search has stopped, in the words that every command uses.
import type { StopReason } from '../../base/budget.js';

const CAUSES: Readonly<Record<StopReason, string>> = {
  time: 'the time ran out',
  memory: 'the memory ran out',
  interrupted: 'the search was interrupted',
};

export function stopCause(stopped: StopReason = 'time'): string {
  return CAUSES[stopped];
}

/** The cause, with whatever `detail` adds to it, and then the flag that would help. */
export function stopSentence(stopped: StopReason = 'time', detail = ''): string {
  return `${stopCause(stopped)}${detail}.${stopped === 'interrupted' ? '' : ` Raise it with --${stopped}.`}`;
}
