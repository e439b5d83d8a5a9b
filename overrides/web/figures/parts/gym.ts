// What the figures about gym visitors share.
import { html, svg } from "lit/html.js";
import type { Election, Pair } from "../arithmetic/neighbours";
import { percent } from "./format";
import { classLabel, mark } from "./marks";
import { type Area, type Axis, MARGIN, plotArea } from "./plot";

export interface Visitors {
  /** Python that loads them into `X` and `y`. */
  setup: string;
  points: Pair[];
  labels: number[];
}

export const CLASSES = ["Did not enrol", "Enrolled"];
export const PREDICTIONS = ["will not enrol", "will enrol"];
export const HOURS = "Hours of exercise a week";

/**
 * An area in which 1 along x is as long as `yPerX` along y, so that a circle looks like one.
 * One axis runs a little past its domain to fill the space.
 */
export function trueArea(room: Pair, x: Axis, y: Axis, yPerX: number, left: number): Area {
  const height = room[1];
  const width = Math.min(room[0], 1.2 * height);
  const [across, up] = [width - left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  const span = ({ domain }: Axis) => domain[1] - domain[0];
  const unit = Math.min(across / span(x), (up * yPerX) / span(y));
  return plotArea({
    width,
    height,
    margin: { left },
    x: { ...x, domain: [x.domain[0], x.domain[0] + across / unit] },
    y: { ...y, domain: [y.domain[0], y.domain[0] + (up * yPerX) / unit] },
  });
}

/** Every visitor. When there are voters, they stand out from the rest. */
export function visitorMarks(area: Area, visitors: Visitors, voters?: Election["voters"]) {
  return visitors.points.map(([x, y], row) => {
    const isVoter = voters?.some((voter) => voter.row === row);
    return mark(visitors.labels[row], area.x(x), area.y(y), isVoter ? 6 : 5, isVoter === false);
  });
}

/** A line from the newcomer to each of `to`: straight, or across and then up. */
export function spokes(area: Area, from: Pair, to: Pair[], bent: boolean, look: string) {
  const start = `M${area.x(from[0])},${area.y(from[1])}`;
  const ends = to.map(([x, y]) => `${bent ? `H${area.x(x)}V` : `L${area.x(x)},`}${area.y(y)}`);
  return svg`<path class="wc-spokes ${look}" d=${ends.map((end) => start + end).join("")} />`;
}

const TIE_BREAKS = {
  votes: "",
  distance: "Tied: the nearer voters win.",
  "class size": "Tied: the larger class wins.",
  order: "Tied: the first class wins.",
};

export function ballot({ votes, voters, winner, decidedBy }: Election) {
  const share = (count: number) => count / voters.length;
  return html`<div class="wc-outcome wc-ballot">
    ${[1, 0].map(
      (label) => html`<p class="wc-class-${label}">
        ${classLabel(label, CLASSES[label])}
        <span class="wc-meter"><i style="width:${100 * share(votes[label])}%"></i></span>
        <b data-number>${votes[label]}</b>
        <span data-number>${percent(share(votes[label]), 0)}</span>
      </p>`,
    )}
    <div class="wc-predicted wc-class-${winner}">
      <span>Prediction: <b data-prediction=${winner}>${PREDICTIONS[winner]}</b></span>
      <small>${TIE_BREAKS[decidedBy]}</small>
    </div>
  </div>`;
}

export function ballotSentence({ votes, voters, winner, decidedBy }: Election): string {
  const count = `Of the ${voters.length} nearest, ${votes[1]} enrolled and ${votes[0]} did not.`;
  return `${count} ${TIE_BREAKS[decidedBy]} Prediction: ${PREDICTIONS[winner]}.`;
}
