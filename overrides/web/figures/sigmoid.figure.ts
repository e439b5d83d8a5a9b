// Logistic regression on three scales: move the coefficients, and follow one visitor through them.
import { html, nothing, svg } from "lit/html.js";
import type { Pair } from "./arithmetic/neighbours";
import { predict } from "./arithmetic/sigmoid";
import type { Figure } from "./figure";
import { slider } from "./parts/controls";
import { fixed } from "./parts/format";
import { HOURS } from "./parts/gym";
import { type Area, type Axis, linePath, plot, plotArea } from "./parts/plot";

interface Data {
  intercept: number;
  slope: number;
  /** Hours, and the share of visitors with about those hours who enrolled. */
  observed: Pair[];
}

interface State {
  intercept: number;
  slope: number;
  hours: number;
}

type Scale = keyof ReturnType<typeof predict>;

const MOST_HOURS = 12;
const ALONG = Array.from({ length: 121 }, (_, at) => (at * MOST_HOURS) / 120);

function curve(area: Area, { intercept, slope }: State, scale: Scale) {
  // Odds soon run into the millions, and a path that long draws badly.
  const at = (x: number) => Math.min(predict(intercept, slope, x)[scale], 100);
  return svg`<path class="wc-curve" d=${linePath(
    area,
    ALONG.map((x) => [x, at(x)]),
  )} />`;
}

function guide(area: Area, hours: number) {
  return svg`<path class="wc-guide" d="M${area.x(hours)},${area.top}V${area.bottom}" />`;
}

/** A low plot above the probabilities, whose horizontal axis it shares. */
function strip(state: State, scale: Scale, y: Axis, width: number, height: number) {
  const x: Axis = { domain: [0, MOST_HOURS], label: "", ticks: [] };
  const area = plotArea({ width, height, x, y, margin: { bottom: 6, left: 30 } });
  const value = predict(state.intercept, state.slope, state.hours)[scale];
  const isInView = value >= y.domain[0] && value <= y.domain[1];
  return plot(area, {
    label: `${y.label}, against hours of exercise`,
    clipped: [guide(area, state.hours), curve(area, state, scale)],
    marks: isInView
      ? svg`<circle class="wc-mark" cx=${area.x(state.hours)} cy=${area.y(value)} r="5" />`
      : nothing,
  });
}

function link(name: string, value: string, sum: unknown, oneMoreHour: string) {
  return html`<div class="wc-outcome">
    <p class="wc-reading"><b>${name}</b> <b data-number>${value}</b></p>
    <p>${sum}</p>
    <p class="wc-aside">${oneMoreHour}</p>
  </div>`;
}

/** Small odds keep a couple of figures, so that they do not read as zero. */
function readable(odds: number): string {
  return fixed(odds, odds >= 1000 ? 0 : Math.max(2, 1 - Math.floor(Math.log10(odds))));
}

const change = (by: number, digits: number) =>
  `${by < 0 ? "takes off" : "adds"} ${fixed(Math.abs(by), digits)}`;

export default {
  start: ({ intercept, slope }) => ({ intercept, slope, hours: 7 }),

  show({ data, state, set, narrow, pictureWidth: width }) {
    const { intercept, slope, hours } = state;
    const { logOdds, odds, probability } = predict(intercept, slope, hours);
    const next = predict(intercept, slope, hours + 1);
    const area = plotArea({
      width,
      height: narrow ? 190 : 216,
      margin: { left: 30 },
      x: { domain: [0, MOST_HOURS], label: HOURS },
      y: { domain: [0, 1], label: "Probability of enrolling: an S", ticks: [0, 0.5, 1] },
    });
    const stripHeight = narrow ? 90 : 104;
    const coefficient = (label: string, name: "intercept" | "slope", limit: number) =>
      slider({
        label,
        value: state[name],
        text: fixed(state[name]),
        min: -limit,
        max: limit,
        step: 0.01,
        onChange: (value) => set({ [name]: value }),
      });
    const probabilities = plot(area, {
      label: "The probability of enrolling against hours, with the shares who really enrolled",
      marks: svg`
        ${guide(area, hours)}
        ${curve(area, state, "probability")}
        ${data.observed.map(
          ([x, share]) =>
            svg`<circle class="wc-observed" cx=${area.x(x)} cy=${area.y(share)} r="3" />`,
        )}`,
      handle: {
        label: "Visitor",
        text: `${hours} hours a week`,
        x: { value: hours, step: 0.1 },
        y: probability,
        onMove: (hours) => set({ hours }),
      },
    });
    const sign = slope < 0 ? "−" : "+";
    return {
      view: html`
        <div class="wc-controls">
          ${coefficient("Intercept", "intercept", 6)} ${coefficient("Slope", "slope", 1.5)}
        </div>
        <div class="wc-split wc-sigmoid">
          <div class="wc-stack">
            ${strip(state, "logOdds", { domain: [-6, 6], label: "Log-odds: a straight line", ticks: [-6, 0, 6] }, width, stripHeight)}
            ${strip(state, "odds", { domain: [0, 10], label: "Odds: never below 0", ticks: [0, 5, 10] }, width, stripHeight)}
            ${probabilities}
          </div>
          <div class="wc-working">
            <p>A visitor who exercises <b>${fixed(hours, 1)} hours</b></p>
            ${link(
              "Log-odds",
              fixed(logOdds),
              `${fixed(intercept)} ${sign} ${fixed(Math.abs(slope))} × ${fixed(hours, 1)}`,
              `Each extra hour ${change(slope, 2)}.`,
            )}
            ${link(
              "Odds",
              readable(odds),
              html`e<sup>${fixed(logOdds)}</sup>`,
              `Each extra hour multiplies by ${fixed(next.odds / odds)}.`,
            )}
            ${link(
              "Probability",
              fixed(probability, 3),
              `${readable(odds)} ÷ (1 + ${readable(odds)})`,
              `The next hour ${change(next.probability - probability, 3)}.`,
            )}
          </div>
        </div>`,
      sentence: `At ${hours} hours a week, the log-odds are ${fixed(logOdds)}, the odds are ${readable(odds)} and the probability of enrolling is ${fixed(probability, 3)}.`,
      python: () => `
import numpy as np
import whichclass as wc

intercept, slope, hours = ${intercept}, ${slope}, ${hours}
log_odds = intercept + slope * hours
odds = np.exp(log_odds)
print("Log-odds:", round(log_odds, 3))
print("Odds:", odds)
print("Probability:", odds / (1 + odds))

# The coefficients that fit the visitors best
gym = wc.load("gym")
wc.LogisticRegression().fit(gym[["Hours"]], gym["Enroll"]).summary()`,
    };
  },
} satisfies Figure<Data, State>;
