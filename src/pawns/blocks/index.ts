export type { Obstacle } from './block-game.js';
export {
  type Block,
  type BlockMove,
  type BlockOptions,
  PawnBlocks,
  type PawnBoard,
  type Split,
  type Worth,
} from './blocks.js';
