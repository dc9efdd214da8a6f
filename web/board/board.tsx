// A board of any shape to move men on: by dragging, by two taps, or with the arrow keys and Enter. It knows no rules.
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Move, type Square, type Board as Standing, squareName } from 'zugzwang/chess';
import {
  type Arrow,
  ArrowShape,
  Cell,
  Coordinates,
  cornerOf,
  type Frame,
  type Mark,
  MarkText,
  Men,
  Squares,
  squareIn,
  type Zone,
  ZoneLabel,
  ZoneTint,
} from './layers.js';
import { pieceName, pieceUrl } from './men.js';

export interface Overlays {
  readonly zones?: readonly Zone[];
  readonly marks?: readonly Mark[];
  readonly arrows?: readonly Arrow[];
}

interface BoardProps extends Overlays {
  readonly board: Standing;
  readonly flip: boolean;
  readonly surface: RefObject<HTMLDivElement | null>;
  readonly last?: Move | null;
  canLift(square: Square): boolean;
  /** Where a lifted man may go. Without it he may go anywhere, or off the board. */
  targets?(from: Square): readonly Mark[];
  onMove(from: Square, to: Square | undefined): void;
  /** Takes over every press on a square. */
  onPaint?(square: Square): void;
}

interface Pointer {
  readonly clientX: number;
  readonly clientY: number;
}

export const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function pointOn(surface: Element, frame: Frame, { clientX, clientY }: Pointer): [number, number] {
  const { left, top, width, height } = surface.getBoundingClientRect();
  return [((clientX - left) / width) * frame.width, ((clientY - top) / height) * frame.height];
}

export function Board({ board, flip, surface, last, canLift, targets, onMove, onPaint, ...overlays }: BoardProps) {
  const { zones = [], marks = [], arrows = [] } = overlays;
  const frame: Frame = { width: board.width, height: board.height, flip };
  const [selected, select] = useState<Square>();
  const [cursor, setCursor] = useState<Square>();
  const [held, hold] = useState<[number, number]>();
  const dragging = useRef<{ from: Square; again: boolean }>(undefined);
  useLayoutEffect(() => select(undefined), [board]);
  const goals = selected === undefined ? [] : (targets?.(selected) ?? []);
  const reaches = (from: Square, to?: Square): boolean =>
    to !== from && (!targets || targets(from).some(({ square }) => square === to));
  const point = (event: Pointer): [number, number] => pointOn(surface.current as Element, frame, event);

  /** Says whether the press lifted a man. */
  const press = (square: Square): boolean => {
    const moving = selected !== undefined && reaches(selected, square);
    const lifting = !onPaint && !moving && canLift(square);
    if (onPaint) onPaint(square);
    else if (moving) onMove(selected, square);
    select(lifting ? square : undefined);
    return lifting;
  };
  const onPointerDown = (event: PointerEvent): void => {
    const square = squareIn(frame, ...point(event));
    setCursor(undefined);
    if (event.button !== 0 || square === undefined || !press(square)) return;
    dragging.current = { from: square, again: square === selected };
    surface.current?.setPointerCapture(event.pointerId);
  };
  const release = (event: PointerEvent): void => {
    const drag = dragging.current;
    dragging.current = undefined;
    hold(undefined);
    if (!drag || event.type === 'pointercancel') return;
    const to = squareIn(frame, ...point(event));
    if (to !== drag.from || drag.again) select(undefined);
    if (reaches(drag.from, to)) onMove(drag.from, to);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    // After a click on the board, the arrow keys still walk through the moves.
    if (cursor === undefined || cursor >= board.board.length || event.altKey || event.metaKey) return;
    const { x, y } = cornerOf(frame, cursor);
    if (step) setCursor(squareIn(frame, x + step[0], y + step[1]) ?? cursor);
    else if (event.key === 'Enter' || event.key === ' ') cursor === selected ? select(undefined) : press(cursor);
    else if (event.key === 'Escape') select(undefined);
    else if (/^(Delete|Backspace)$/.test(event.key) && !targets) onMove(cursor, undefined);
    else return;
    event.preventDefault();
  };
  const said = (square: Square): string =>
    [
      squareName(board, square),
      pieceName(board.board[square]),
      square === selected && 'lifted',
      [...goals, ...marks].find((mark) => mark.square === square)?.text,
    ]
      .filter(Boolean)
      .join(', ');

  return (
    <div
      ref={surface}
      class="board"
      role="application"
      aria-label={`Board, ${board.width} by ${board.height}. Arrow keys choose a square; Enter lifts and drops a man.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is one control with keys of its own.
      tabIndex={0}
      onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && setCursor(last?.to ?? 0)}
      onBlur={() => setCursor(undefined)}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => dragging.current && hold(point(event))}
      onPointerUp={release}
      onPointerCancel={release}
      // A finger scrolls the page, unless it is on a man.
      onTouchStart={(event) => dragging.current && event.cancelable && event.preventDefault()}
    >
      <svg viewBox={`0 0 ${board.width} ${board.height}`} aria-hidden="true">
        <Squares frame={frame} />
        {last && [last.from, last.to].map((square) => <Cell key={square} frame={frame} square={square} kind="last" />)}
        {zones.map((zone) => (
          <ZoneTint key={zone.squares[0]} frame={frame} zone={zone} />
        ))}
        {marks.map(({ square, tone }) => (
          <Cell key={square} frame={frame} square={square} kind={`tint ${tone}`} />
        ))}
        {selected !== undefined && <Cell frame={frame} square={selected} kind="selected" />}
        <Coordinates frame={frame} />
        <Men frame={frame} board={board} lifted={held && selected} />
        {selected === undefined &&
          arrows.map((arrow) => (
            <ArrowShape key={`${arrow.from} ${arrow.to} ${arrow.promotion}`} frame={frame} arrow={arrow} />
          ))}
        {marks.map((mark) => (
          <MarkText key={mark.square} frame={frame} mark={mark} crowded={board.board[mark.square] > 0} />
        ))}
        {zones.map((zone) => (
          <ZoneLabel key={zone.squares[0]} frame={frame} zone={zone} />
        ))}
        {goals.map(({ square, tone, text }) => {
          const { x, y } = cornerOf(frame, square);
          return (
            <g key={square} class={`tag ${tone}`} transform={`translate(${x + 0.5} ${y + 0.5})`}>
              <circle r={text ? 0.23 : 0.14} />
              <text y={0.09}>{text}</text>
            </g>
          );
        })}
        {cursor !== undefined && <Cell frame={frame} square={cursor} kind="cursor" />}
        {held && selected !== undefined && (
          <image
            href={pieceUrl(board.board[selected])}
            x={held[0] - 0.55}
            y={held[1] - 0.55}
            width={1.1}
            height={1.1}
          />
        )}
      </svg>
      <span class="unseen" aria-live="polite">
        {cursor !== undefined && said(cursor)}
      </span>
    </div>
  );
}
