// A numeric feature in Naive Bayes: the height of each class's curve is its likelihood.
import { guard } from "lit/directives/guard.js";
import { html, svg } from "lit/html.js";
import { weigh } from "./arithmetic/class-densities";
import type { Figure, Scene } from "./figure";
import { choice, slider } from "./parts/controls";
import { percent } from "./parts/format";
import { classLabel, legend, mark } from "./parts/marks";
import { linePath, plot, plotArea } from "./parts/plot";
import { result, shareBar, shareOfScores, significant } from "./parts/working";

type Density = "normal" | "kernel";

/** Whatever comes in pairs is per class. */
interface Feature {
  name: string;
  label: string;
  step: number;
  start: number;
  /** The point stays within the measurements that the survey saw. */
  observed: [number, number];
  /** `normal` and `kernel` hold the density at each of these values. */
  grid: number[];
  normal: number[][];
  kernel: number[][];
  edges: number[];
  bars: number[][];
  mean: number[];
  sd: number[];
  bandwidth: number[];
}

interface Data {
  features: Feature[];
  prior: number;
}

interface State {
  feature: Feature;
  density: Density;
  value: number;
  prior: number;
}

const CLASSES = ["No diabetes", "Diabetes"];

function densitiesAt({ feature, density }: State, value: number): number[] {
  const place = Math.round((value - feature.grid[0]) / feature.step);
  return feature[density].map((curve) => curve[place]);
}

function pictures({ state, set, pictureWidth: width, narrow }: Scene<Data, State>) {
  const { feature, density, value, prior } = state;
  const { grid, edges, bars } = feature;
  const [min, max] = feature.observed;
  const within = grid.filter((x) => min <= x && x <= max);
  const domain = [grid[0], grid[grid.length - 1]] as const;
  const margin = { left: 42 };
  // One height for both kinds of curve, so that switching shows only how they differ.
  const tallest = Math.max(...[feature.normal, feature.kernel, bars].flat(2));
  const upper = plotArea({
    width,
    height: narrow ? 200 : 240,
    margin: { ...margin, bottom: 24 },
    x: { domain, label: "" },
    y: { domain: [0, 1.15 * tallest], label: "Density within each class" },
  });
  const lower = plotArea({
    width,
    height: narrow ? 145 : 160,
    margin: { ...margin, top: 32 },
    x: { domain, label: feature.label },
    y: {
      domain: [0, 1],
      label: "Probability of diabetes",
      ticks: [0, 0.5, 1],
      format: (share) => percent(share, 0),
    },
  });
  const histogram = (heights: number[]) =>
    heights.flatMap((height, bin) => [
      [edges[bin], height] as const,
      [edges[bin + 1], height] as const,
    ]);
  const posteriorAt = (x: number) => weigh(densitiesAt(state, x), prior).posteriors[1] ?? prior;
  const x = upper.x(value);
  return html`<div>
    ${legend(CLASSES, html`<span class="wc-aside">Bars: the data</span>`)}
    ${plot(upper, {
      label: `One ${density} curve of ${feature.name} for each class, over its histogram`,
      clipped: guard([feature, density, width], () =>
        CLASSES.map(
          (_, c) => svg`<g class="wc-class-${c}">
          <path class="wc-histogram"
            d=${linePath(upper, [[edges[0], 0], ...histogram(bars[c]), [edges[edges.length - 1], 0]])} />
          <path class="wc-curve" d=${linePath(
            upper,
            grid.map((x, place) => [x, feature[density][c][place]]),
          )} />
        </g>`,
        ),
      ),
      marks: svg`<path class="wc-marker" d="M${x},${upper.top}V${upper.bottom}" />
        ${densitiesAt(state, value).map((height, c) => mark(c, x, upper.y(height), 6))}`,
      handle: {
        label: "Measurement",
        text: `${feature.name} ${value}`,
        x: { value, step: feature.step, min, max },
        y: upper.y.invert(upper.top + 6),
        onMove: (value) => set({ value }),
      },
    })}
    ${plot(lower, {
      label: `The probability of diabetes at each ${feature.name}`,
      marks: svg`<path class="wc-guide" d="M${lower.left},${lower.y(prior)}H${lower.right}" />
        <text x=${lower.left + 4} y=${lower.y(prior) + (prior > 0.8 ? 14 : -5)}>Prior</text>
        <path class="wc-curve" d=${linePath(
          lower,
          within.map((x) => [x, posteriorAt(x)]),
        )} />
        <path class="wc-marker" d="M${x},${lower.top}V${lower.bottom}" />
        <circle class="wc-here" cx=${x} cy=${lower.y(posteriorAt(value))} r="5" />`,
    })}
  </div>`;
}

function working(state: State) {
  const { feature, density, value, prior } = state;
  const densities = densitiesAt(state, value);
  const { priors, scores, posteriors } = weigh(densities, prior);
  const line = (name: string, values: number[], write: (text: string) => unknown = result) =>
    html`<tr><th scope="row">${name}</th>${values.map((value) => html`<td>${write(significant(value))}</td>`)}</tr>`;
  const shape =
    density === "normal"
      ? [line("Mean", feature.mean, String), line("SD", feature.sd, String)]
      : line("Bandwidth", feature.bandwidth, String);
  return html`<div class="wc-working wc-product">
    <p class="wc-answer">${feature.name} = <b>${value}</b></p>
    <table class="wc-sums">
      <thead><tr><th scope="col">Diabetes?</th>
        ${["No", "Yes"].map((name, c) => html`<th scope="col">${classLabel(c, name)}</th>`)}</tr></thead>
      <tbody class="wc-aside">${shape}</tbody>
      <tbody>${line("Prior", priors)}${line("× Density", densities)}</tbody>
      <tfoot>${line("= Score", scores)}</tfoot>
    </table>
    ${shareOfScores("yes", scores)}${shareBar(["No", "Yes"], posteriors)}
    <p class="wc-aside">${
      Math.max(...densities) > 1
        ? "A density above 1 is fine. It is the area under a curve that must come to 1."
        : "Each probability is that class’s share of the two scores."
    }</p>
  </div>`;
}

function python({ feature: { name }, density, value, prior }: State): string {
  return `
import whichclass as wc

adults = wc.load("diabetes")  # in the Diabetes column, 1 is yes and 0 is no

model = wc.NaiveBayes(density="${density}", priors={0: ${significant(1 - prior)}, 1: ${prior}})
model.fit(adults[["${name}"]], adults["Diabetes"])
model.explain({"${name}": ${value}})`;
}

export default {
  start: ({ features: [feature], prior }) => ({
    feature,
    density: "normal",
    value: feature.start,
    prior,
  }),

  show(scene) {
    const { data, state, set } = scene;
    const { feature, density, value, prior } = state;
    const densities = densitiesAt(state, value);
    return {
      view: html`
        <div class="wc-controls wc-density-controls">
          ${choice({
            label: "Feature",
            value: feature,
            options: data.features.map((option) => [option, option.name] as const),
            onChange: (feature) => set({ feature, value: feature.start }),
          })}
          ${choice<Density>({
            label: "Curves",
            value: density,
            options: [
              ["normal", "Normal"],
              ["kernel", "Kernel"],
            ],
            onChange: (density) => set({ density }),
          })}
          ${slider({ label: "Prior: diabetes", value: prior, min: 0.01, max: 0.99, step: 0.01, text: percent(prior, 0), onChange: (prior) => set({ prior }) })}
        </div>
        <div class="wc-split wc-densities">${pictures(scene)}${working(state)}</div>`,
      sentence: `At ${feature.name} ${value}, the ${density} density is ${significant(densities[1])} with diabetes and ${significant(densities[0])} without. With a prior of ${percent(prior, 0)}, the probability of diabetes is ${percent(weigh(densities, prior).posteriors[1])}.`,
      python: () => python(state),
    };
  },
} satisfies Figure<Data, State>;
