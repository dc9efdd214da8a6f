import { geographyKind } from '../geography-kind.js';

export const kind = geographyKind<'nonstandard'>({});
