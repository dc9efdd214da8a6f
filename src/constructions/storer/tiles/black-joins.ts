// The tiles in which the pawns that have moved remember a passage, so that Black wins a second one.
import type { Design } from './tile.js';

export const BLACK_JOINS: readonly Design[] = [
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
    owner: 'black',
    ins: ['NE', 'SE'],
    outs: ['NW'],
    corner: [-8, -8],
    diagram: `
        .
       ...
      .....
     .......
    .........
   pp.......pp
  p.ppppp..pp.p
 P.p....pppp.p.P
.PP.pp.p.pp.p.PP.
 ...PPP.pP...PP...
  ..PP.P.p.PPP.....
   .PPP.PPpPP.......
    ...P.pPpPP.....
     .PPP..p.PP...
      ..P.p.ppP..
       ..P.P.pp.
        ..P.p.p
         PPP.p
          .PP
           .`,
  },
  {
    kind: 'join',
    owner: 'black',
    ins: ['NE', 'SW'],
    outs: ['NW'],
    corner: [-11, -8],
    diagram: `
           .
          ...
         .....
        .......
       .........
      pppp.....pp
     p.p.p....pp.p
    P.p.pp...pp.p.P
   ....P.pp.pp.p.PP.
  ...PP.p.ppp.p.PP..
 ....PPP.pPpp..PP..
........P.p.p.PP..
 .....PP.P...pPP.
  ...PP.p.P.p.PP
   ..Ppp.PPPP..
    .pp.P.P...
     p.p.P...
      p.PPP.
       PP..
        ..`,
  },
  {
    kind: 'join',
    owner: 'black',
    ins: ['NW', 'SE'],
    outs: ['SW'],
    corner: [-13, -13],
    diagram: `
         .
        ...
       pp...
      p.p....
     P.p.pP...
    .PP.p......
   .PPpp.PPppp..
  ..PpPP.P....p..
 .....pPPPp.p.Pp..
....PP.ppPPP.p.P...
 ...P...PPP.P...PP..
  ...PPPPpPPPP.p.PP..
   ...PPpppPPPP.PpPPP.
    ..PppPP.P.P.p.ppP..
     .pp.pPP...P.P.pp.
      p.p.PP....P.p.p
       p.PP....PPP.p
        PP.......PP
         .........
          .......
           .....
            ...
             .`,
  },
  {
    kind: 'join',
    owner: 'black',
    ins: ['SE', 'SW'],
    outs: ['NW'],
    corner: [-11, -11],
    diagram: `
       .
      pp.
     p.pp.
    P.p.pp.
   .PP.p.pp.
  ...pP.pPpp.
 ....P.P..Ppp.
.....PppP.pPpp.
 ....P.PPP...pp.
  ...PP.p.P.p.pp.
   ..Ppp.PPP.p.pp.
    .pp.P.P.P...pp.
     p.p.P...P.p.p
      p.PPP.PPP.p
       PP.....PP
        .......
         .....
          ...
           .`,
  },
];
