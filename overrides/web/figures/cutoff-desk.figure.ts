// One cutoff, seen at once in the scores, the confusion matrix, ROC, gains and cost.
import { html, svg } from "lit/html.js";
import { type Costs, judge, type ScoreGroup } from "./arithmetic/cutoff-desk";
import type { Figure, Scene } from "./figure";
import { slider } from "./parts/controls";
import { dollars, fixed, percent } from "./parts/format";
import { classLabel, legend } from "./parts/marks";
import { type Area, type Axis, linePath, plot, plotArea } from "./parts/plot";
import { result } from "./parts/working";

type Point = [number, number];

interface Data {
  k: number;
  /** From the lowest score to the highest. */
  groups: ScoreGroup[];
  roc: Point[];
  gains: Point[];
}

interface State extends Costs {
  cutoff: number;
}

type Desk = Scene<Data, State>;
type Outcome = ReturnType<typeof judge>;

function scores(
  { data: { groups, k }, state: { cutoff }, set, pictureWidth, narrow }: Desk,
  now: Outcome,
) {
  const tallest = (kind: "positives" | "negatives") =>
    Math.max(...groups.map((group) => group[kind]));
  const headroom = 0.22 * (tallest("positives") + tallest("negatives"));
  const area = plotArea({
    width: pictureWidth,
    height: narrow ? 260 : 300,
    margin: { top: 33, left: 32, right: 4 },
    x: { domain: [-0.05, 1.05], label: `Score: the vote of ${k} neighbours` },
    y: {
      domain: [-tallest("negatives") - 0.7 * headroom, tallest("positives") + headroom],
      label: "Visitors",
      format: (count) => String(Math.abs(count)),
    },
  });
  const { left, right, top, bottom } = area;
  const x = area.x(cutoff);
  const bar = (classIndex: number, score: number, count: number) =>
    svg`<path class="wc-score-bar wc-class-${classIndex} ${score > cutoff ? "" : "wc-faded"}"
      d="M${area.x(score)},${area.y(0)}V${area.y(count)}" />`;
  const corner = (classIndex: number, isFlagged: boolean, text: string) =>
    svg`<text class="wc-direct-label wc-class-${classIndex}" x=${isFlagged ? right - 6 : left + 6}
      y=${classIndex ? top + 26 : bottom - 8} text-anchor=${isFlagged ? "end" : "start"}>${text}</text>`;
  return plot(area, {
    label: "The scores of those who enrolled, above the line, and of those who did not, below it",
    marks: svg`<path class="wc-flagged" d="M${x},${top}H${right}V${bottom}H${x}z" />
      ${groups.map(({ score, positives, negatives }) => [bar(1, score, positives), bar(0, score, -negatives)])}
      <path class="wc-baseline" d="M${left},${area.y(0)}H${right}" />
      <path class="wc-marker" d="M${x},${top}V${bottom}" />
      <text class="wc-direct-label" x=${Math.min(right - 38, Math.max(left + 62, x))} y=${top - 20}
        text-anchor="middle">Cutoff ${fixed(cutoff)}</text>
      ${corner(1, false, `▲ ${now.fn} missed`)}${corner(1, true, `▲ ${now.tp} found`)}
      ${corner(0, false, `● ${now.tn} left alone`)}
      ${corner(0, true, `● ${now.fp} false ${now.fp === 1 ? "alarm" : "alarms"}`)}`,
    handle: {
      label: "Cutoff",
      text: fixed(cutoff),
      x: { value: cutoff, step: 0.01, min: 0, max: 1 },
      y: area.y.invert(top),
      onMove: (cutoff) => set({ cutoff }),
    },
  });
}

function matrix(now: Outcome) {
  const { tp, fn, fp, tn, total } = now;
  const cell = (classIndex: number, count: number, name: string) =>
    html`<td class="wc-class-${classIndex}" style="--share:${count / total}">${result(String(count))} ${name}</td>`;
  const rate = (name: string, top: number, bottom: number, value: number | null) =>
    html`<tr><th scope="row">${name}</th><td class="wc-aside">${top}/${bottom}</td>
      <td>${result(percent(value))}</td></tr>`;
  return html`<div class="wc-working">
    <table class="wc-matrix">
      <thead><tr><td></td>${["No", "Yes"].map(
        (name, c) => html`<th scope="col">Actual<br>${classLabel(c, name)}</th>`,
      )}</tr></thead>
      <tbody>
        <tr><th scope="row">Predicted<br>No</th>${cell(0, tn, "left alone")}${cell(1, fn, "missed")}</tr>
        <tr><th scope="row">Predicted<br>Yes</th>${cell(0, fp, "false alarms")}${cell(1, tp, "found")}</tr>
      </tbody>
    </table>
    <table class="wc-sums wc-rates">
      ${rate("Accuracy", tp + tn, total, now.accuracy)}
      ${rate("Sensitivity", tp, tp + fn, now.sensitivity)}
      ${rate("Specificity", tn, tn + fp, now.specificity)}
      ${rate("Precision", tp, tp + fp, now.precision)}
    </table>
    <p class="wc-aside">${tp + fp ? "A score above the cutoff is flagged as Yes. A score equal to it is not." : "Nobody is flagged, so precision has nothing to divide by."}</p>
  </div>`;
}

function here(area: Area, x: number | null, y: number | null) {
  const [across, up] = [area.x(x ?? 0), area.y(y ?? 0)];
  return svg`<path class="wc-guide" d="M${area.left},${up}H${across}V${area.bottom}" />
    <circle class="wc-here" cx=${across} cy=${up} r="5.5" />`;
}

function charts({ data, state, width, narrow }: Desk, now: Outcome) {
  const small = Math.floor(narrow ? (width - 12) / 2 : (width - 24) / 3);
  const share = (label: string): Axis => ({ domain: [0, 1], label, ticks: [0, 0.5, 1] });
  const curve = (name: string, across: string, points: Point[], at: number | null) => {
    const layout = { width: small, height: narrow ? 165 : 190, margin: { left: 28 } };
    const area = plotArea({ ...layout, x: share(across), y: share(`${name}: sensitivity`) });
    return plot(area, {
      label: `The ${name} curve, with this cutoff at ${fixed(at)} across and ${fixed(now.sensitivity)} up`,
      marks: svg`<path class="wc-chance" d="M${area.left},${area.bottom}L${area.right},${area.top}" />
        <path class="wc-curve" d=${linePath(area, points)} />${here(area, at, now.sensitivity)}`,
    });
  };

  // The cost only changes where the cutoff passes a score, so it is a staircase.
  const steps = [...new Set([0, ...data.groups.map(({ score }) => score), 1])];
  const stairs = steps.flatMap((from, step): Point[] => {
    const { cost } = judge(data.groups, from, state);
    return [
      [from, cost],
      [steps[step + 1] ?? 1, cost],
    ];
  });
  const costs = stairs.map(([, cost]) => cost);
  const low = costs.indexOf(Math.min(...costs));
  const cheapestSteps = steps
    .map((_, step) => stairs.slice(2 * step, 2 * step + 2))
    .filter(([[, cost]]) => cost === costs[low]);
  const area = plotArea({
    width: narrow ? width : small,
    height: narrow ? 150 : 190,
    margin: { left: 48 },
    x: share("Cutoff"),
    y: { domain: [0, Math.max(...costs)], label: "Cost of mistakes", format: dollars },
  });
  const [middle, level] = [area.x((stairs[low][0] + stairs[low + 1][0]) / 2), area.y(costs[low])];
  const labelX = Math.max(area.left + 28, Math.min(area.right - 16, middle));
  const labelY = level + (area.bottom - level > 22 ? 18 : -12);
  const view = html`<div class="wc-small-charts">
    ${curve("ROC", "1 − specificity", data.roc, 1 - (now.specificity ?? 1))}
    ${curve("Gains", "Share flagged", data.gains, now.flaggedShare)}
    ${plot(area, {
      label: "The total cost of mistakes at each cutoff",
      marks: svg`<path class="wc-curve" d=${linePath(area, stairs)} />
        <path class="wc-cheapest" d=${cheapestSteps.map((step) => linePath(area, step)).join("")} />
        ${here(area, state.cutoff, now.cost)}
        <text class="wc-cheapest" text-anchor="middle" y=${labelY}
          x=${labelX}>cheapest</text>`,
    })}
  </div>`;
  return { view, cheapest: costs[low] };
}

function python({ k }: Data, { cutoff, costFp, costFn }: State): string {
  return `
import whichclass as wc

train, valid = wc.split(wc.load("gym"), stratify="Enroll", train_size=0.6, seed=1)
features = ["Age", "Income", "Hours"]
model = wc.KNN(k=${k}).fit(train[features], train["Enroll"])
scores = model.predict_proba(valid[features])[:, 1]

cutoff = ${cutoff}
costs = wc.best_cutoff(valid["Enroll"], scores, cost_fp=${costFp}, cost_fn=${costFn})
print(f"Cost at this cutoff: \${costs.cost_at(cutoff):,.0f}. Lowest cost: \${costs.cost:,.0f}.")
wc.confusion(valid["Enroll"], scores, cutoff=cutoff)`;
}

export default {
  start: () => ({ cutoff: 0.5, costFp: 5, costFn: 10 }),

  show(desk) {
    const { data, state, set } = desk;
    const now = judge(data.groups, state.cutoff, state);
    const { view, cheapest } = charts(desk, now);
    const price = (label: string, key: keyof Costs) =>
      slider({
        label,
        value: state[key],
        min: 1,
        max: 20,
        text: dollars(state[key]),
        onChange: (value) => set({ [key]: value }),
      });
    return {
      view: html`
        <div class="wc-split">
          <div class="wc-stack">${legend(["Did not enrol", "Enrolled"])}${scores(desk, now)}</div>
          ${matrix(now)}
        </div>
        ${view}
        <div class="wc-split">
          <div class="wc-controls">${price("A false alarm costs", "costFp")}${price("A miss costs", "costFn")}</div>
          <div class="wc-working wc-bill">
            <p>${now.fp} × ${dollars(state.costFp)} + ${now.fn} × ${dollars(state.costFn)} = ${result(dollars(now.cost))}</p>
            <p class="wc-aside">${now.cost === cheapest ? "No cutoff costs less." : html`The cheapest cutoff costs ${result(dollars(cheapest))}.`}</p>
          </div>
        </div>`,
      sentence: `A cutoff of ${fixed(state.cutoff)} finds ${now.tp} and misses ${now.fn} of those who enrolled. False alarms: ${now.fp}. Sensitivity is ${percent(now.sensitivity)}, specificity ${percent(now.specificity)} and precision ${percent(now.precision)}. The mistakes cost ${dollars(now.cost)}.`,
      python: () => python(data, state),
    };
  },
} satisfies Figure<Data, State>;
