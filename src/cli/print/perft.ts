// A perft count for a person. The counts by first move are in UCI, as engines print them, so that lists compare.
import type { Perft } from '../../chess/perft.js';
import type { Position } from '../../chess/types.js';
import { makeUci } from '../../chess/uci.js';
import type { Colors } from '../answer.js';
import { makeDiagram } from './diagram.js';
import { stopCause } from './words.js';

export function printPerft(
  position: Position,
  { status, nodes, divide, stopped }: Perft,
  options: { readonly depth: number; readonly divide?: boolean },
  colors: Colors,
): string {
  const byMove = options.divide ? divide.map(({ move, nodes }) => `${makeUci(position, move)}: ${nodes}`).sort() : [];
  const count = `${nodes} node${nodes === 1n ? '' : 's'} at depth ${options.depth}`;
  const verdict =
    status === 'proved'
      ? `${count}.`
      : `Unknown: ${stopCause(stopped)}, with ${count} under ${divide.length} of the first moves.`;
  return [makeDiagram(position, { colors }), '', ...byMove, colors.bold(verdict)].join('\n');
}
