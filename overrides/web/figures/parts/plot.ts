// A plot with labelled axes, drawn at its real size in pixels so that its text never shrinks.
import { type ScaleLinear, scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit/html.js";
import { type Handle, handleView, pointerOnPlot } from "./handle";

export interface Axis {
  domain: readonly [number, number];
  label: string;
  /** Where the ticks go. By default, at as many round numbers as fit. */
  ticks?: readonly number[];
  format?(value: number): string;
}

interface Edges {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

interface Layout {
  width: number;
  height: number;
  x: Axis;
  y: Axis;
  margin?: Partial<Edges>;
}

/** The scales from data to pixels, and the pixels at which the axes end. */
export interface Area extends Edges {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
  layout: Layout;
}

export const MARGIN: Edges = { top: 26, right: 12, bottom: 40, left: 38 };

export function plotArea(layout: Layout): Area {
  const margin = { ...MARGIN, ...layout.margin };
  const { top, left } = margin;
  const [right, bottom] = [layout.width - margin.right, layout.height - margin.bottom];
  const x = scaleLinear(layout.x.domain, [left, right]);
  const y = scaleLinear(layout.y.domain, [bottom, top]);
  return { x, y, top, right, bottom, left, layout };
}

function ticksOf(axis: Axis, scale: ScaleLinear<number, number>, room: number) {
  const [from, to] = scale.range();
  const count = Math.max(2, Math.abs(to - from) / room);
  const format = axis.format ?? scale.tickFormat(count);
  return (axis.ticks ?? scale.ticks(count)).map((value) => ({
    at: Math.round(scale(value)) + 0.5,
    text: format(value),
  }));
}

function axes({ x, y, top, right, bottom, left, layout }: Area) {
  const [across, up] = [ticksOf(layout.x, x, 64), ticksOf(layout.y, y, 48)];
  return svg`<g class="wc-axes">
    <path class="wc-grid" d=${up.map(({ at }) => `M${left},${at}H${right}`).join("")} />
    <path class="wc-baseline"
      d="M${left},${bottom + 0.5}H${right}${across.map(({ at }) => `M${at},${bottom}v4`).join("")}" />
    ${across.map(({ at, text }) => svg`<text x=${at} y=${bottom + 17} text-anchor="middle">${text}</text>`)}
    ${up.map(({ at, text }) => svg`<text x=${left - 6} y=${at + 4} text-anchor="end">${text}</text>`)}
    <text class="wc-axis-name" x=${(left + right) / 2} y=${bottom + 35}
      text-anchor="middle">${layout.x.label}</text>
    <text class="wc-axis-name" x="0" y=${top - 13}>${layout.y.label}</text>
  </g>`;
}

interface Contents {
  /** What the picture shows, for a screen reader. */
  label: string;
  /** SVG, in the area's pixels. */
  marks: unknown;
  /** SVG that is cut off at the axes, and lies under `marks`. */
  clipped?: unknown;
  handle?: Handle;
}

export function plot(area: Area, { label, marks, clipped, handle }: Contents): TemplateResult {
  const { width, height } = area.layout;
  const { left, top } = area;
  const [across, down] = [area.right - left, area.bottom - top];
  const pointer = handle && pointerOnPlot(area, handle);
  return html`<div class="wc-plot ${handle ? "wc-movable" : ""}" style="width:${width}px"
    @pointerdown=${pointer?.press} @pointermove=${pointer?.move} @pointerup=${pointer?.release}>
    <svg width=${width} height=${height} role="img" aria-label=${label}>
      ${axes(area)}
      <svg class="wc-clipped" x=${left} y=${top} width=${across} height=${down}
        viewBox="${left} ${top} ${across} ${down}">${clipped}</svg>
      ${marks}
    </svg>
    ${handle ? handleView(area, handle) : nothing}
  </div>`;
}

/** Path data for a line through points given in the data's units. */
export function linePath(area: Area, points: readonly (readonly [number, number])[]): string {
  return `M${points.map(([x, y]) => `${area.x(x).toFixed(1)},${area.y(y).toFixed(1)}`).join("L")}`;
}
