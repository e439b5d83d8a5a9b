// The logistic curve: move its coefficients, and follow one visitor from log-odds to probability.
import { html, svg } from "lit/html.js";
import { predict } from "./arithmetic/sigmoid";
import type { Figure } from "./figure";
import { slider } from "./parts/controls";
import { fixed } from "./parts/format";
import { linePath, plot, plotArea } from "./parts/plot";

interface State {
  intercept: number;
  slope: number;
  hours: number;
}

export default {
  start: ({ intercept, slope }) => ({ intercept, slope, hours: 7 }),

  show({ state: { intercept, slope, hours }, set, pictureWidth }) {
    const { probability } = predict(intercept, slope, hours);
    const area = plotArea({
      width: pictureWidth,
      height: 240,
      x: { domain: [0, 15], label: "Hours of exercise a week" },
      y: { domain: [0, 1], label: "Probability of enrolling" },
    });
    const curve = area.x
      .ticks(150)
      .map((x) => [x, predict(intercept, slope, x).probability] as const);
    return {
      view: html`
        <div class="wc-split">
          ${plot(area, {
            label: "The probability of enrolling against hours of exercise",
            marks: svg`<path class="wc-curve" d=${linePath(area, curve)} />`,
            handle: {
              label: "Visitor",
              text: `${hours} hours`,
              x: { value: hours, step: 0.1 },
              y: probability,
              onMove: (hours) => set({ hours }),
            },
          })}
          <div class="wc-working">
            <p class="wc-outcome">Probability <b data-number>${fixed(probability, 3)}</b></p>
          </div>
        </div>
        <div class="wc-controls">
          ${slider({ label: "Slope", value: slope, min: -2, max: 2, step: 0.01, onChange: (slope) => set({ slope }) })}
        </div>`,
      sentence: `At ${hours} hours, the probability is ${fixed(probability, 3)}.`,
      python: () => `
import numpy as np

print(1 / (1 + np.exp(-(${intercept} + ${slope} * ${hours}))))`,
    };
  },
} satisfies Figure<Omit<State, "hours">, State>;
