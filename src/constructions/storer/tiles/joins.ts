// The tiles that remember a passage: the pawns that have moved decide a second one.
import type { Design } from './tile.js';

export const JOINS: readonly Design[] = [
  {
    kind: 'join',
    owner: 'black',
    ins: ['NW', 'NE'],
    outs: ['SW'],
    corner: [-11, -7],
    diagram: `
           .
          ...
         .....
        .......
       .........
      pp.......pp
     p.pp.....pp.p
    P.p.p....pp.p.P
   .PP..pppppp.p.PP
  ...PP.p.p.p.p.PP
 ....PPp.pPp.p.PP
.....PPp.pPpp.PP
 ....PPPpPpPP.P
  ...PPpp.P.PP
   ..PppPPP..
    .pp.pPP.
     p.p.PP
      p.PP
       PP`,
  },
  {
    kind: 'join',
    owner: 'white',
    ins: ['NW', 'NE'],
    outs: ['SW'],
    corner: [-11, -8],
    diagram: `
           .
          ...
         .....
        .......
       .........
      pp...pp.ppp
     p.pppppPpPp.p
    P.p.p.p.p.p.p.P
   .PPpppppp.Pp.pPP.
  ..PPPpppPP.PPp....
 ...PP.pp.pPPPPP...
....PPp.p..PP.....
 ...PP.p.pPP.....
  ...PP.p.PP....
   ..Pp..PP....
    .pp.PP....
     p.pPP...
      p.PP..
       PP..
        ..`,
  },
];
