// Conditional probability: cross out part of a table, and stretch what is left to a new whole.
import { html, nothing } from "lit/html.js";
import {
  CELLS,
  condition,
  countOf,
  type EventName,
  type Question,
} from "./arithmetic/probability-table";
import { ratio, sum } from "./arithmetic/ratio";
import type { Figure, Scene } from "./figure";
import { choice } from "./parts/controls";
import { counted, fixed, whole } from "./parts/format";
import { literal } from "./parts/python";
import { fraction, result } from "./parts/working";

type Data = Pick<Question, "counts">;

const DEGREES = ["STEM", "other"] as const;
const JOBS = ["employed", "not employed"] as const;
const MOST = 999;

const capital = (name: string) => name[0].toUpperCase() + name.slice(1);
const named = (names: readonly EventName[]) => names.map((name) => [name, capital(name)] as const);
const cellName = (cell: number) => `${capital(DEGREES[cell >> 1])}, ${JOBS[cell % 2]}`;

function role(cell: number, { event, given }: Question): string {
  if (!CELLS[given].includes(cell)) return "wc-ruled-out";
  return CELLS[event].includes(cell) ? "wc-wanted" : "wc-possible";
}

/** A rectangle cut into the table's four cells, each with an area in proportion to its count. */
function areas(counts: number[], question: Question, width: number, height: number) {
  const rows = DEGREES.map((degree) => countOf(counts, degree));
  const tiles = counts.map((count, cell) => {
    const across = width * (ratio(count, rows[cell >> 1]) ?? 0.5);
    const down = height * (ratio(rows[cell >> 1], sum(rows)) ?? 0);
    const corner = `${cell < 2 ? "top" : "bottom"}:0;${cell % 2 ? "right" : "left"}:0`;
    const hasRoomForName = across > 84 && down > (across > 150 ? 36 : 52);
    return html`<div class=${role(cell, question)} style="${corner};width:${across}px;height:${down}px">
      ${count && across > 9 * String(count).length && down > 14 ? html`<b>${count}</b>` : nothing}
      ${count && hasRoomForName ? cellName(cell) : nothing}
    </div>`;
  });
  return html`<div class="wc-areas" style="height:${height}px" aria-hidden="true">${tiles}</div>`;
}

function table({ state, set }: Scene<Data, Question>) {
  const { counts, given } = state;
  const entry = (cell: number) => {
    const onInput = ({ target }: { target: HTMLInputElement }) =>
      target.validity.valid && set({ counts: counts.with(cell, target.valueAsNumber) });
    const onBlur = ({ target }: { target: HTMLInputElement }) => {
      target.value = String(counts[cell]);
    };
    return html`<td class=${role(cell, state)}><input type="number" inputmode="numeric" required
      min="0" max=${MOST} aria-label=${cellName(cell)} .value=${String(counts[cell])}
      @input=${onInput} @blur=${onBlur}></td>`;
  };
  const total = (name: EventName) =>
    html`<td class=${name === given ? "wc-new-whole" : ""}>${whole(countOf(counts, name))}</td>`;
  return html`<div class="wc-two-way">
    <table class="wc-counts">
      <thead><tr><th scope="col">Degree</th>
        ${JOBS.map((job) => html`<th scope="col">${capital(job)}</th>`)}<th scope="col">Total</th></tr></thead>
      <tbody>
        ${DEGREES.map(
          (degree, row) => html`<tr><th scope="row">${capital(degree)}</th>
            ${entry(2 * row)}${entry(2 * row + 1)}${total(degree)}</tr>`,
        )}
        <tr><th scope="row">Total</th>${JOBS.map(total)}${total("everyone")}</tr>
      </tbody>
    </table>
    <p class="wc-aside">Type any whole counts from 0 to ${MOST}.</p>
  </div>`;
}

function verdict(question: Question): string {
  const { conditional, marginal, independent } = condition(question);
  if (conditional === null) return "Nobody is left to count, so there is nothing to divide by.";
  if (question.given === "everyone") return "With nothing given, all the graduates count.";
  if (independent) return "The condition changes nothing: the two events are independent.";
  const way = conditional > (marginal ?? 0) ? "raises" : "lowers";
  return `The condition ${way} the chance from ${fixed(marginal, 3)}: the two events are not independent.`;
}

function working(question: Question) {
  const { event, given } = question;
  const { total, inEvent, inGiven, inBoth, ...chance } = condition(question);
  const line = (name: string, top: number, bottom: number, value: number | null) =>
    html`<p class="wc-equation"><span>P(${name})</span>
      <span>= ${fraction(whole(top), whole(bottom))} = ${result(fixed(value, 3))}</span></p>`;
  const steps =
    given === "everyone"
      ? line(event, inEvent, total, chance.marginal)
      : html`${line(`${event} and ${given}`, inBoth, total, chance.joint)}
        ${line(given, inGiven, total, chance.evidence)}
        <div class="wc-answer">${line(`${event} | ${given}`, inBoth, inGiven, chance.conditional)}</div>
        <p class="wc-aside">Line 3 is also line 1 divided by line 2.</p>`;
  return html`<div class="wc-working">${steps}<p class="wc-outcome">${verdict(question)}</p></div>`;
}

function python({ counts, event, given }: Question): string {
  if (!sum(counts)) return 'print("The table is empty, so every probability is undefined.")';
  const test = (name: EventName) =>
    `graduates["${JOBS.some((job) => job === name) ? "Job" : "Degree"}"] == ${literal(name)}`;
  const start = `
import pandas as pd

kinds = pd.DataFrame({
    "Degree": ["STEM", "STEM", "other", "other"],
    "Job": ["employed", "not employed", "employed", "not employed"],
})
graduates = kinds.loc[kinds.index.repeat(${literal(counts)})]  # one row each

# The mean of a column of True and False is the share that is True.
event = ${test(event)}
print(f"P(${event}) = {event.mean():.3f}")`;
  if (given === "everyone") return start;
  return `${start}

given = ${test(given)}
print(f"P(${event} and ${given}) = {(event & given).mean():.3f}")
print(f"P(${given}) = {given.mean():.3f}")
if given.any():
    print(f"P(${event} | ${given}) = {event[given].mean():.3f}")
else:
    print("P(${event} | ${given}) is undefined: nobody is left to count.")`;
}

export default {
  start: ({ counts }) => ({ counts, event: "employed", given: "STEM" }),

  show(scene) {
    const { state, set, width, narrow } = scene;
    const { counts, event, given } = state;
    const { total, inGiven, inBoth, conditional } = condition(state);
    const left = counts.map((count, cell) => (CELLS[given].includes(cell) ? count : 0));
    const [across, down] = narrow ? [width, 116] : [(width - 36) / 2, 170];
    const events = named([...JOBS, ...DEGREES]);
    const isGiven = given !== "everyone";
    return {
      view: html`
        <div class="wc-controls wc-events">
          ${choice<EventName>({ label: "The chance of", value: event, options: events, onChange: (event) => set({ event }) })}
          ${choice<EventName>({ label: "Given", value: given, options: [["everyone", "Nothing"], ...events], onChange: (given) => set({ given }) })}
        </div>
        <div class="wc-before-after">
          <div><p><b>All ${counted(total, "graduate")}</b></p>${areas(counts, state, across, down)}</div>
          <span aria-hidden="true">→</span>
          <div>
            <p><b>${isGiven ? `Given ${given}` : "Given nothing"}:</b> these ${whole(inGiven)} are the whole</p>
            ${areas(left, state, across, down)}
          </div>
        </div>
        <div class="wc-split wc-even">${table(scene)}${working(state)}</div>`,
      sentence: `The probability of ${event}${isGiven ? `, given ${given},` : ""} is ${whole(inBoth)} out of ${whole(inGiven)}, which is ${fixed(conditional, 3)}. ${verdict(state)}`,
      python: () => python(state),
    };
  },
} satisfies Figure<Data, Question>;
