// Bayes' theorem by counting: test a crowd, then look only at those who test positive.
import { html, svg } from "lit/html.js";
import { EXACT_CROWD, type Screening, screen } from "./arithmetic/thousand-people";
import type { Figure } from "./figure";
import { slider } from "./parts/controls";
import { percent, whole } from "./parts/format";
import { classLabel, markPath } from "./parts/marks";
import { fraction, result } from "./parts/working";

const CROWD = 1000;
const PER_ROW = 40;
/** Per 1,000. The stops crowd together among rare conditions, where the answer moves fastest. */
const PREVALENCES = [1, 2, 3, 5, 10, 20, 30, 50, 100, 150, 200, 300, 400, 500];

/** The people who got one test result, those with the condition first. */
function group(name: string, ill: number, well: number, width: number) {
  const gap = (width - 14) / PER_ROW;
  const marks = (classIndex: number, first: number, count: number) => {
    const people = Array.from({ length: count }, (_, index) => {
      const [column, row] = [(first + index) % PER_ROW, Math.floor((first + index) / PER_ROW)];
      return markPath(
        classIndex,
        gap * (column + 0.5),
        gap * (row + 0.5),
        gap * (classIndex ? 0.38 : 0.33),
      );
    });
    return svg`<path class="wc-class-${classIndex}" d=${people.join("")} />`;
  };
  return html`<div class="wc-crowd wc-tested-${name}">
    <p><b>${whole(ill + well)} ${ill + well === 1 ? "tests" : "test"} ${name}</b>
      <span>${classLabel(1, `${ill} ill`)} ${classLabel(0, `${well} well`)}</span></p>
    <svg width=${gap * PER_ROW} height=${gap * Math.ceil((ill + well) / PER_ROW)} aria-hidden="true">
      ${marks(0, ill, well)}${marks(1, 0, ill)}
    </svg>
  </div>`;
}

function rounding(state: Screening): string {
  const [drawn, exact] = [screen(state, CROWD), screen(state, EXACT_CROWD)];
  const share = `${drawn.truePositives} of ${whole(drawn.positives)}, or ${percent(drawn.posterior, 2)}`;
  const expected = [exact.truePositives, exact.falsePositives].map(
    (count) => (count * CROWD) / EXACT_CROWD,
  );
  return expected.every(Number.isInteger)
    ? `The picture shows ${share}. At these settings, nobody has to be rounded.`
    : `On average, ${expected[0]} ill and ${expected[1]} well people in 1,000 test positive. Rounded to whole people, the picture shows ${share}. A crowd of 100,000 needs no rounding.`;
}

function tree(state: Screening) {
  const { ill, well, truePositives, falsePositives, posterior } = screen(state, EXACT_CROWD);
  const branch = (
    classIndex: number,
    name: string,
    count: number,
    rate: number,
    positives: number,
  ) =>
    html`<div>
      <p>${result(whole(count))}${classLabel(classIndex, name)}</p>
      <span>× ${rate}%</span>
      <p class="wc-tested-positive">${result(whole(positives))} test positive</p>
    </div>`;
  return html`<div class="wc-working">
    <div class="wc-tree">
      <p>Scaled up to <b>${whole(EXACT_CROWD)}</b> people</p>
      ${branch(1, "ill", ill, state.sensitivity, truePositives)}
      ${branch(0, "well", well, 100 - state.specificity, falsePositives)}
    </div>
    <div class="wc-outcome">
      <p>Chance of illness, if positive</p>
      <p class="wc-answer">${fraction(whole(truePositives), `${whole(truePositives)} + ${whole(falsePositives)}`)}
        = ${result(percent(posterior, 2))}</p>
    </div>
  </div>`;
}

function python({ prevalence, sensitivity, specificity }: Screening): string {
  return `
import whichclass as wc

prevalence, sensitivity, specificity = ${prevalence / 1000}, ${sensitivity / 100}, ${specificity / 100}

ill = round(100_000 * prevalence)
well = 100_000 - ill
found = round(ill * sensitivity)
false_alarms = round(well * (1 - specificity))
print(f"Of {ill:,} ill people, {found:,} test positive.")
print(f"Of {well:,} well people, {false_alarms:,} test positive.")

# A test is a classifier, and the chance that a positive is right is its precision.
actual = [1] * ill + [0] * well
tested = [1] * found + [0] * (ill - found) + [1] * false_alarms + [0] * (well - false_alarms)
print(f"P(ill | positive) = {wc.confusion(actual, tested).precision:.2%}")`;
}

export default {
  start: (data) => data,

  show({ state, set, pictureWidth }) {
    const [drawn, exact] = [screen(state, CROWD), screen(state, EXACT_CROWD)];
    const rate = (label: string, key: "sensitivity" | "specificity") =>
      slider({
        label,
        value: state[key],
        min: 50,
        max: 100,
        text: `${state[key]}%`,
        onChange: (value) => set({ [key]: value }),
      });
    return {
      view: html`
        <div class="wc-controls wc-screening">
          ${slider({
            label: "Prevalence",
            value: PREVALENCES.indexOf(state.prevalence),
            min: 0,
            max: PREVALENCES.length - 1,
            text: `${state.prevalence} in 1,000`,
            onChange: (stop) => set({ prevalence: PREVALENCES[stop] }),
          })}
          ${rate("Sensitivity", "sensitivity")}${rate("Specificity", "specificity")}
        </div>
        <div class="wc-split">
          <div class="wc-crowds">
            ${group("positive", drawn.truePositives, drawn.falsePositives, pictureWidth)}
            ${group("negative", drawn.falseNegatives, drawn.trueNegatives, pictureWidth)}
          </div>
          ${tree(state)}
        </div>
        <p class="wc-aside">${rounding(state)}</p>`,
      sentence: `Of 100,000 people, ${whole(exact.truePositives)} who are ill and ${whole(exact.falsePositives)} who are well test positive. Someone who tests positive is ill with probability ${percent(exact.posterior, 2)}.`,
      python: () => python(state),
    };
  },
} satisfies Figure<Screening, Screening>;
