// Ten-fold cross-validation, one round at a time.
import { html, svg } from "lit/html.js";
import { tally } from "./arithmetic/folds";
import type { Figure } from "./figure";
import { choice, stepper } from "./parts/controls";
import { counted, percent } from "./parts/format";
import { CLASSES } from "./parts/gym";
import { legend, mark } from "./parts/marks";
import { type Area, linePath, plot, plotArea } from "./parts/plot";

type Fold = { label: number; right: boolean }[];
type Round = ReturnType<typeof tally>[number];

interface Data {
  setup: string;
  runs: { k: number; folds: Fold[] }[];
}

const HEAD = 22;
const ROW = 14;

/** The visitors in one pile for each fold, each pile above its round on the chart. */
function piles(area: Area, folds: Fold[], round: number) {
  const pitch = area.x(2) - area.x(1);
  const height = Math.ceil(folds[0].length / 2) * ROW + 8;
  const offset = Math.min(pitch / 4.6, 8);
  const pile = (visitors: Fold, fold: number) => {
    const centre = area.x(fold + 1);
    const isHeldOut = fold === round;
    const marks = visitors.map(({ label, right }, at) => {
      const [x, y] = [centre + (at % 2 ? offset : -offset), HEAD + 11 + ROW * Math.floor(at / 2)];
      return isHeldOut && !right
        ? svg`<path class="wc-miss" d="M${x - 3.5},${y - 3.5}l7,7m0,-7l-7,7" />`
        : mark(label, x, y, Math.min(4.4, offset * 0.75), !isHeldOut);
    });
    return svg`<rect class="wc-pile ${isHeldOut ? "wc-held-out" : ""}" rx="5"
      x=${centre - pitch / 2 + 1} y=${HEAD} width=${pitch - 2} height=${height} />${marks}`;
  };
  const { width } = area.layout;
  const middleOfRest = round < folds.length / 2 ? (round + folds.length + 3) / 2 : round / 2;
  return html`<div class="wc-plot" style="width:${width}px">
    <svg width=${width} height=${HEAD + height + 2} role="img"
      aria-label="The visitors in ${folds.length} folds, with fold ${round + 1} held out">
      ${folds.map(pile)}
      <text class="wc-direct-label wc-held-out" x=${area.x(round + 1)} y=${HEAD - 7}
        text-anchor="middle">Held out</text>
      <text class="wc-learning" x=${area.x(middleOfRest)} y=${HEAD - 7}
        text-anchor="middle">Training folds</text>
    </svg>
  </div>`;
}

function chart(area: Area, done: Round[]) {
  const { mean } = done[done.length - 1];
  return plot(area, {
    label: "Each round's accuracy, and the mean so far",
    marks: svg`
      <path class="wc-guide" d="M${area.left},${area.y(mean)}H${area.right}" />
      <path class="wc-curve" d=${linePath(
        area,
        done.map(({ mean }, at) => [at + 1, mean]),
      )} />
      ${done.map(
        ({ accuracy }, at) => svg`<circle class="wc-mark wc-round" cx=${area.x(at + 1)}
          cy=${area.y(accuracy)} r=${at === done.length - 1 ? 6 : 4} />`,
      )}
      <path class="wc-curve" d="M${area.right - 94},${area.top - 17}h16" />
      <text class="wc-direct-label wc-held-out" x=${area.right} y=${area.top - 13}
        text-anchor="end">Mean so far</text>`,
  });
}

export default {
  start: () => ({ round: 3, run: 1 }),

  show({ data, state: { round, run }, set, narrow, pictureWidth }) {
    const { k, folds } = data.runs[run];
    const rounds = tally(folds);
    const done = rounds.slice(0, round + 1);
    const { right, size, accuracy, mean } = rounds[round];
    const learnedFrom = folds.flat().length - size;
    const area = plotArea({
      width: pictureWidth,
      height: narrow ? 180 : 210,
      margin: { right: 4 },
      x: {
        domain: [0.5, folds.length + 0.5],
        label: "Round",
        ticks: folds.map((_, at) => at + 1),
        format: String,
      },
      y: {
        domain: [0.4, 1],
        label: "Accuracy",
        ticks: [0.4, 0.6, 0.8, 1],
        format: (value) => percent(value, 0),
      },
    });
    const line = ({ right, size, accuracy }: Round, at: number) =>
      html`<tr class=${at === round ? "wc-current" : at > round ? "wc-to-come" : ""}><th scope="row">${at + 1}</th>
        <td>${at <= round ? `${right} of ${size}` : "–"}</td>
        <td ?data-number=${at <= round}>${at <= round ? percent(accuracy, 0) : "–"}</td></tr>`;
    const summary = `Mean of ${done.length === rounds.length ? "all " : ""}${counted(done.length, "round")}`;
    return {
      view: html`
        ${stepper({
          step: round,
          names: folds.map((_, at) => `Round ${at + 1} of ${folds.length}`),
          onChange: (round) => set({ round }),
        })}
        <div class="wc-split wc-folds">
          <div class="wc-stack">
            ${legend(CLASSES, html`<b>✕ Wrong</b>`)}
            ${piles(area, folds, round)}
            ${chart(area, done)}
          </div>
          <div class="wc-stack">
            ${choice({
              label: "Model to judge",
              value: run,
              options: data.runs.map(({ k }, at) => [at, `k = ${k}`]),
              onChange: (run) => set({ run }),
            })}
            <div class="wc-working">
              <p>Learn from ${learnedFrom} visitors. Then predict the ${size} held out.</p>
              <table class="wc-sums">
                <thead><tr><th>Round</th><th>Right</th><th>Accuracy</th></tr></thead>
                <tbody>${rounds.map(line)}</tbody>
              </table>
              <p class="wc-outcome wc-reading"><span>${summary}</span> <b data-number>${percent(mean)}</b></p>
            </div>
          </div>
        </div>`,
      sentence: `Round ${round + 1} with k = ${k}: ${right} of the ${size} held-out visitors are predicted correctly, ${percent(accuracy, 0)}. ${summary}: ${percent(mean)}.`,
      python: () => `${data.setup}

folds = wc.cross_validate(wc.KNN(k=${k}), X, y, folds=${folds.length}, seed=1)
so_far = folds.scores[:${done.length}]
print("Accuracy in each round:", so_far)
print(f"Mean: {so_far.mean():.1%}")`,
    };
  },
} satisfies Figure<Data, { round: number; run: number }>;
