// The tiles in which one side chooses the exit: White by its check, or Black by its answer.
import type { Design } from './tile.js';

export const FORKS: readonly Design[] = [
  {
    kind: 'fork',
    owner: 'black',
    ins: ['NW'],
    outs: ['NE', 'SW'],
    corner: [-11, -7],
    diagram: `
           .
          ...
         .....
        .......
       .........
      pp.......pp
     p.ppppppppp.p
    P.p.p.p..p..p.P
   .PP...ppp.pp..P.
  ...PPP.pPPpPP.PP
 ....PPP.P.PP.PP.
.....PP.pP......
 ....PP........
  ..PP.pPP....
   .P.ppPP...
    PppPPP..
     p.pPP.
      p.PP
       PP`,
  },
  {
    kind: 'fork',
    owner: 'black',
    ins: ['NW'],
    outs: ['SW', 'SE'],
    corner: [-11, -11],
    diagram: `
         .
        ...
       .....
      pp.....
     p.pp.pp..
    P.p.ppp..P.
   .PP.p.p.ppPP.
  ...PP.ppppPPP..
 ....Pp..PPp.PP...
........PP..pPPP...
 ....P..PPPP.ppPP...
  ...Pp.PP.P.PPpP....
   ...p.PP..PP.pp...
    .pp.PP..PPp.pp.
     p.pPP..PP.p.p
      p.PP...PP.p
       PP.....PP
        .......
         .....
          ...
           .`,
  },
  {
    kind: 'fork',
    owner: 'black',
    ins: ['SW'],
    outs: ['NW', 'NE'],
    corner: [-13, -9],
    diagram: `
             .
            ...
           .....
          .......
         .........
        ...........
       pp.......pppp
      p.pp......p.p.p
     P.p.pp.....pp.p.P
    ..P.p.pp...pp.P....
   ....P.p.ppppp.p.P..
  ......P..p..p...PPP
 .......P.p.p.pp.PP.
........PPpP.pPP.PP
 ........pP.P..PP.
  .....ppP.p.P...
   ....pPpP.PPP.
    ...pp.p.P..
     .pp.P.P..
      p.p.P..
       p.PPP
        P..
         .`,
  },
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
