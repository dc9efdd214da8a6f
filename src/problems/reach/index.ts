export { certifyDistance, certifyGameCount, certifyPath } from './certify.js';
export { findProofGames, type ProofGameRequest, type ProofGames } from './proof-games.js';
export { type Reach, reach } from './reach.js';
