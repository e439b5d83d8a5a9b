// Give a few grants among many applicants, then see how a lottery and the model would have done.
import { live } from "lit/directives/live.js";
import { html, nothing, svg } from "lit/html.js";
import { markPicks } from "./arithmetic/budget-game";
import { sum } from "./arithmetic/ratio";
import type { Figure, Scene } from "./figure";
import { counted, fixed, percent, whole } from "./parts/format";
import { classLabel, legend } from "./parts/marks";
import { linePath, plot, plotArea } from "./parts/plot";
import { literal } from "./parts/python";
import { result } from "./parts/working";

interface Applicant {
  age: number;
  education: string;
  marital: string;
  poor: number;
  score: number;
}

interface Round {
  applicants: Applicant[];
  /** How many poor applicants the model reaches with 0, 1, 2… grants. */
  reached: number[];
}

interface Data {
  budget: number;
  rounds: Round[];
  /** Over all the validation rows, the share of the poor reached with 0, 1, 2… grants per round. */
  overall: { rows: number; captured: number[] };
}

interface State {
  round: number;
  /** What the player found in each earlier round. */
  earlier: number[];
  picks: number[];
  isRevealed: boolean;
  /** Whether the last press asked for a grant that was not there. */
  isOverBudget: boolean;
}

type Game = Scene<Data, State>;

const CLASSES = ["Not poor", "Poor"];
const NEW_ROUND = { picks: [], isRevealed: false, isOverBudget: false };

const NEW_GAME = { ...NEW_ROUND, round: 0, earlier: [] };

function details({ age, education, marital }: Applicant) {
  return html`<span><b>${education}</b> <span>${age}, ${marital}</span></span>`;
}

function applicantsToPick({ data: { rounds, budget }, state: { round, picks }, set }: Game) {
  const toggle = (index: number) => {
    if (picks.includes(index))
      set({ picks: picks.filter((pick) => pick !== index), isOverBudget: false });
    else if (picks.length < budget) set({ picks: [...picks, index] });
    else set({ isOverBudget: true });
  };
  return html`<p>You have <b>${budget} grants</b>, meant for people in poverty. You can see each
      applicant’s education, age and marital status, but not their income.</p>
    <div class="wc-applicants" role="group" aria-label="Applicants">${rounds[round].applicants.map(
      (applicant, index) => html`<label class=${picks.includes(index) ? "wc-picked" : ""}>
        ${details(applicant)}<input type="checkbox" .checked=${live(picks.includes(index))}
        @change=${() => toggle(index)}></label>`,
    )}</div>`;
}

function applicantsRanked({ data: { rounds, budget }, state: { round, picks } }: Game) {
  const ranked = [...rounds[round].applicants.entries()].sort(([, a], [, b]) => b.score - a.score);
  const cards = ranked.map(
    ([index, applicant]) => html`<div role="listitem"
      class="${picks.includes(index) ? "wc-picked" : ""} ${applicant.poor ? "wc-in-need" : ""}">
      ${details(applicant)}
      <span class="wc-truth">${classLabel(applicant.poor)}<span class="wc-visually-hidden"
        >${picks.includes(index) ? "Your pick. " : ""}${CLASSES[applicant.poor]}. Score</span>
        ${fixed(applicant.score)}</span>
    </div>`,
  );
  return html`${legend(CLASSES, html`<span class="wc-pick-key">Your picks</span>`)}
    <div class="wc-ranked">
      <p><b>The model’s ${budget}:</b> its highest scores</p>
      <div class="wc-applicants" role="list">${cards.slice(0, budget)}</div>
      <p><b>The other ${cards.length - budget}</b></p>
      <div class="wc-applicants" role="list">${cards.slice(budget)}</div>
    </div>`;
}

function status({ data: { budget }, state: { picks, isOverBudget } }: Game): string {
  return isOverBudget
    ? "None left. Take one back first."
    : `${picks.length} of ${budget} grants given`;
}

function totals(game: Game): string {
  const { data, state } = game;
  const played = data.rounds.slice(0, state.round + 1);
  const inNeed = sum(played.flatMap(({ applicants }) => applicants.map(({ poor }) => poor)));
  const byModel = sum(played.map(({ reached }) => reached[data.budget]));
  const { found, count } = marked(game);
  return `After ${played.length} of ${data.rounds.length} rounds: you ${sum(state.earlier) + found}, model ${byModel}, lottery ${fixed((inNeed * data.budget) / count, 1)}`;
}

function actions(game: Game) {
  const { data, state, set } = game;
  const { round, picks, isRevealed } = state;
  const isSpent = picks.length === data.budget;
  const isLast = round === data.rounds.length - 1;
  const fillAtRandom = () => {
    const others = [...data.rounds[round].applicants.keys()].filter(
      (index) => !picks.includes(index),
    );
    const drawn = Array.from({ length: data.budget - picks.length }, () =>
      others.splice(Math.floor(Math.random() * others.length), 1),
    );
    set({ picks: [...picks, ...drawn.flat()] });
  };
  const advance = ({ target }: Event) => {
    if (isRevealed && isLast) set(NEW_GAME);
    else if (isRevealed)
      set({ ...NEW_ROUND, round: round + 1, earlier: [...state.earlier, marked(game).found] });
    else if (isSpent) set({ isRevealed: true, isOverBudget: false });
    else fillAtRandom();
    // The bar stays in sight as the list scrolls by, but what it changes is at the top.
    if (isSpent) (target as Element).closest("figure")?.scrollIntoView();
  };
  const next = isSpent ? "Reveal" : picks.length ? "Draw the rest" : "Draw lots";
  return html`<div class="wc-grants">
    <p><span aria-hidden="true">${Array.from(
      { length: data.budget },
      (_, grant) => html`<i class=${grant < picks.length ? "wc-given" : ""}></i>`,
    )}</span>${isRevealed ? totals(game) : status(game)}</p>
    <button type="button" class="wc-button ${isSpent ? "wc-primary" : ""}" @click=${advance}
      >${isRevealed ? (isLast ? "Play again" : "Next round") : next}</button>
  </div>`;
}

function marked({ data, state }: Game) {
  const { applicants, reached } = data.rounds[state.round];
  const yours = markPicks(
    applicants.map(({ poor }) => poor),
    state.picks,
  );
  return { ...yours, reached, count: applicants.length, byModel: reached[data.budget] };
}

function results(game: Game) {
  const { budget, overall } = game.data;
  const { found, inNeed, byChance, luck, byModel, reached, count } = marked(game);
  const area = plotArea({
    width: game.pictureWidth,
    height: game.narrow ? 210 : 270,
    margin: { left: 26 },
    x: {
      domain: [0, count],
      label: "Grants given",
      ticks: [...reached.keys()].filter((grants) => grants % budget === 0),
    },
    y: {
      domain: [0, inNeed],
      label: "Poor applicants reached",
      ticks: [...Array(inNeed + 1).keys()].filter((n) => inNeed < 9 || n % 2 === 0),
    },
  });
  const x = area.x(budget);
  const longRun = overall.captured.map((share, grants) => [grants, share * inNeed] as const);
  const key = (look: string, name: string) =>
    html`<span><svg width="20" height="8" aria-hidden="true"><path class=${look} d="M2,4H18" /></svg> ${name}</span>`;
  const score = (name: string, value: number, text: string) => html`<tr><th scope="row">${name}</th>
    <td><i style="width:${(100 * value) / Math.min(budget, inNeed)}%"></i></td><td>${result(text)}</td></tr>`;
  return html`<div class="wc-split">
    <div class="wc-stack">${plot(area, {
      label: "The poor applicants reached by the model and by a lottery, for any number of grants",
      marks: svg`<path class="wc-baseline" d="M${x},${area.top}V${area.bottom}" />
        <path class="wc-guide" d=${linePath(area, [
          [0, 0],
          [count, inNeed],
        ])} />
        
        <path class="wc-curve wc-long-run" d=${linePath(area, longRun)} />
        <path class="wc-curve" d=${linePath(area, [...reached.entries()])} />
        <circle class="wc-you" cx=${x} cy=${area.y(found)} r="6" />
        <text class="wc-direct-label" x=${x - 10} y=${area.y(found) - 6} text-anchor="end">You</text>`,
    })}
    <p class="wc-legend wc-aside">${key("wc-curve", "Model")}
      ${key("wc-curve wc-long-run", "Its long run")}${key("wc-guide", "Lottery")}</p></div>
    <div class="wc-working">
      <p>${result(whole(inNeed))} of the ${count} are poor. With ${budget} grants, how many are reached?</p>
      <table class="wc-sums wc-scoreboard">
        ${score("You", found, whole(found))}${score("Model", byModel, String(byModel))}
        ${score("Lottery", byChance, fixed(byChance, 1))}
      </table>
      <p class="wc-aside">A lottery averages ${budget} × ${inNeed}/${count}. It does at least as well
        as you ${percent(luck, luck < 0.01 ? 3 : 0)} of the time.</p>
      <p class="wc-outcome">One round proves little. Over ${whole(overall.rows)} applicants, the
        model’s top fifth holds ${result(percent(overall.captured[budget], 0))} of the poor; a lottery’s, 20%.</p>
    </div>
  </div>`;
}

function sentence(game: Game): string {
  if (!game.state.isRevealed) return `Round ${game.state.round + 1}. ${status(game)}`;
  const { found, inNeed, byChance, byModel } = marked(game);
  return `You reached ${found} of the ${counted(inNeed, "poor applicant")}. The model reached ${byModel}, and a lottery averages ${fixed(byChance, 1)}.`;
}

function python({ data: { rounds, budget }, state: { round, picks } }: Game): string {
  const count = rounds[round].applicants.length;
  return `
import whichclass as wc

train, valid = wc.split(wc.load("poverty"), stratify="Poverty", train_size=0.6, seed=1)
features = ["Age", "Education", "MaritalStatus"]
model = wc.NaiveBayes().fit(train[features], train["Poverty"])
valid = valid.assign(Score=model.predict_proba(valid[features])[:, 1])

applicants = valid.sample(frac=1, random_state=1).iloc[${round * count}:${(round + 1) * count}]
picks = ${literal(picks.toSorted((a, b) => a - b))}  # your choices, counted from 0

poor = applicants["Poverty"]
gains = wc.gains(poor, applicants["Score"])
print("Poor applicants:", poor.sum())
print("You reach:", poor.iloc[picks].sum())
print(f"The model reaches: {gains.captured_at(${budget} / ${count}) * poor.sum():g}")
print(f"A lottery averages: {${budget} * poor.mean():.1f}")

overall = wc.gains(valid["Poverty"], valid["Score"]).captured_at(${budget} / ${count})
print(f"Over all {len(valid):,} rows, the top fifth holds {overall:.0%} of the poor.")`;
}

export default {
  start: () => NEW_GAME,

  show(game) {
    const { isRevealed } = game.state;
    return {
      view: html`${isRevealed ? results(game) : nothing}
        ${isRevealed ? applicantsRanked(game) : applicantsToPick(game)}${actions(game)}`,
      sentence: sentence(game),
      python: () => python(game),
    };
  },
} satisfies Figure<Data, State>;
