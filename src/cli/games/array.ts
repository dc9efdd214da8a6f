import { geographyKind } from '../geography-kind.js';

export const kind = geographyKind<'array'>({ nonstandard: (stages, game) => stages.arrayToNonstandard(game) });
