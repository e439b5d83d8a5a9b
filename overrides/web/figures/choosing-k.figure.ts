// What each k predicts everywhere, beside its training and cross-validated error.
import { html, svg } from "lit/html.js";
import type { Pair } from "./arithmetic/neighbours";
import type { Figure } from "./figure";
import { slider } from "./parts/controls";
import { percent, whole } from "./parts/format";
import { CLASSES, HOURS, type Visitors } from "./parts/gym";
import { legend, markPath } from "./parts/marks";
import { linePath, plot, plotArea } from "./parts/plot";

interface Candidate {
  k: number;
  training: number;
  validation: number;
  /** Path data for where "enrol" is predicted, with both axes running from 0 to `gridSize`. */
  region: string;
}

interface Data extends Visitors {
  domains: Pair[];
  gridSize: number;
  candidates: Candidate[];
  best: number;
}

/** Errors this close to the lowest are within the luck of the folds. */
const AS_GOOD = 0.0251;

function verdict({ candidates, best }: Data, chosen: number): [string, string] {
  const { validation, region } = candidates[chosen];
  if (chosen === best)
    return ["Lowest error.", "Of those tried, this k does best on unseen visitors."];
  if (validation - candidates[best].validation < AS_GOOD) {
    return [
      "About right.",
      `On unseen visitors it does nearly as well as k = ${candidates[best].k}.`,
    ];
  }
  if (chosen < best) return ["Too small.", "The map bends around single visitors, which is noise."];
  if (!region) return ["Far too large.", "The larger class wins every vote, wherever you stand."];
  return ["Too large.", "Distant visitors outvote the near ones, and the pattern blurs."];
}

function regions(data: Data, { k, region }: Candidate, width: number, height: number) {
  const area = plotArea({
    width,
    height,
    margin: { left: 28 },
    x: { domain: data.domains[0], label: HOURS },
    y: {
      domain: data.domains[1],
      label: "Income, in thousands of dollars",
      format: (income) => whole(income / 1000),
    },
  });
  const [across, up] = [area.right - area.left, area.bottom - area.top];
  const size = data.gridSize;
  const marksOf = (label: number) =>
    data.points
      .filter((_, row) => data.labels[row] === label)
      .map(([x, y]) => markPath(label, area.x(x), area.y(y), width > 340 ? 3.8 : 3.2))
      .join("");
  return plot(area, {
    label: `The visitors, over a map of the class predicted with k = ${k}`,
    clipped: svg`<g transform="translate(${area.left} ${area.bottom}) scale(${across / size} ${-up / size})">
      <path class="wc-region wc-class-0" d="M0,0H${size}V${size}H0z${region}" />
      <path class="wc-region wc-class-1" d=${region} /></g>`,
    marks: [0, 1].map(
      (label) => svg`<path class="wc-mark wc-class-${label}" d=${marksOf(label)} />`,
    ),
  });
}

function errors(
  { candidates }: Data,
  chosen: number,
  width: number,
  height: number,
  onMove: (chosen: number) => void,
) {
  const last = candidates.length - 1;
  const area = plotArea({
    width,
    height,
    margin: { left: 34 },
    x: {
      domain: [-0.6, last + 0.2],
      label: "k, in growing steps",
      ticks: candidates.map((_, at) => at).filter((at) => at % 2 === 0),
      format: (at) => String(candidates[at].k),
    },
    y: { domain: [0, 0.4], label: "Error", format: (error) => percent(error, 0) },
  });
  const curve = (kind: "training" | "validation") =>
    linePath(
      area,
      candidates.map((candidate, at) => [at, candidate[kind]]),
    );
  const { k, training, validation } = candidates[chosen];
  return plot(area, {
    label: "Training error rises with k. Cross-validated error falls, then rises.",
    marks: svg`
      <path class="wc-guide" d="M${area.x(chosen)},${area.top}V${area.bottom}" />
      <g class="wc-training">
        <path class="wc-curve" d=${curve("training")} />
        <circle class="wc-mark" cx=${area.x(chosen)} cy=${area.y(training)} r="5" />
        <text class="wc-direct-label" x=${area.x(1.6)} y=${area.y(0.07)}>Training</text>
      </g>
      <g class="wc-validation">
        <path class="wc-curve" d=${curve("validation")} />
        <text class="wc-direct-label" x=${area.x(1.6)} y=${area.y(0.335)}>Cross-validated</text>
      </g>`,
    handle: {
      label: "Point on the error curve",
      text: `k = ${k}`,
      x: { value: chosen, step: 1, min: 0, max: last },
      y: validation,
      onMove,
    },
  });
}

export default {
  start: () => ({ chosen: 0 }),

  show({ data, state: { chosen }, set, width, narrow, pictureWidth }) {
    const candidate = data.candidates[chosen];
    const { k, training, validation } = candidate;
    const choose = (chosen: number) => set({ chosen });
    const [headline, reason] = verdict(data, chosen);
    const rows = data.points.length;
    const line = (name: string, error: number) => html`<tr><th scope="row">${name}</th>
      <td>${whole(error * rows)}/${rows}</td><td><b data-number>${percent(error)}</b></td></tr>`;
    return {
      view: html`
        <div class="wc-controls">${slider({
          label: "Neighbours, k",
          value: chosen,
          text: String(k),
          min: 0,
          max: data.candidates.length - 1,
          onChange: choose,
        })}</div>
        <div class="wc-split wc-choosing-k">
          <div class="wc-stack">
            ${legend(CLASSES)}
            ${regions(data, candidate, pictureWidth, narrow ? 290 : 380)}
          </div>
          <div class="wc-stack">
            ${errors(data, chosen, narrow ? width : 250, narrow ? 200 : 236, choose)}
            <div class="wc-working">
              <table class="wc-sums">
                <thead><tr><th>With k = ${k}</th><th>Wrong</th><th>Error</th></tr></thead>
                <tbody>${line("Training", training)}${line("Cross-validated", validation)}</tbody>
              </table>
              <p class="wc-outcome"><b>${headline}</b> ${reason}</p>
            </div>
          </div>
        </div>`,
      sentence: `With k = ${k}, training error is ${percent(training)} and cross-validated error is ${percent(validation)}. ${headline} ${reason}`,
      python: () => `${data.setup}

model = wc.KNN(k=${k}).fit(X, y)
folds = wc.cross_validate(model, X, y, folds=10, seed=1)
print(f"Training error: {1 - model.score(X, y):.1%}")
print(f"Cross-validated error: {1 - folds.mean:.1%}")`,
    };
  },
} satisfies Figure<Data, { chosen: number }>;
