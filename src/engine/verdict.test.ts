import { expect, test } from 'vitest';
import { parseFen, parseMove } from '../chess/index.js';
import { Engine } from './engine.js';
import { estimateOf } from './verdict.js';

test('a position keeps an estimate once its one estimated move is proved to draw', () => {
  const position = parseFen('8/7p/1k3p2/p1p1pP1P/2P1K3/PP6/8/8 b');
  const [entry, move] = [new Engine().lookUp(position), parseMove(position, 'Kc6')];
  entry.estimates = [{ move, result: 'draw', chances: { white: 0.125, draw: 0.625, black: 0.25 } }];
  const ratings = [
    { move, result: 'draw', estimate: null },
    { move: parseMove(position, 'Kc7'), result: null, estimate: null },
  ];
  expect(estimateOf(entry, ratings)).toMatchObject({ result: 'draw', confidence: 0.75, move });
});
