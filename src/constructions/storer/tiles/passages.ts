// The tiles in which nobody has a choice: starts, ends, bends and crossings.
import type { Design } from './tile.js';

export const PASSAGES: readonly Design[] = [
  {
    kind: 'bend',
    ins: ['NW'],
    outs: ['NE'],
    corner: [-4, -4],
    diagram: `
    .
   ...
  pp.pp
 p.ppp.p
P.p.p.p.P
PP.ppppPP
 P.PPp..
  PP.P.
   ...
    .`,
  },
  {
    kind: 'bend',
    ins: ['NW'],
    outs: ['SW'],
    corner: [-5, -4],
    diagram: `
    .
   pp.
  p.pp.
 P.p.p..
.PPp.....
 .pp.PP..
  p.pPP.
   p.PP
    PP`,
  },
  {
    kind: 'bend',
    ins: ['SW'],
    outs: ['NW'],
    corner: [-5, -5],
    diagram: `
    .
   pp.
  p.pp.
 P.p.p..
.PPpp.pP.
 .pp.P....
  p.p.P..
   p.PPP
    P..
     .`,
  },
  {
    kind: 'bend',
    ins: ['SW'],
    outs: ['SE'],
    corner: [-7, -9],
    diagram: `
        .
       ...
      .....
     .......
    ...ppp...
   .PP.....PP.
  .PP.p.pp.pPP.
 .PPPp.PPPpPPP..
..Ppp.P.PPppPP.
 .pp.P.PPPPppP
  p.p.P.PPp.p
   p.PPPPP.p
    P....PP
     .....
      ...
       .`,
  },
  {
    kind: 'end',
    owner: 'black',
    ins: ['NW'],
    outs: [],
    corner: [-7, -4],
    diagram: `
   .
  pp.
 p.p..
P.p....
........
 ........
  ........
   ........
    .......
     .....
      ...
       .`,
  },
  {
    kind: 'end',
    owner: 'black',
    ins: ['SW'],
    outs: [],
    corner: [-7, -7],
    diagram: `
      ..
     ....
    ......
   ........
  .........
 .........
.........
........
 p.p...
  p...
   P.`,
  },
  {
    kind: 'end',
    owner: 'white',
    ins: ['NW'],
    outs: [],
    corner: [-7, -4],
    diagram: `
   .
  pp.
 p.p..
P.p....
..PP....
 ........
  ........
   ........
    .......
     .....
      ...
       .`,
  },
  {
    kind: 'end',
    owner: 'white',
    ins: ['SW'],
    outs: [],
    corner: [-10, -8],
    diagram: `
       .
      ...
     .....
    .......
   .........
  .p.p.......
 ..p.Pp.......
....p.P........
 ..P.p.PP.....
  .PPpp.PP...
   .pp.P.P..
    p.p.P..
     p.PPP
      P..
       .`,
  },
  {
    kind: 'start',
    ins: [],
    outs: ['SW'],
    corner: [-7, -7],
    diagram: `
       .
      ...
     .....
    .......
   ........
  ........
 .p......
.ppkPP..
 p.p.P.
  p.PP
   PP`,
  },
  {
    kind: 'start',
    ins: [],
    outs: ['NW'],
    corner: [-8, -2],
    diagram: `
     .
    ...
   pp...
  p.p.PP.
 P.p.pkPP.
.PP...P.P..
 .PPP.pPP.
  .PPP..P
   .....
    ...
     .`,
  },
];
