export { KING_HUNT_GADGETS as set } from '../../constructions/storer/tiles/catalogue.js';
