// A board that is too large for SVG, with men to move on the canvas.
import type { Square } from 'zugzwang/chess';
import { type BoardProps, useHand } from '../board/hand.js';
import { Panorama } from './panorama.js';

export function LargeBoard(props: BoardProps) {
  const { board, locate, last, checked, zones = [], marks = [], canLift } = props;
  const hand = useHand(props);
  const tinted = (square: Square | undefined, tone: string) => (square === undefined ? [] : { square, tone, text: '' });
  const all = [
    zones.flatMap(({ squares, tone, label }) =>
      squares.map((square) => ({ square, tone, text: square === Math.max(...squares) ? label : '' })),
    ),
    marks,
    hand.goals,
    tinted(checked, 'loss'),
    tinted(hand.selected, 'win'),
  ].flat();
  const nextMan = (after: Square): Square | undefined => {
    const squares = board.board.length;
    for (let step = 1; step <= squares; step++) {
      const square = (after + step) % squares;
      if (board.board[square] && canLift(square)) return square;
    }
    return undefined;
  };
  return (
    <Panorama board={board} last={last ?? undefined} follow marks={all} hand={hand} locate={locate} nextMan={nextMan} />
  );
}
