import { geographyKind } from '../geography-kind.js';

export const kind = geographyKind<'geography'>({ restricted: (stages, game) => stages.geographyToRestricted(game) });
