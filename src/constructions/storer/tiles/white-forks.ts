// The tiles in which White chooses the exit, by its check.
import type { Design } from './tile.js';

export const WHITE_FORKS: readonly Design[] = [
  {
    kind: 'fork',
    owner: 'white',
    ins: ['NW'],
    outs: ['NE', 'SW'],
    corner: [-11, -8],
    diagram: `
           .
          ...
         .....
        .......
       .........
      pp.......pp
     p.ppppppppp.p
    P.p.p..p..p.p.P
   .PPp.pp.pp.pp.PP.
  ..PPP.PP.PPpPP...
 ...PP..PP.PP..PP.
....P..PPPP.PP.PP
 ...PPppPP......
  ..P.PP.P.....
   ..Pp.PP....
    .pp.PP...
     p.pPP..
      p.PP.
       PP.
        .`,
  },
  {
    kind: 'fork',
    owner: 'white',
    ins: ['NW'],
    outs: ['SW', 'SE'],
    corner: [-11, -11],
    diagram: `
        ..
       ....
      pp....
     p.ppppp.
    P.p.p..p..
   .PPp.pp.p.P.
  ..P.PPP.pPPP..
 ..PPPp.PP.pPPP..
...P...PPPP..pP...
 ..PPppP..PPpppP...
  .P..PPPPP.PPpp....
   .PPppPP.PPp.pp...
    PppPPP.PP.p.pp.
     p.pPP..PP.p.p
      p.PP...PP.p
       PP.....PP
        .......
         .....
          ...
           .`,
  },
];
