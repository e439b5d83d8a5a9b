// Each class has a colour and a shape: circle, triangle, square. The same as in whichclass.plot.
import { html, svg, type TemplateResult } from "lit/html.js";

/** Path data for one mark. The shapes have about the area of a circle of that radius. */
export function markPath(classIndex: number, x: number, y: number, radius = 5): string {
  const scaled = (factor: number) => (factor * radius).toFixed(1);
  const shapes = [
    () => `m${scaled(-1)},0a1,1 0 0 0 ${scaled(2)},0a1,1 0 0 0 ${scaled(-2)},0z`,
    () => `m0,${scaled(-1.35)}l${scaled(1.25)},${scaled(2.15)}h${scaled(-2.5)}z`,
    () => `m${scaled(-0.9)},${scaled(-0.9)}h${scaled(1.8)}v${scaled(1.8)}h${scaled(-1.8)}z`,
  ];
  return `M${x.toFixed(1)},${y.toFixed(1)}${shapes[classIndex]()}`;
}

/** One mark inside an SVG, at a position in pixels. */
export function mark(classIndex: number, x: number, y: number, radius = 5, faded = false) {
  return svg`<path class="wc-mark wc-class-${classIndex} ${faded ? "wc-faded" : ""}"
    d=${markPath(classIndex, x, y, radius)} />`;
}

/** A class's mark in running text, with its name after it. */
export function classLabel(classIndex: number, name: unknown = ""): TemplateResult {
  return html`<span class="wc-class-label wc-class-${classIndex}"><svg viewBox="0 0 14 14"
    aria-hidden="true">${mark(classIndex, 7, 7.5)}</svg>${name}</span>`;
}

/** The classes in order, then any further entries. */
export function legend(names: readonly string[], ...more: TemplateResult[]): TemplateResult {
  return html`<p class="wc-legend">${names.map((name, index) => classLabel(index, name))}${more}</p>`;
}
