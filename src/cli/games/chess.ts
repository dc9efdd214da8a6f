// The last stage of every chain of reductions.
import { makeFen } from '../../chess/fen.js';
import type { CompiledBoard } from '../../constructions/compiled-board.js';
import { jsonError } from '../../games/json-format.js';
import type { GameKind } from '../game-kind.js';

function refuse(): never {
  throw jsonError('usage', ['game'], 'chess is not read from a game file; give the FEN to `zugzwang solve`');
}

export const kind: GameKind<CompiledBoard> = {
  read: refuse,
  solve: refuse,
  write({ position, regions, note }) {
    const { width, height } = position;
    const fen = makeFen(position);
    return {
      json: { game: 'chess', fen, width, height, regions, note },
      file: () => fen,
      summary: `A ${width}x${height} board with ${regions.length} regions, which --json lists. ${note}`,
    };
  },
  async draw({ position, regions, note }) {
    const { renderBoard } = await import('../../render/board.js');
    return renderBoard(position, { regions, turn: position.turn, caption: note });
  },
};
