// A line plot as SVG, with linear or logarithmic axes.
import { drawFooter } from './legend.js';
import { type Content, element, FAINT_INK, HUES, type Hue, PALETTE, round, svgDocument, textAt } from './svg.js';

interface Series {
  /** Its name in the legend. */
  readonly label?: string;
  readonly points: readonly (readonly [x: number, y: number])[];
  readonly color?: Hue;
  readonly dashed?: boolean;
  /** Marks each point with a dot. */
  readonly dots?: boolean;
}

interface Axis {
  readonly label?: string;
  /** Points that are not positive are then left out. */
  readonly log?: boolean;
  /** Values grow to the left, or downwards. */
  readonly reversed?: boolean;
}

interface Plot {
  readonly series: readonly Series[];
  readonly x?: Axis;
  readonly y?: Axis;
  readonly caption?: string;
}

interface Scale {
  /** From 0 to 1 along the axis. */
  at(value: number): number;
  readonly ticks: readonly { readonly part: number; readonly text: string }[];
}

const AREA = { x: 84, y: 20, width: 540, height: 340 };
const TICKS = 7;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function powerOfTen(exponent: number): string {
  if (Math.abs(exponent) < 4) return String(Number(`1e${exponent}`));
  return `10${String(exponent).replace(/./g, (digit) => SUPERSCRIPTS[Number(digit)] ?? '⁻')}`;
}

function shortNumber(value: number): string {
  const rounded = Number(value.toPrecision(10));
  return Math.abs(rounded) >= 1e6 ? rounded.toExponential().replace('+', '') : String(rounded);
}

function makeScale(values: readonly number[], { log = false, reversed = false }: Axis): Scale {
  const measure = (value: number): number => (log ? Math.log10(value) : value);
  const least = measure(values.reduce((a, b) => Math.min(a, b), values[0] ?? 1));
  const most = measure(values.reduce((a, b) => Math.max(a, b), values[0] ?? 1));
  const rough = Math.max((most - least || Math.abs(most) || 1) / TICKS, log ? 1 : 0);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  const orient = (part: number): number => (reversed ? 1 - part : part);
  return {
    at: (value) => orient((measure(value) / step - first) / steps),
    ticks: Array.from({ length: steps + 1 }, (_, index) => ({
      part: orient(index / steps),
      text: (log ? powerOfTen : shortNumber)((first + index) * step),
    })),
  };
}

/** The SVG of a plot. */
export function renderPlot({ series, x = {}, y = {}, caption }: Plot): string {
  const fits = (value: number, axis: Axis): boolean => Number.isFinite(value) && (!axis.log || value > 0);
  const lines = series.map((line, index) => ({
    ...line,
    color: line.color ?? HUES[index % HUES.length],
    points: line.points.filter((point) => fits(point[0], x) && fits(point[1], y)),
  }));
  const [across, up] = [x, y].map((axis, index) =>
    makeScale(
      lines.flatMap(({ points }) => points.map((point) => point[index])),
      axis,
    ),
  );
  const left = (part: number): number => round(AREA.x + part * AREA.width);
  const top = (part: number): number => round(AREA.y + (1 - part) * AREA.height);
  const grid = [
    ...across.ticks.map(({ part }) => `M${left(part)} ${top(1)}V${top(0)}`),
    ...up.ticks.map(({ part }) => `M${left(0)} ${top(part)}H${left(1)}`),
  ];
  const curves = lines.map(({ points, color, dashed, dots }): Content => {
    const placed = points.map((point) => [left(across.at(point[0])), top(up.at(point[1]))]);
    const pen = { stroke: PALETTE[color], 'stroke-width': 2.2, 'stroke-linejoin': 'round', fill: 'none' };
    return [
      element('polyline', { points: placed.join(' '), ...pen, 'stroke-dasharray': dashed ? '7 5' : undefined }),
      dots && placed.map(([cx, cy]) => element('circle', { cx, cy, r: 3.5, fill: PALETTE[color] })),
    ];
  });
  const legend = lines.flatMap(({ label, color }) => (label ? [[label, color] as const] : []));
  const bottom = top(0) + 54;
  const footer = drawFooter({ ...AREA, y: bottom }, legend, caption);
  return svgDocument(
    left(1) + 32,
    bottom + footer.height,
    caption ?? 'A plot',
    element('path', { d: grid.join(''), stroke: '#e6e2dc' }),
    element('rect', { ...AREA, fill: 'none', stroke: FAINT_INK }),
    element(
      'g',
      { fill: FAINT_INK },
      across.ticks.map(({ part, text }) => textAt(left(part), top(0) + 14, 12, text)),
      up.ticks.map(({ part, text }) => textAt(left(0) - 8, top(part), 12, text, { 'text-anchor': 'end' })),
    ),
    x.label && textAt(left(0.5), top(0) + 38, 13, x.label),
    y.label && textAt(0, 0, 13, y.label, { transform: `translate(16 ${top(0.5)}) rotate(-90)` }),
    curves,
    footer.content,
  );
}
