// <wc-exam>: questions mixed from several lessons, with all the feedback at the end.
import { button, element } from "../widgets/dom";
import type { QuickCheck } from "../widgets/quick-check";
import { loadQuestions } from "./catalogue";
import { lessonLink, type Place, question } from "./question";
import { courseWork, loadWork, saveWork } from "./store";
import {
  actions,
  type Course,
  count,
  headline,
  labelled,
  loadCourse,
  panel,
  paragraph,
  when,
  whenLoaded,
} from "./views";

const LENGTH = 10;
const LAST_RESULT = ["review/", "exam"] as const;

/** An exam not yet handed in. It survives a visit to another page of the course. */
let sitting: HTMLElement | undefined;
addEventListener("beforeunload", (event) => {
  if (sitting?.querySelector("[data-touched]")) event.preventDefault();
});

function shuffled<Value>(values: Value[]): Value[] {
  const keyed = values.map((value) => ({ value, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ value }) => value);
}

/** Takes one question from each lesson before it takes a second from any. */
function draw(lessons: Place[][]): Place[] {
  const ranked = shuffled(lessons).flatMap((places) => [...shuffled(places).entries()]);
  ranked.sort(([a], [b]) => a - b);
  return ranked.slice(0, LENGTH).map(([, place]) => place);
}

/** The element on the open page, which is not the one that an exam began in after such a visit. */
const host = (): HTMLElement => document.querySelector("wc-exam") ?? element("div");

function offer(course: Course): void {
  const lessons = [...course.items]
    .map(([page, items]) =>
      items.filter(({ kind, asked }) => kind === "check" && asked).map(({ id }) => ({ page, id })),
    )
    .filter((places) => places.length);
  if (!lessons.length) {
    host().replaceChildren(panel(paragraph("", "This course has no marked questions yet.")));
    return;
  }
  const worked = new Set(courseWork().map(({ page }) => page));
  const started = lessons.filter(([{ page }]) => worked.has(page));
  const pools = Object.entries({
    "Lessons I have started": started,
    "The whole course": lessons,
  }).filter(([, pool]) => pool.length);
  const scope = element("select", {}, ...pools.map(([name]) => new Option(name)));
  const begin = () =>
    whenLoaded(host(), loadQuestions, (html) =>
      sit(course, html, draw(pools[scope.selectedIndex][1])),
    );
  const last = loadWork(...LAST_RESULT);
  const record = last?.result ? `Last time: ${last.result}, on ${when(last.savedAt ?? 0)}.` : "";
  const fields = [labelled("Questions from", scope), button("Start the exam", begin, "wc-primary")];
  host().replaceChildren(
    panel(
      element("div", { className: "wc-fields" }, ...fields),
      ...(record ? [paragraph("wc-small-print", record)] : []),
    ),
  );
}

function sit(course: Course, html: Record<string, string>, places: Place[]): void {
  const checks = places.map((place, index) => {
    const check = question(html, place, "exam");
    check
      .querySelector(".wc-eyebrow")
      ?.replaceChildren(`Question ${index + 1} of ${places.length}`);
    check.querySelector(".wc-check-inputs")?.addEventListener("input", () => {
      check.dataset.touched = "";
    });
    return check;
  });
  const nudge = element("p", { role: "status" });
  const handIn = () => {
    const blank = checks.flatMap((check, index) => ("touched" in check.dataset ? [] : [index + 1]));
    const warning = `Not answered: question ${blank.join(", ")}. Press again to hand in anyway.`;
    if (blank.length && nudge.textContent !== warning) nudge.textContent = warning;
    else {
      for (const part of [top, foot]) part.remove();
      mark(course, places, checks as QuickCheck[]);
    }
  };
  const abandon = () => {
    sitting = undefined;
    offer(course);
    host().querySelector("button")?.focus();
  };
  const top = headline(count(places.length, "question"));
  const buttons = [button("Hand in", handIn, "wc-primary"), button("Abandon", abandon, "wc-quiet")];
  const foot = element("div", {}, nudge, actions(...buttons));
  sitting = element("div", {}, top, ...checks, foot);
  host().replaceChildren(sitting);
  top.focus();
}

function mark(course: Course, places: Place[], checks: QuickCheck[]): void {
  sitting = undefined;
  const missed = places.flatMap((place, index) => {
    if (checks[index].mark()) return [];
    const lesson = lessonLink(place, course.titles.get(place.page) ?? place.page);
    return [element("li", {}, `Question ${index + 1}: `, lesson)];
  });
  const result = `${places.length - missed.length} of ${places.length} right`;
  saveWork(...LAST_RESULT, { kind: "page", result, state: Date.now() });
  const score = headline(result);
  const advice = missed.length
    ? "The feedback is below. What you missed is now in your review, and is explained in these lessons:"
    : "Every answer is right. The feedback is below.";
  const again = button("Take another exam", () => {
    offer(course);
    host().querySelector("button")?.focus();
  });
  host().prepend(panel(score, paragraph("", advice), element("ul", {}, ...missed), actions(again)));
  score.focus();
}

class Exam extends HTMLElement {
  connectedCallback(): void {
    if (sitting) this.replaceChildren(sitting);
    else whenLoaded(this, loadCourse, offer);
  }
}

customElements.define("wc-exam", Exam);
