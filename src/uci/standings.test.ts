import { expect, test } from 'vitest';
import { legalMoves, parseFen } from '../chess/index.js';
import { Arbiter } from '../solve/arbiter.js';
import { Tablebase } from '../tablebase/index.js';
import { Standings } from './standings.js';

test('a lost position is scored by its longest resistance, whichever move is planned', async () => {
  const position = parseFen('8/8/8/8/8/1k6/7R/3K4 b');
  const tables = new Tablebase();
  await tables.prepare(position);
  const standings = new Standings(new Arbiter(tables), { position, history: [] }, legalMoves(position));
  const distances = legalMoves(position).map((move) => standings.ranked([move])[0].mate.plies);
  expect(new Set(distances)).toEqual(new Set([tables.probe(position).plies]));
});
