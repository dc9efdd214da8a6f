// The JSON of a chip puzzle: {"game": "chips", "triangles": 2, "laps": 3}, or with "from" and "to" states.
import * as v from 'valibot';
import { wholeNumberSchema } from '../arena/schema.js';
import { jsonError, readJson } from '../json-format.js';
import {
  type ChipPuzzle,
  type ChipState,
  holdsSwitch,
  initialState,
  type Layout,
  pairCount,
  spotOf,
  type Vertex,
  vertexOf,
} from './rules.js';

const VERSION = 1;

const VertexSchema = v.strictTuple([wholeNumberSchema(0, 1e6), wholeNumberSchema(0, 1e6)]);
const StateSchema = v.strictObject({ chip: VertexSchema, switches: v.optional(v.array(VertexSchema)) });
const PuzzleSchema = v.strictObject({
  game: v.literal('chips'),
  version: v.optional(v.literal(VERSION)),
  triangles: wholeNumberSchema(1, 100),
  corners: v.optional(wholeNumberSchema(3, 10), 3),
  from: v.optional(StateSchema),
  to: v.optional(StateSchema),
  laps: v.optional(wholeNumberSchema(-1e6, 1e6)),
});

function readState(layout: Layout, field: string, { chip, switches }: v.InferOutput<typeof StateSchema>): ChipState {
  const readVertex = (vertex: Vertex, ...path: (string | number)[]): number => {
    const spot = spotOf(layout, vertex);
    if (spot === undefined) throw jsonError('unknown-vertex', [field, ...path], `there is no vertex (${vertex})`);
    return spot;
  };
  const spots = switches?.map((vertex, index) => readVertex(vertex, 'switches', index));
  if (spots && (spots.length !== pairCount(layout) || new Set(spots.map((spot) => spot >> 1)).size !== spots.length)) {
    throw jsonError('switch-count', [field, 'switches'], `each of the ${pairCount(layout)} pairs must hold one switch`);
  }
  const raised = spots?.reduce((bits, spot) => bits | (BigInt(spot % 2) << BigInt(spot >> 1)), 0n);
  const state = { chip: readVertex(chip, 'chip'), raised: raised ?? initialState(layout).raised };
  if (holdsSwitch(state, state.chip))
    throw jsonError('chip-on-switch', [field, 'chip'], `a switch stands on (${chip})`);
  return state;
}

/** Checks the parsed JSON of a puzzle. Without `to`, it asks for laps that restore the start: one by default. */
export function readChipPuzzle(json: unknown): ChipPuzzle {
  const { triangles, corners, from, to, laps } = readJson(PuzzleSchema, json);
  const layout = { triangles, corners };
  const start = from ? readState(layout, 'from', from) : initialState(layout);
  return { ...layout, from: start, to: to ? readState(layout, 'to', to) : start, laps: laps ?? (to ? undefined : 1) };
}

/** The JSON that `readChipPuzzle` reads. */
export function writeChipPuzzle(puzzle: ChipPuzzle): object {
  const { triangles, corners, from, to, laps } = puzzle;
  const spots = Array.from({ length: 2 * pairCount(puzzle) }, (_, spot) => spot);
  const write = (state: ChipState): object => ({
    chip: vertexOf(puzzle, state.chip),
    switches: spots.filter((spot) => holdsSwitch(state, spot)).map((spot) => vertexOf(puzzle, spot)),
  });
  return { game: 'chips', version: VERSION, triangles, corners, from: write(from), to: write(to), laps };
}
