// The draggable point of a plot. A mouse can press anywhere on the plot. A finger drags the
// point itself or taps the plot, and anywhere else still scrolls the page.
import { html } from "lit/html.js";
import type { Area } from "./plot";

/** A direction in which the point moves, in the data's units. It stays within the axis. */
export interface Travel {
  value: number;
  step: number;
  min?: number;
  max?: number;
}

export interface Handle {
  label: string;
  /** Its position, as spoken. */
  text: string;
  x: Travel;
  /** A plain number fixes the height, for a point that only moves sideways. */
  y: Travel | number;
  /** Drawn inside the point, such as "?". */
  symbol?: string;
  onMove(x: number, y: number): void;
}

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
  PageDown: [0, -10],
  PageUp: [0, 10],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
};

function limits(travel: Travel, domain: number[]): [number, number] {
  return [travel.min ?? Math.min(...domain), travel.max ?? Math.max(...domain)];
}

function snap(value: number, travel: Travel, domain: number[]): number {
  const [min, max] = limits(travel, domain);
  // Three steps of 0.1 are 0.3, not 0.30000000000000004.
  const stepped = Number((Math.round(value / travel.step) * travel.step).toPrecision(12));
  return Math.min(max, Math.max(min, stepped));
}

function moveTo(area: Area, handle: Handle, x: number, y: number): void {
  handle.onMove(
    snap(x, handle.x, area.x.domain()),
    typeof handle.y === "number" ? handle.y : snap(y, handle.y, area.y.domain()),
  );
}

export function pointerOnPlot(area: Area, handle: Handle) {
  const plotOf = (event: PointerEvent) => event.currentTarget as HTMLElement;
  const isOnHandle = (event: PointerEvent) => (event.target as Element).matches(".wc-handle");
  const follow = (event: PointerEvent) => {
    const { left, top } = plotOf(event).getBoundingClientRect();
    moveTo(area, handle, area.x.invert(event.clientX - left), area.y.invert(event.clientY - top));
  };
  return {
    press(event: PointerEvent) {
      if (event.button !== 0 || (event.pointerType === "touch" && !isOnHandle(event))) return;
      event.preventDefault();
      plotOf(event).setPointerCapture(event.pointerId);
      const point = plotOf(event).querySelector<HTMLElement>(".wc-handle");
      point?.focus({ preventScroll: true, focusVisible: false });
      if (!isOnHandle(event)) follow(event);
    },
    move(event: PointerEvent) {
      if (plotOf(event).hasPointerCapture(event.pointerId)) follow(event);
    },
    // A touch that became a scroll is cancelled, and never arrives here.
    release(event: PointerEvent) {
      const isTap = !plotOf(event).hasPointerCapture(event.pointerId);
      if (event.pointerType === "touch" && isTap) follow(event);
    },
  };
}

export function handleView(area: Area, handle: Handle) {
  const { x, y } = handle;
  const sideways = typeof y === "number";
  const [min, max] = limits(x, area.x.domain());
  const onKey = (event: KeyboardEvent) => {
    if (!(event.key in ARROWS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [right, up] = ARROWS[event.key].map((steps) => steps * (event.shiftKey ? 10 : 1));
    if (sideways) moveTo(area, handle, x.value + (right + up) * x.step, y);
    else moveTo(area, handle, x.value + right * x.step, y.value + up * y.step);
  };
  // HTML rather than SVG, because browsers ignore touch-action inside an SVG.
  return html`<div class="wc-handle ${sideways ? "wc-sideways" : ""}" role="slider" tabindex="0"
    aria-label=${handle.label} aria-valuetext=${handle.text} aria-valuenow=${x.value}
    aria-valuemin=${min} aria-valuemax=${max} data-symbol=${handle.symbol ?? ""}
    aria-roledescription=${sideways ? "slider" : "point, moved with all four arrow keys"}
    style="translate:${area.x(x.value)}px ${area.y(sideways ? y : y.value)}px"
    @keydown=${onKey}></div>`;
}
