// Writes distances.svg beside this file. Build first, then: node docs/images/distances.mjs
import { writeFileSync } from 'node:fs';
import { constructCounterOfSize, constructShitovOfSize } from '../../dist/constructions/distant/index.js';
import { renderPlot } from '../../dist/render/plot.js';

const sizes = Array.from({ length: 87 }, (_, index) => 14 + index);
const curve = (label, construct) => ({ label, points: sizes.map((size) => [size, Number(construct(size).plies)]) });
const series = [
  curve("Shitov's wheels", constructShitovOfSize),
  curve('binary counter', (size) => constructCounterOfSize(size, { gear: 2 })),
  curve('counter in the best gear', constructCounterOfSize),
];
const axes = { x: { label: 'side of the board' }, y: { label: 'plies', log: true } };
writeFileSync(new URL('distances.svg', import.meta.url), renderPlot({ series, ...axes }));
