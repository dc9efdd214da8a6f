export { QUEEN_BOX_GADGETS as set } from '../../constructions/storer/boxes/queen-boxes.js';
