// The board with the rules: only legal moves are taken, and a promotion asks for its piece.
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { legalMoves, type Move, makePiece, type Position, QUEEN, type Square, sameMove } from 'zugzwang/chess';
import type { RatedMove } from '../jobs/ending.js';
import { FATE_LETTERS, FATE_NAMES, type Fate, fateOf } from '../shell/words.js';
import { Board, type Overlays } from './board.js';
import type { Mark } from './layers.js';
import { pieceName, pieceUrl } from './men.js';
import type { Game } from './use-game.js';

export interface PlayProps extends Overlays {
  readonly game: Game;
  /** The results to show on the squares that a lifted man can go to. */
  readonly rated?: readonly RatedMove[];
  readonly locked?: boolean;
}

export function PlayBoard({ game, position, rated, locked, ...overlays }: PlayProps & { position: Position }) {
  const surface = useRef<HTMLDivElement>(null);
  const chooser = useRef<HTMLDialogElement>(null);
  const [promotions, offer] = useState<readonly Move[]>([]);
  const legal = useMemo(() => (locked ? [] : legalMoves(position)), [position, locked]);
  useLayoutEffect(() => offer([]), [position]);
  useLayoutEffect(
    () => (promotions.length > 0 ? chooser.current?.showModal() : chooser.current?.close()),
    [promotions],
  );
  const fateAfter = (move: Move): Fate | undefined => {
    const found = rated?.find((other) => sameMove(other.move, move));
    return found && fateOf(found.result, position.turn);
  };
  const targets = (from: Square): Mark[] =>
    legal
      .filter((move) => move.from === from && (move.promotion ?? QUEEN) === QUEEN)
      .map((move) => {
        const fate = fateAfter(move);
        return { square: move.to, tone: fate ?? 'unknown', text: fate ? FATE_LETTERS[fate] : '' };
      });
  const onMove = (from: Square, to: Square | undefined): void => {
    const moves = legal.filter((move) => move.from === from && move.to === to);
    if (moves.length > 1) offer(moves);
    else game.play(moves);
  };
  return (
    <>
      <Board
        {...overlays}
        board={position}
        flip={game.flip}
        surface={surface}
        last={game.line[game.ply - 1]}
        canLift={(square) => legal.some(({ from }) => from === square)}
        targets={targets}
        onMove={onMove}
      />
      <dialog ref={chooser} class="promotion" aria-label="Promote to" onClose={() => offer([])}>
        <div class="row">
          {promotions.map((move) => {
            const [piece, fate] = [makePiece(position.turn, move.promotion ?? QUEEN), fateAfter(move)];
            return (
              <button key={piece} class="promotion-man" type="button" onClick={() => game.play([move])}>
                <img src={pieceUrl(piece)} alt={pieceName(piece)} />
                {fate && FATE_NAMES[fate]}
              </button>
            );
          })}
        </div>
        <button type="button" onClick={() => offer([])}>
          Cancel
        </button>
      </dialog>
    </>
  );
}
