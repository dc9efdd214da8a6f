import { geographyKind } from '../geography-kind.js';

export const kind = geographyKind<'restricted'>({ array: (stages, game) => stages.restrictedToArray(game) });
