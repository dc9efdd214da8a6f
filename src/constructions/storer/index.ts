export { isKingHunt } from './hunt.js';
export { type HuntProof, proveKingHunt } from './prove.js';
