// Designs that keep the contract of local-contract.ts, as scripts/find-local-gadget.mjs prints them.
import type { Gadget } from '../gadgets/gadget.js';
import { type LocalDesign, localGadget } from './local-contract.js';

export const LOCAL_DESIGNS: readonly (LocalDesign & { readonly summary: string })[] = [
  {
    summary: "White's wire, one square long. His queen has no free pass.",
    kind: 'wire',
    wall: 'frontier',
    locked: true,
    rows: ['P.P', 'p.p', 'Qbp'],
    edges: [
      [
        [1, 1],
        [1, 2],
      ],
    ],
    signals: [
      [
        [0, 0],
        [1, 1],
      ],
    ],
  },
  {
    summary: "Black's wire. The queen that takes the rook is lost.",
    kind: 'wire-black',
    wall: 'black',
    locked: true,
    rows: ['rbrpb', 'b.bp.', '.p.p.', '.p.Q.', 'bp.P.'],
    edges: [
      [
        [2, 2],
        [2, 0],
      ],
    ],
    signals: [
      [
        [3, 1],
        [1, 3],
      ],
    ],
  },
  {
    summary: "An OR of Black's edges: the queen gets through only when all three point out.",
    kind: 'or',
    wall: 'black',
    locked: true,
    rows: [
      'bpbppbpbpb',
      '.p.pb.p.p.',
      '.Q.p.pP.p.',
      '.P.PpPp.P.',
      '..p.PpP.P.',
      '.pP..PpBP.',
      '.Pp.p.P.P.',
      '.pP.p...P.',
      '.P.pP..p..',
      'pPpP.p.P.p',
    ],
    edges: [
      [
        [4, 4],
        [3, 4],
      ],
      [
        [2, 6],
        [2, 8],
      ],
      [
        [5, 3],
        [5, 1],
      ],
    ],
    signals: [
      [
        [1, 7],
        [6, 2],
      ],
    ],
  },
  {
    summary: "Two of Black's wires that cross. Neither queen reaches a shut output.",
    kind: 'crossover',
    wall: 'black',
    locked: true,
    rows: [
      'brbrbpbpb',
      '.p.p.p.p.',
      '.P.PpP.P.',
      '.Q.pBp.P.',
      '.P.PpPp..',
      '..p.Q.Ppp',
      '.pP....pr',
      '.P.pp.prp',
      'p.pprprqp',
    ],
    edges: [
      [
        [2, 4],
        [2, 6],
      ],
      [
        [3, 2],
        [6, 2],
      ],
    ],
    signals: [
      [
        [1, 5],
        [5, 1],
      ],
      [
        [4, 3],
        [1, 0],
      ],
    ],
  },
];

export function localGadgets(): Gadget[] {
  return LOCAL_DESIGNS.map((design) => localGadget(design, `found-${design.kind}`, design.summary));
}
