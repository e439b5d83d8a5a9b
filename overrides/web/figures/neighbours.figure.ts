// One kNN prediction in five steps: history, newcomer, distances, the nearest, the vote.
import { html, nothing, svg } from "lit/html.js";
import {
  type Election,
  elect,
  type Metric,
  type Neighbour,
  type Pair,
} from "./arithmetic/neighbours";
import type { Figure } from "./figure";
import { choice, slider, stepper } from "./parts/controls";
import { dollars, fixed } from "./parts/format";
import {
  ballot,
  ballotSentence,
  CLASSES,
  HOURS,
  spokes,
  trueArea,
  type Visitors,
  visitorMarks,
} from "./parts/gym";
import { classLabel, legend } from "./parts/marks";
import { type Area, plot } from "./parts/plot";

interface State {
  step: number;
  newcomer: Pair;
  k: number;
  metric: Metric;
}

const STEPS = [
  "1. Past visitors",
  "2. A newcomer",
  "3. The distances",
  "4. The nearest",
  "5. The vote",
];
const [NEWCOMER, DISTANCES, NEAREST, VOTE] = [1, 2, 3, 4];

function narration({ step, k, metric }: State, visitors: number, voters: number): string {
  const extra = voters > k ? `Ties for last place make it ${voters}.` : "";
  const nearest = k === 1 ? "nearest visitor" : `${k} nearest`;
  return [
    `We know the hours and income of ${visitors} past visitors, and which of them enrolled.`,
    "A newcomer arrives. We know their hours and income. Will they enrol?",
    metric === "euclidean"
      ? "Measure the straight line to every visitor, from the gaps in hours and in income."
      : "For every visitor, add the gap in hours to the gap in income.",
    `Keep the ${nearest} and ignore everyone else. ${extra}`,
    `The ${nearest} ${k === 1 ? "casts the only vote" : "vote for their own class"}. ${extra}`,
  ][step];
}

function historyTable({ points, labels }: Visitors, rows: number, newcomer?: Pair) {
  const cells = ([hours, income]: Pair) =>
    html`<td>${fixed(hours, 1)}</td><td>${fixed(income, 1)}</td>`;
  return html`<table class="wc-sums">
    <thead><tr><th>Outcome</th><th>Hours</th><th>Income</th></tr></thead>
    <tbody>
      ${newcomer ? html`<tr class="wc-newcomer"><th scope="row">Newcomer: ?</th>${cells(newcomer)}</tr>` : nothing}
      ${points.slice(0, rows).map(
        (point, row) => html`<tr>
          <th scope="row">${classLabel(labels[row], CLASSES[labels[row]])}</th>${cells(point)}</tr>`,
      )}
      <tr class="wc-aside"><td colspan="3">and ${points.length - rows} more</td></tr>
    </tbody>
  </table>`;
}

function distanceTable({ ranked, voters }: Election, { step, metric }: State, rows: number) {
  const voting = step >= NEAREST ? voters.length : ranked.length;
  const line = ({ label, gaps, distance }: Neighbour, rank: number) => {
    const [hours, income] = gaps.map((gap) => fixed(gap, 1));
    return html`<tr class=${rank < voting ? "" : "wc-left-out"}>
      <th scope="row">${classLabel(label, rank + 1)}<span class="wc-visually-hidden">${CLASSES[label]}</span></th>
      <td>${metric === "euclidean" ? `√(${hours}² + ${income}²)` : `${hours} + ${income}`}</td>
      <td ?data-number=${step >= NEAREST && rank < voting}>${fixed(distance)}</td>
    </tr>`;
  };
  // When the voters do not all fit, skip to where they end.
  const lines = ranked.slice(0, Math.max(rows, voters.length + 1)).map(line);
  if (step >= NEAREST && lines.length > rows) {
    const skipped = lines.length - rows + 1;
    const gap = html`<tr class="wc-aside"><td colspan="3">and ${skipped} more, down to</td></tr>`;
    lines.splice(rows - 3, skipped, gap);
  }
  return html`<table class="wc-sums">
    <thead><tr><th>Rank</th><th>From the gaps</th><th>Distance</th></tr></thead>
    <tbody>${lines.slice(0, rows)}</tbody>
  </table>`;
}

/** Everywhere as near as the last voter: a circle, or for Manhattan distance a diamond. */
function reach(area: Area, { newcomer, metric, step }: State, { voters, winner }: Election) {
  const radius = area.x(voters[voters.length - 1].distance) - area.x(0);
  const [x, y] = [area.x(newcomer[0]), area.y(newcomer[1])];
  const look = `wc-reach ${step === VOTE ? `wc-class-${winner}` : ""}`;
  return metric === "euclidean"
    ? svg`<circle class=${look} cx=${x} cy=${y} r=${radius} />`
    : svg`<path class=${look}
        d="M${x - radius},${y}L${x},${y - radius}L${x + radius},${y}L${x},${y + radius}z" />`;
}

/** Each voter's rank, as in the table, on whichever side of it has most room. */
function rankLabels(area: Area, points: Pair[], newcomer: Pair, { voters }: Election) {
  const taken = [...points, newcomer].map(([x, y]): Pair => [area.x(x), area.y(y)]);
  return voters.map(({ row, label }, rank) => {
    const [x, y] = taken[row];
    const outwards = Math.atan2(y - taken[points.length][1], x - taken[points.length][0]);
    const spots = [0, 0.8, -0.8, 1.6, -1.6, 2.3, -2.3].map(
      (turn): Pair => [x + 14 * Math.cos(outwards + turn), y + 14 * Math.sin(outwards + turn)],
    );
    // 13 pixels are room enough, so that the outward side wins wherever it is free.
    const room = (spot: Pair) =>
      Math.min(13, ...taken.map((other) => Math.hypot(other[0] - spot[0], other[1] - spot[1])));
    const spot = spots.reduce((best, next) => (room(next) > room(best) ? next : best));
    taken.push(spot);
    return svg`<text class="wc-direct-label wc-class-${label}" text-anchor="middle"
      x=${spot[0]} y=${spot[1] + 4}>${rank + 1}</text>`;
  });
}

export default {
  start: ({ newcomer }) => ({ step: VOTE, newcomer, k: 5, metric: "euclidean" }),

  show({ data, state, set, narrow, pictureWidth }) {
    const { step, newcomer, k, metric } = state;
    const election = elect(data.points, data.labels, newcomer, k, metric);
    const { voters } = election;
    const story = narration(state, data.points.length, voters.length);
    const position = `${newcomer[0]} hours a week, income ${dollars(newcomer[1] * 10_000)}`;
    const area = trueArea(
      [pictureWidth, narrow ? 330 : 396],
      { domain: [0, 10], label: HOURS },
      { domain: [2, 12], label: "Income, in $10,000s" },
      1,
      24,
    );
    const isChosen = step >= NEAREST;
    const reached = isChosen ? voters.map(({ row }) => data.points[row]) : data.points;
    const picture = plot(area, {
      label: "Past visitors by hours of exercise and income",
      clipped: isChosen ? reach(area, state, election) : nothing,
      marks: [
        step >= DISTANCES
          ? spokes(area, newcomer, reached, metric === "manhattan", isChosen ? "" : "wc-faded")
          : nothing,
        visitorMarks(area, data, isChosen ? voters : undefined),
        isChosen ? rankLabels(area, data.points, newcomer, election) : nothing,
      ],
      handle:
        step < NEWCOMER
          ? undefined
          : {
              label: "Newcomer",
              text: position,
              symbol: "?",
              x: { value: newcomer[0], step: 0.1, max: 10 },
              y: { value: newcomer[1], step: 0.1, max: 12 },
              onMove: (...newcomer) => set({ newcomer }),
            },
    });
    const rows = (narrow ? 6 : 11) + (step === VOTE ? 0 : 5);
    const nearest = `The nearest is at a distance of ${fixed(voters[0].distance)}.`;
    return {
      view: html`
        ${stepper({ step, names: STEPS, onChange: (step) => set({ step }) })}
        <div class="wc-split wc-neighbours">
          <div class="wc-stack">
            ${legend(CLASSES, html`<span class="wc-newcomer-key">Newcomer</span>`)}
            ${picture}
            <div class="wc-controls">
              ${slider({
                label: "Neighbours, k",
                value: k,
                min: 1,
                max: 15,
                onChange: (k) => set({ k, step: Math.max(step, NEAREST) }),
              })}
              ${choice<Metric>({
                label: "Distance",
                value: metric,
                options: [
                  ["euclidean", "Euclidean"],
                  ["manhattan", "Manhattan"],
                ],
                onChange: (metric) => set({ metric, step: Math.max(step, DISTANCES) }),
              })}
            </div>
          </div>
          <div class="wc-working">
            <p class="wc-narration">${story}</p>
            ${
              step >= DISTANCES
                ? distanceTable(election, state, rows)
                : historyTable(data, rows - 1 - step, step === NEWCOMER ? newcomer : undefined)
            }
            ${step === VOTE ? ballot(election) : nothing}
          </div>
        </div>`,
      sentence:
        step === VOTE
          ? `Newcomer: ${position}. ${ballotSentence(election)}`
          : `Step ${STEPS[step]}. ${story} ${step >= DISTANCES ? nearest : ""}`,
      python: () => `${data.setup}

model = wc.KNN(k=${k}, metric="${metric}", scale=False).fit(X, y)
model.explain({"Hours": ${newcomer[0]}, "Income": ${newcomer[1]}})`,
    };
  },
} satisfies Figure<Visitors & { newcomer: Pair }, State>;
