// A board of any size on a canvas, to pan and zoom by mouse, touch or keys. It names the square and region pointed at.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Board, type Size, type Square, squareAt, squareName } from 'zugzwang/chess';
import type { Region } from 'zugzwang/storer';
import { STEPS } from '../board/board.js';
import { pieceName } from '../board/men.js';
import { go, useRoute } from '../shell/route.js';
import {
  bounded,
  type Camera,
  dragged,
  following,
  makeCamera,
  middleOf,
  type Point,
  parseCamera,
  toward,
  under,
  wholeBoard,
} from './camera.js';
import { Painter, type Scene } from './painter.js';

interface PanoramaProps extends Scene {
  readonly board: Board;
  /** The squares of `board` that have changed in place. The canvas empties the set. */
  readonly changed?: Set<Square>;
  readonly follow?: boolean;
}

const MIDDLE: Point = { x: 0, y: 0 };
const KEY_PIXELS = 80;
const ZOOM_STEP = 1.6;
const ZOOM_A_PIXEL = 1.002;
const PIXELS_A_LINE = 30;
export const REMEMBER_MS = 400;

function regionAt(regions: readonly Region[], file: number, rank: number): Region | undefined {
  const holding = regions.filter(
    (r) => file >= r.file && file < r.file + r.width && rank >= r.rank && rank < r.rank + r.height,
  );
  return holding.sort((a, b) => a.width * a.height - b.width * b.height)[0];
}

/** The camera and its frames, which change too often to be Preact's state. */
class Viewport {
  scene: PanoramaProps;
  chosen: Region | undefined;
  goal: Camera;
  private camera: Camera;
  private painter: Painter;
  private frame = 0;
  private timer: number | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    scene: PanoramaProps,
    remembered: Camera | undefined,
  ) {
    this.scene = scene;
    this.painter = this.makePainter();
    this.camera = this.goal = bounded(remembered ?? wholeBoard(scene.board, this.size), scene.board, this.size);
  }

  get size(): Size {
    return { width: this.canvas.clientWidth, height: this.canvas.clientHeight };
  }

  private makePainter(): Painter {
    return new Painter(this.canvas.getContext('2d') as CanvasRenderingContext2D, this.scene.board, () => this.redraw());
  }

  show(scene: PanoramaProps): void {
    const old = this.scene;
    this.scene = scene;
    if (scene.board !== old.board) this.painter = this.makePainter();
    if (scene.follow && scene.last && (scene.last !== old.last || !old.follow)) {
      this.move(following(this.goal, middleOf(scene.board, scene.last.to), scene.board, this.size), true);
    }
    this.redraw();
  }

  move(goal: Camera, gently = false): void {
    this.goal = goal;
    if (!gently || matchMedia('(prefers-reduced-motion)').matches) this.camera = goal;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => go({ at: makeCamera(goal) }, 'replace'), REMEMBER_MS);
    this.redraw();
  }

  drag(from: Point, to: Point, zoom = 1, gently = false): void {
    this.move(dragged(this.goal, from, to, zoom, this.scene.board, this.size), gently);
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => {
      const { canvas, scene } = this;
      this.frame = 0;
      const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
        Math.round(side * devicePixelRatio),
      );
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      for (const square of scene.changed ?? []) this.painter.tiles.forget(square);
      scene.changed?.clear();
      this.camera = toward(this.camera, this.goal);
      if (width > 0) this.painter.paint(this.camera, scene, this.chosen);
      if (this.camera !== this.goal) this.redraw();
    });
  }

  close(): void {
    cancelAnimationFrame(this.frame);
    clearTimeout(this.timer);
  }
}

function offsetOf({ clientX, clientY, currentTarget }: MouseEvent): Point {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return { x: clientX - left - width / 2, y: clientY - top - height / 2 };
}

export function Panorama(scene: PanoramaProps) {
  const { board, regions = [] } = scene;
  const { params } = useRoute();
  const canvas = useRef<HTMLCanvasElement>(null);
  const viewport = useRef<Viewport>(undefined);
  const fingers = useRef(new Map<number, Point>()).current;
  const [readout, setReadout] = useState('');
  useLayoutEffect(() => {
    viewport.current ??= new Viewport(canvas.current as HTMLCanvasElement, scene, parseCamera(params.get('at')));
    viewport.current.show(scene);
  });
  const view = (): Viewport => viewport.current as Viewport;
  useEffect(() => {
    const observer = new ResizeObserver(() => view().redraw());
    observer.observe(canvas.current as Element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => () => view().close(), []);

  const name = (offset: Point): void => {
    const { x, y } = under(view().goal, offset);
    const [file, rank] = [Math.floor(x), board.height - 1 - Math.floor(y)];
    const square = squareAt(board, file, rank);
    const region = regionAt(regions, file, rank);
    view().chosen = region;
    const gadget = region ? `${region.kind}: ${region.label} · ` : '';
    setReadout(square === undefined ? '' : `${gadget}${squareName(board, square)}, ${pieceName(board.board[square])}`);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const [from, to] = [fingers.get(event.pointerId), offsetOf(event)];
    if (!from) return void name(to);
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    const spread = ({ x, y }: Point): number => (other ? Math.max(1, Math.hypot(x - other.x, y - other.y)) : 1);
    view().drag(from, to, spread(to) / spread(from));
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_A_LINE);
    view().drag(offsetOf(event), offsetOf(event), ZOOM_A_PIXEL ** -pixels);
  };
  const zoom = (by: number): void => view().drag(MIDDLE, MIDDLE, by, true);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) view().drag({ x: step[0] * KEY_PIXELS, y: step[1] * KEY_PIXELS }, MIDDLE, 1, true);
    else if (/^[-+=]$/.test(event.key)) zoom(event.key === '-' ? 1 / ZOOM_STEP : ZOOM_STEP);
    else return;
    event.preventDefault();
    name(MIDDLE);
  };
  return (
    <div class="stack">
      <canvas
        ref={canvas}
        class="panorama"
        tabIndex={0}
        aria-label={`Board, ${board.width} by ${board.height}. Arrow keys pan; plus and minus zoom.`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          fingers.set(event.pointerId, offsetOf(event));
          name(offsetOf(event));
        }}
        onPointerMove={onPointerMove}
        onLostPointerCapture={({ pointerId }) => fingers.delete(pointerId)}
        onWheel={onWheel}
        onKeyDown={onKeyDown}
      />
      <div class="row">
        <output class="readout">
          {readout || <span class="note">Drag to pan, scroll or pinch to zoom, point to name.</span>}
        </output>
        <div class="choice">
          <button type="button" onClick={() => zoom(ZOOM_STEP)}>
            Zoom in
          </button>
          <button type="button" onClick={() => zoom(1 / ZOOM_STEP)}>
            Zoom out
          </button>
          <button type="button" onClick={() => view().move(wholeBoard(board, view().size), true)}>
            Whole board
          </button>
        </div>
      </div>
    </div>
  );
}
