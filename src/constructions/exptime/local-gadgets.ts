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
    locked: false,
    rows: ['rbnbqnr', 'bQ.p.r.', '.b.PpPb', '....Pp.', '.P.p.B.', '.p.p...', 'pppB.pp'],
    edges: [
      [
        [3, 3],
        [1, 3],
      ],
      [
        [2, 4],
        [2, 2],
      ],
      [
        [4, 2],
        [4, 0],
      ],
    ],
    signals: [
      [
        [1, 5],
        [5, 1],
      ],
    ],
  },
  {
    summary: "Two of Black's wires that cross. Neither queen reaches a shut output.",
    kind: 'crossover',
    wall: 'black',
    locked: false,
    rows: ['ppqprpn', 'pnprbQ.', 'b.Q..p.', '.pP..p.', 'rP.p.B.', 'p..N..p', 'p..P.pp'],
    edges: [
      [
        [2, 2],
        [2, 0],
      ],
      [
        [4, 2],
        [4, 0],
      ],
    ],
    signals: [
      [
        [5, 5],
        [1, 1],
      ],
      [
        [2, 4],
        [5, 1],
      ],
    ],
  },
];

export function localGadgets(): Gadget[] {
  return LOCAL_DESIGNS.map((design) => localGadget(design, `found-${design.kind}`, design.summary));
}
