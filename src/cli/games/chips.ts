// The chip-and-switch game. It has one player, who wins by solving the puzzle.
import { type ChipPuzzle, makeChipMove, readChipPuzzle, solveChips, writeChipPuzzle } from '../../games/chips/index.js';
import { holdsSwitch, pairCount, type Spot, vertexOf } from '../../games/chips/rules.js';
import type { GraphEdge, GraphNode } from '../../render/graph.js';
import type { GameKind } from '../game-kind.js';

const MOST_MOVES_SHOWN = 120;

/** The triangles above the ring, a pair to a column. */
function diagram(puzzle: ChipPuzzle): string {
  const { from, corners } = puzzle;
  const row = (side: number): string =>
    Array.from({ length: pairCount(puzzle) }, (_, pair) => {
      const spot = 2 * pair + side;
      return `${pair % corners === 0 ? '  ' : ''}${spot === from.chip ? 'C' : holdsSwitch(from, spot) ? '#' : '.'}`;
    }).join(' ');
  return `triangles${row(1)}\nring     ${row(0)}\nC is the chip and # a switch.`;
}

async function draw(puzzle: ChipPuzzle): Promise<string> {
  const { renderGraph } = await import('../../render/graph.js');
  const { from } = puzzle;
  const id = (spot: Spot): string => `(${vertexOf(puzzle, spot)})`;
  const nodes: GraphNode[] = [];
  const edges: GraphEdge[] = [];
  for (let spot = 0; spot < 2 * pairCount(puzzle); spot++) {
    const length = 2 * (spot % 2 === 0 ? pairCount(puzzle) : puzzle.corners);
    nodes.push({ id: id(spot), color: spot === from.chip ? 'blue' : holdsSwitch(from, spot) ? 'red' : undefined });
    edges.push({ from: id(spot), to: id(spot - (spot % length) + ((spot + 2) % length)) });
    if (spot % 2 === 0) edges.push({ from: id(spot), to: id(spot + 1), dashed: true });
  }
  const legend = new Map([
    ['chip', 'blue'],
    ['switch', 'red'],
  ] as const);
  return renderGraph({
    nodes,
    edges,
    legend,
    direction: 'right',
    caption: 'Arrows point forwards; dashes join pairs.',
  });
}

export const kind: GameKind<ChipPuzzle> = {
  read: readChipPuzzle,
  draw,
  write: (puzzle) => ({ json: writeChipPuzzle(puzzle), summary: `A chip puzzle with ${pairCount(puzzle)} switches.` }),
  solve(puzzle, { budget, certify, colors }) {
    const solution = solveChips(puzzle, budget);
    if (solution.status === 'unknown') {
      const text = (): string => `Unknown: the search stopped (${solution.stopped}) before it had seen every state.`;
      return { json: { ...solution, winner: null, moves: [] }, text };
    }
    const { status, flows, states, flowLaw } = solution;
    const moves = solution.moves?.map((move) => makeChipMove(puzzle, move));
    if (moves) certify({ claim: { kind: 'chip-walk', puzzle: writeChipPuzzle(puzzle) }, steps: moves });
    const text = (): string => {
      const law = `each triangle's flow is ${puzzle.corners === 3 ? '' : `${puzzle.corners - 2} times `}the ring's`;
      const shown = moves
        ?.slice(0, MOST_MOVES_SHOWN)
        .map((move, index) => (index === 0 ? move : move.replace(/^\(.*?\)/, '')));
      return [
        `${diagram(puzzle)}\n`,
        colors.bold(moves ? `The shortest solution takes ${moves.length} moves.` : 'The puzzle has no solution.'),
        ...(moves ? [`${shown?.join('')}${moves.length > MOST_MOVES_SHOWN ? ' ...' : ''}`] : []),
        ...(moves
          ? flows.map((flow, cycle) => `Flows on ${cycle ? `triangle ${cycle}` : 'the ring'}: ${flow.join(' ')}`)
          : []),
        `${states.toLocaleString('en')} states can be reached. ${flowLaw ? 'On' : 'Not on'} every closed walk, ${law}.`,
      ].join('\n');
    };
    return { json: { status, winner: moves ? 'chip' : 'nobody', moves: moves ?? [], flows, states, flowLaw }, text };
  },
};
