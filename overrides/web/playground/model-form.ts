// The target, the positive class, the features and the model.
import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { type Choices, type Column, featuresOf } from "./choices";
import { action, amount, menu, option } from "./parts";

const MODELS = [
  ["naive-bayes", "Naive Bayes", "Weighs up the evidence of each feature"],
  ["knn", "k-nearest neighbours", "Lets the most similar rows vote"],
  ["logistic", "Logistic regression", "Fits a formula for the odds"],
];
const MANY_COLUMNS = 8;

type Change = (changes: Partial<Choices>) => void;

export function modelForm(choices: Choices, columns: Column[], change: Change) {
  const targets = columns.filter(({ classes }) => classes.length);
  if (!targets.length) {
    return html`<p class="wc-warning">No column can be the target. It needs a few classes, such as
      Yes and No, and each column here has only one value or too many.</p>`;
  }
  const target = targets.find(({ name }) => name === choices.target);
  const targetMenu = menu(
    "Target: the column to predict",
    [
      option("", "Choose…", target?.name ?? ""),
      targets.map(({ name }) => option(name, name, choices.target)),
    ],
    (name) => {
      const positive = targets.find((each) => each.name === name)?.positive ?? "";
      change({ target: name, positive });
    },
  );
  if (!target) return html`<div class="wc-fields">${targetMenu}</div>`;
  const positiveMenu = menu(
    "Positive class: the one you are looking for",
    [
      option("", "Choose…", choices.positive),
      target.classes.map(({ label, rows }) =>
        option(label, `${label} (${amount(rows, "row")})`, choices.positive),
      ),
    ],
    (positive) => change({ positive }),
  );
  return html`<div class="wc-fields">${targetMenu}${positiveMenu}</div>
    ${features(choices, columns, change)}
    <fieldset><legend>Model</legend><div class="wc-tiles">${MODELS.map(
      ([model, name, about]) => html`<div class="wc-tile"><label>
        <input type="radio" name="model" .checked=${live(model === choices.model)}
          @change=${() => change({ model })}>
        <span>${name} <small>${about}</small></span></label></div>`,
    )}</div></fieldset>`;
}

function features(choices: Choices, columns: Column[], change: Change) {
  const chosen = new Set(featuresOf(choices, columns));
  const tile = ({ name, kind, usable, doubt, classes }: Column) => {
    const tick = () =>
      change({ ticked: [...new Map(choices.ticked).set(name, !chosen.has(name))] });
    const others = choices.asCategories.filter((each) => each !== name);
    const isCategory = others.length < choices.asCategories.length;
    const retype = () => change({ asCategories: isCategory ? others : [...others, name] });
    const mayBeCodes = kind === "number" && classes.length > 2 && chosen.has(name);
    return html`<div class="wc-tile"><label>
        <input type="checkbox" .checked=${live(chosen.has(name))} ?disabled=${!usable} @change=${tick}>
        <span>${name} <small>${doubt || (mayBeCodes ? nothing : kind)}</small></span></label>
      ${
        mayBeCodes
          ? html`<select aria-label="Type of ${name}" @change=${retype}>${[
              "number",
              "category",
            ].map((each) => option(each, each, isCategory ? "category" : "number"))}</select>`
          : nothing
      }</div>`;
  };
  const untickAll = () => change({ ticked: columns.map(({ name }) => [name, false]) });
  return html`<fieldset><legend>Features: the columns to learn from</legend>
    <div class="wc-tiles">${columns.filter(({ name }) => name !== choices.target).map(tile)}</div>
    ${
      columns.length > MANY_COLUMNS
        ? html`${action("Untick all", untickAll, "wc-quiet")}
            ${action("Tick the suggested ones", () => change({ ticked: [] }), "wc-quiet")}`
        : nothing
    }</fieldset>`;
}
