// The same visitors in three sets of units, which give three different sets of neighbours.
import { html, svg } from "lit/html.js";
import { elect, gapsBetween, type Pair, squaredShares } from "./arithmetic/neighbours";
import type { Figure } from "./figure";
import { choice } from "./parts/controls";
import { dollars, fixed, percent, whole } from "./parts/format";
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
import { legend, mark } from "./parts/marks";
import { type Axis, plot } from "./parts/plot";

interface Data extends Visitors {
  newcomer: Pair;
  mean: Pair;
  sd: Pair;
  /** The visitor whose distance is worked out in full. */
  example: number;
}

type Units = "dollars" | "thousands" | "z-scores";

interface State {
  units: Units;
  newcomer: Pair;
}

const K = 5;
const FEATURES = ["Hours", "Income"];
const DOMAINS: Pair[] = [
  [0, 10],
  [20_000, 120_000],
];

/** The points never move. Only the numbers along the axes change. */
function axesIn(units: Units, { mean, sd }: Data): Axis[] {
  if (units === "z-scores") {
    return DOMAINS.map((domain, at) => ({
      domain,
      label: `${FEATURES[at]}, as a z-score`,
      ticks: [-2, -1, 0, 1, 2]
        .map((z) => mean[at] + z * sd[at])
        .filter((value) => value >= domain[0] && value <= domain[1]),
      format: (value) => whole((value - mean[at]) / sd[at]),
    }));
  }
  const income: Omit<Axis, "domain"> =
    units === "dollars"
      ? { label: "Income, in dollars", format: whole }
      : { label: "Income, in thousands of dollars", format: (value) => whole(value / 1000) };
  return [
    { domain: DOMAINS[0], label: HOURS },
    { domain: DOMAINS[1], ...income },
  ];
}

/** With enough decimals that a tiny share does not read as 0%, nor the rest as 100%. */
function sharesAsText(shares: (number | null)[]): string[] {
  const least = Math.min(...shares.map(Number));
  const digits = least > 0 ? Math.max(1, -Math.floor(Math.log10(100 * least))) : 1;
  return shares.map((share) => percent(share, digits));
}

function pythonFor({ setup, example }: Data, { units, newcomer }: State): string {
  const [hours, income] = newcomer;
  const inThousands = units === "thousands";
  const gaps = `(X.iloc[${example}] - newcomer).abs()${units === "z-scores" ? " / X.std()" : ""}`;
  return `import pandas as pd
${setup}${inThousands ? '\nX["Income"] = X["Income"] / 1000' : ""}
newcomer = pd.Series({"Hours": ${hours}, "Income": ${inThousands ? income / 1000 : income}})

gaps = ${gaps}  # to visitor A
total = (gaps**2).sum()
for name, gap in gaps.items():
    share = f"{gap**2 / total:.10%}" if total else "undefined"
    print(f"{name}: gap {gap:,.3f}, squared {gap**2:,.3f}, share {share}")
print(f"Distance: {total**0.5:,.2f}")

model = wc.KNN(k=${K}, scale=${units === "z-scores" ? "True" : "False"}).fit(X, y)
model.explain(newcomer)`;
}

export default {
  start: ({ newcomer }) => ({ units: "dollars", newcomer }),

  show({ data, state, set, narrow, pictureWidth }) {
    const { units, newcomer } = state;
    const divisors = { dollars: [1, 1], thousands: [1, 1000], "z-scores": data.sd }[units] as Pair;
    const election = elect(data.points, data.labels, newcomer, K, "euclidean", divisors);
    const example = data.points[data.example];
    const gaps = gapsBetween(example, newcomer, divisors);
    const { squares, shares, distance } = squaredShares(gaps);
    const shareTexts = sharesAsText(shares);
    const digits = { dollars: [2, 0], thousands: [2, 2], "z-scores": [3, 3] }[units];

    const [x, y] = axesIn(units, data);
    const area = trueArea([pictureWidth, narrow ? 280 : 350], x, y, data.sd[1] / data.sd[0], 52);
    const radius = election.voters[K - 1].distance;
    // In dollars the ellipse is miles wide. Past a point, more width changes nothing in view.
    const across = Math.min(area.x(radius * divisors[0]) - area.x(0), 6000);
    const up = area.y(0) - area.y(radius * divisors[1]);
    const [exampleX, exampleY] = [area.x(example[0]), area.y(example[1])];
    const picture = plot(area, {
      label: `Past visitors, with the region that holds the newcomer's ${K} nearest`,
      clipped: svg`<ellipse class="wc-reach wc-class-${election.winner}"
        cx=${area.x(newcomer[0])} cy=${area.y(newcomer[1])} rx=${across} ry=${up} />`,
      marks: svg`
        ${spokes(area, newcomer, [example], true, "wc-guide")}
        ${visitorMarks(area, data, election.voters)}
        ${mark(data.labels[data.example], exampleX, exampleY)}
        <text class="wc-direct-label" x=${exampleX} y=${exampleY - 11} text-anchor="middle">A</text>`,
      handle: {
        label: "Newcomer",
        text: `${newcomer[0]} hours a week, income ${dollars(newcomer[1])}`,
        symbol: "?",
        x: { value: newcomer[0], step: 0.1, max: DOMAINS[0][1] },
        y: { value: newcomer[1], step: 100, max: DOMAINS[1][1] },
        onMove: (...newcomer) => set({ newcomer }),
      },
    });

    return {
      view: html`
        ${choice<Units>({
          label: "Measure in",
          value: units,
          options: [
            ["dollars", "Dollars"],
            ["thousands", "Thousands"],
            ["z-scores", "z-scores"],
          ],
          onChange: (units) => set({ units }),
        })}
        <div class="wc-split wc-scaling">
          <div class="wc-stack">
            ${legend(CLASSES, html`<span class="wc-newcomer-key">Newcomer</span>`)}
            ${picture}
          </div>
          <div class="wc-working">
            <b>From the newcomer to visitor A</b>
            <table class="wc-sums">
              <thead><tr><th>Feature</th><th>Gap</th><th>Squared</th></tr></thead>
              <tbody>${FEATURES.map(
                (name, at) => html`<tr><th scope="row">${name}</th>
                  <td data-number>${fixed(gaps[at], digits[at])}</td>
                  <td data-number>${fixed(squares[at], digits[at])}</td></tr>`,
              )}</tbody>
            </table>
            <p class="wc-reading"><span>Distance, √(sum)</span> <b data-number>${fixed(distance)}</b></p>
            <div class="wc-outcome wc-feature-shares">
              <b>Share of that sum</b>
              ${FEATURES.map(
                (name, at) => html`<p class="wc-reading">
                  <span>${name}</span> <span data-number>${shareTexts[at]}</span>
                  <span class="wc-meter"><i style="width:${100 * (shares[at] ?? 0)}%"></i></span></p>`,
              )}
            </div>
            ${ballot(election)}
          </div>
        </div>`,
      sentence: `In ${units}, income's share of the squared distance to visitor A is ${shareTexts[1]}. ${ballotSentence(election)}`,
      python: () => pythonFor(data, state),
    };
  },
} satisfies Figure<Data, State>;
