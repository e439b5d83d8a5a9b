// Naive Bayes on a table small enough to count: every cell can be changed.
import { html, nothing } from "lit/html.js";
import { classify, type Problem, type Row } from "./arithmetic/naive-bayes-by-hand";
import type { Figure, Scene } from "./figure";
import { choice, slider } from "./parts/controls";
import { percent } from "./parts/format";
import { classLabel } from "./parts/marks";
import { literal } from "./parts/python";
import { fraction, result, shareBar, shareOfScores, significant } from "./parts/working";

interface Data extends Problem {
  features: { name: string; levels: string[] }[];
}

const CLASSES = ["Not poor", "Poor"];
const MOST_ROWS = 12;

function people({ data: { features }, state: { rows, newcomer }, set }: Scene<Data, Problem>) {
  const switches = (who: string, values: string[], onChange: (values: string[]) => void) =>
    features.map(({ name, levels }, feature) => {
      const value = values[feature];
      const other = levels[1 - levels.indexOf(value)];
      return html`<td><button type="button" class=${value === newcomer[feature] ? "wc-match" : ""}
        aria-label="${who}, ${name}: ${value}" title="Change to ${other}"
        @click=${() => onChange(values.with(feature, other))}>${value}</button></td>`;
    });
  const person = (row: Row, index: number) => {
    const who = `Person ${index + 1}`;
    const change = (changes: Partial<Row>) =>
      set({ rows: rows.with(index, { ...row, ...changes }) });
    const isLastOfClass = rows.filter(({ label }) => label === row.label).length === 1;
    const unlessLast = (action: (event: Event) => void) => (isLastOfClass ? nothing : action);
    const remove = ({ target }: Event) => {
      // The last row's button is about to go, and the keyboard's place would go with it.
      if (index === rows.length - 1) {
        (target as Element)
          .closest("tr")
          ?.previousElementSibling?.querySelector<HTMLElement>(".wc-remove")
          ?.focus();
      }
      set({ rows: rows.toSpliced(index, 1) });
    };
    const hint = (action: string) =>
      isLastOfClass ? "Each class needs at least one person" : action;
    return html`<tr class="wc-class-${row.label}">
      ${switches(who, row.values, (values) => change({ values }))}
      <td><button type="button" aria-label="${who}, Poverty: ${CLASSES[row.label]}"
        aria-disabled=${isLastOfClass} title=${hint(`Change to ${CLASSES[1 - row.label]}`)}
        @click=${unlessLast(() => change({ label: 1 - row.label }))}
        >${classLabel(row.label, CLASSES[row.label])}</button></td>
      <td><button type="button" class="wc-remove" aria-label="Remove person ${index + 1}"
        aria-disabled=${isLastOfClass} title=${hint("Remove")} @click=${unlessLast(remove)}>×</button></td>
    </tr>`;
  };
  const isFull = rows.length === MOST_ROWS;
  const isAnyClassAlone = CLASSES.some(
    (_, c) => rows.filter(({ label }) => label === c).length === 1,
  );
  return html`<div class="wc-people">
    <table class="wc-counts">
      <colgroup><col><col><col><col></colgroup>
      <thead><tr>${features.map(({ name }) => html`<th scope="col">${name}</th>`)}
        <th scope="col" colspan="2">Poverty</th></tr></thead>
      <tbody>${rows.map(person)}</tbody>
      <tfoot><tr>${switches("Newcomer", newcomer, (newcomer) => set({ newcomer }))}
        <th scope="row" colspan="2">← Newcomer</th></tr></tfoot>
    </table>
    <div>
      <p class="wc-aside">Press a cell to change it. Shaded cells match the newcomer.
        ${isAnyClassAlone ? "Each class must keep one person." : nothing}</p>
      <button type="button" class="wc-button" aria-disabled=${isFull}
        @click=${() => isFull || set({ rows: [...rows, { values: newcomer, label: 0 }] })}>Add a row</button>
    </div>
  </div>`;
}

function settings({ state, set }: Scene<Data, Problem>) {
  return html`<div class="wc-controls">
    ${slider({ label: "Smoothing", value: state.smoothing, min: 0, max: 5, onChange: (smoothing) => set({ smoothing }) })}
    ${choice({
      label: "Count education",
      value: state.copies,
      options: ["Once", "Twice", "Three times"].map((name, index) => [index + 1, name] as const),
      onChange: (copies) => set({ copies }),
    })}
  </div>`;
}

function remark(problem: Problem): string {
  const { scores, factors } = classify(problem);
  const skipped = factors.find((factor) => factor.skipped);
  const erased = CLASSES.filter((_, c) => scores[c] === 0);
  if (erased.length === 2) return "Both scores are 0, so the priors stand in. Add some smoothing.";
  if (erased.length) return `One zero has erased “${erased[0]}”, whatever the other evidence says.`;
  if (skipped) return `Nobody in the table is “${skipped.value}”, so that is skipped.`;
  if (problem.copies > 1) return "The copies add no new facts, yet each one is multiplied in.";
  return "Each probability is that class’s share of the two scores.";
}

function working(problem: Problem) {
  const { rows, smoothing } = problem;
  const { sizes, priors, factors, scores, posteriors } = classify(problem);
  const line = (name: string, cell: (c: number) => unknown) =>
    html`<tr><th scope="row">${name}</th>${CLASSES.map((_, c) => html`<td>${cell(c)}</td>`)}</tr>`;
  const plus = (count: number, added: number) => (added ? `${count}+${added}` : count);
  const likelihoods = factors.map((factor, index) => {
    const isCopy = factor === factors[index - 1];
    return line(isCopy ? "× again" : `× ${factor.value}`, (c) => {
      if (factor.skipped) return "skipped";
      const value = result(significant(factor.likelihoods[c]));
      if (isCopy) return value;
      return html`${fraction(plus(factor.counts[c], smoothing), plus(sizes[c], factor.added))} = ${value}`;
    });
  });
  return html`<div class="wc-working wc-product">
    <table class="wc-sums">
      <thead><tr><td></td>${CLASSES.map((name, c) => html`<th scope="col">${classLabel(c, name)}</th>`)}</tr></thead>
      <tbody>
        ${line("Prior", (c) => html`${fraction(sizes[c], rows.length)} = ${result(significant(priors[c]))}`)}
        ${likelihoods}
      </tbody>
      <tfoot>${line("= Score", (c) => result(significant(scores[c])))}</tfoot>
    </table>
    ${shareOfScores("poor", scores)}${shareBar(CLASSES, posteriors)}
    <p class="wc-aside">${remark(problem)}</p>
  </div>`;
}

function python({ features }: Data, { rows, newcomer, smoothing, copies }: Problem): string {
  const names = features.map(({ name }) => name);
  const copyLines = Array.from({ length: copies - 1 }, (_, copy) =>
    ["people", "newcomer"]
      .map((table) => `${table}["${names[0]}${copy + 2}"] = ${table}["${names[0]}"]\n`)
      .join(""),
  );
  return `
import pandas as pd
import whichclass as wc

# In the Poverty column, 1 is poor and 0 is not.
people = pd.DataFrame([
${rows.map(({ values, label }) => `    ${literal([...values, label])},`).join("\n")}
], columns=${literal([...names, "Poverty"])})
newcomer = {${names.map((name, feature) => `${literal(name)}: ${literal(newcomer[feature])}`).join(", ")}}
${copyLines.join("")}
model = wc.NaiveBayes(smoothing=${smoothing})
model.fit(people.drop(columns="Poverty"), people["Poverty"])
model.explain(newcomer)`;
}

export default {
  start: ({ rows, newcomer, smoothing, copies }) => ({ rows, newcomer, smoothing, copies }),

  show(scene) {
    const { data, state } = scene;
    const { scores, posteriors } = classify(state);
    return {
      view: html`
        <div class="wc-split wc-even">
          <div class="wc-stack">${people(scene)}${settings(scene)}</div>
          ${working(state)}
        </div>`,
      sentence: `For ${state.newcomer.join(" and ")}, poor scores ${significant(scores[1])} and not poor ${significant(scores[0])}, so the probability of poverty is ${percent(posteriors[1])}. ${remark(state)}`,
      python: () => python(data, state),
    };
  },
} satisfies Figure<Data, Problem>;
