// Pieces of written-out arithmetic, for a `.wc-working` panel.
import { html, nothing } from "lit/html.js";
import { percent } from "./format";
import { classLabel } from "./marks";

/** A result that the figure's Python also prints. */
export function result(text: string) {
  return html`<b data-number>${text}</b>`;
}

export function fraction(top: unknown, bottom: unknown) {
  return html`<span class="wc-fraction"><span>${top}</span><span
    class="wc-visually-hidden"> over </span><span>${bottom}</span></span>`;
}

/** Three significant digits, as "0.24", "0.00462" or "1.9e-6". */
export function significant(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return rounded > 0 && rounded < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** The division that turns the second class's score into its probability. */
export function shareOfScores(name: string, scores: readonly number[]) {
  if (!scores.some(Boolean)) return nothing;
  const terms = scores.map(significant);
  return html`<p class="wc-equation wc-division"><span>P(${name})</span>
    <span>= ${fraction(terms[1], terms.join(" + "))}</span></p>`;
}

/** One bar, shared out among the classes. */
export function shareBar(names: readonly string[], shares: readonly (number | null)[]) {
  return html`<div class="wc-shares">
    <div aria-hidden="true">${shares.map(
      (share, c) => html`<i class="wc-class-${c}" style="width:${100 * (share ?? 0)}%"></i>`,
    )}</div>
    <p>${shares.map(
      (share, c) => html`<span>${classLabel(c, names[c])} ${result(percent(share))}</span>`,
    )}</p>
  </div>`;
}
