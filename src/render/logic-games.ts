// Machines, G3 games and constraint graphs as SVG.
import type { Ncl, TwoCl } from '../games/constraint-logic/format.js';
import { type G3, G3_PLAYERS, variableOf } from '../games/g3/format.js';
import type { Machine } from '../games/machines/format.js';
import { type GraphEdge, type GraphNode, renderGraph } from './graph.js';
import type { Hue } from './svg.js';

const SIDE_HUES = ['blue', 'red'] as const;
const STATE_HUES = { exists: 'blue', forall: 'red', accept: 'green', reject: 'grey' } as const;

/** The state diagram, with the rules between two states on one arrow. */
export function renderMachine({ states, start, rules, input, space }: Machine): Promise<string> {
  const arrows = new Map<string, GraphEdge>();
  for (const { state, read, next, write, move } of rules) {
    const key = JSON.stringify([state, next]);
    const label = [arrows.get(key)?.label ?? [], `${read}/${write}${move}`].flat().join(', ');
    arrows.set(key, { from: state, to: next, label });
  }
  return renderGraph({
    nodes: Object.entries(states).map(([id, kind]) => ({ id, color: STATE_HUES[kind], bold: id === start })),
    edges: [...arrows.values()],
    legend: new Map(Object.entries(STATE_HUES)),
    caption: `Input "${input}" on ${space} cells; the start is bold, and a rule is read/write and move.`,
  });
}

/** Each variable points at the terms that name it. */
export function renderG3(game: G3): Promise<string> {
  const raised = new Set(game.true);
  const variables = [game.x, game.y].flatMap((names, side) =>
    names.map(
      (name): GraphNode => ({
        id: `variable ${name}`,
        label: `${name} = ${Number(raised.has(name))}`,
        color: SIDE_HUES[side],
      }),
    ),
  );
  const terms = [game.iLose, game.iiLose].flatMap((formula, side) =>
    formula.map((term, number) => ({ id: `term ${side} ${number}`, term, side })),
  );
  return renderGraph({
    nodes: [
      ...variables,
      ...terms.map(
        ({ id, term, side }): GraphNode => ({
          id,
          label: term.join(' & ') || 'true',
          shape: 'box',
          color: SIDE_HUES[side],
        }),
      ),
    ],
    edges: terms.flatMap(({ id, term }) =>
      term.map((literal) => ({
        from: `variable ${variableOf(literal)}`,
        to: id,
        dashed: literal !== variableOf(literal),
      })),
    ),
    direction: 'right',
    legend: new Map(G3_PLAYERS.map((player, side) => [`${player}'s variables and losing terms`, SIDE_HUES[side]])),
    caption: `${game.turn} moves first. A dashed arrow is a negated literal.`,
  });
}

/** The starting orientation. As is the custom, an edge of weight 1 is red and a heavier one is blue and thick. */
export function renderConstraintGraph(game: Ncl | TwoCl): Promise<string> {
  const targets: (readonly [string | undefined, string])[] =
    game.game === 'ncl'
      ? [[game.target, 'target']]
      : [
          [game.targets.white, "White's target"],
          [game.targets.black, "Black's target"],
        ];
  const edges = game.edges.map((edge): GraphEdge => {
    const notes = [
      ...(edge.weight > 2 ? [`weight ${edge.weight}`] : []),
      ...targets.filter(([id]) => id === edge.id).map(([, note]) => note),
    ];
    const dashed = 'owner' in edge && edge.owner === 'white';
    return {
      ...edge,
      label: [edge.id, ...notes].join(', '),
      color: edge.weight > 1 ? 'blue' : 'red',
      bold: edge.weight > 1,
      dashed,
    };
  });
  return renderGraph({
    nodes: Object.entries(game.vertices).map(([id, least]) => ({ id, label: `${id}: ${least}` })),
    edges,
    legend: new Map<string, Hue>([
      ['weight 1', 'red'],
      ['weight 2 or more', 'blue'],
    ]),
    caption: `Each vertex shows its least inflow.${game.game === '2cl' ? " White's edges are dashed." : ''}`,
  });
}
