// <wc-report>: a student's answers, code and results, laid out to print. All of it stays text.
import { PAGE as PLAYGROUND } from "../playground/choices";
import { savedCells } from "../playground/saved-cells";
import { siteRoot } from "../site";
import { button, element } from "../widgets/dom";
import type { Item } from "./catalogue";
import { onSettled } from "./storage";
import { answersTo, courseWork, type Entry, type Work } from "./store";
import {
  type Course,
  LiveElement,
  labelled,
  loadCourse,
  paragraph,
  when,
  whenLoaded,
} from "./views";

const ALL = " "; // no page has this address
const NAMES: Partial<Record<Work["kind"], string>> = {
  cell: "Code",
  exercise: "Exercise",
  check: "Question",
  drill: "Drill",
};

class Report extends LiveElement {
  protected start(signal: AbortSignal): void {
    whenLoaded(this, loadCourse, (course) => {
      const name = element("input", { type: "text", autocomplete: "name" });
      const choice = element("select");
      const [byline, body] = [paragraph("wc-byline"), element("div")];
      const sign = () => {
        const from = `${when(Date.now())} · ${siteRoot.host}${siteRoot.pathname}`;
        byline.replaceChildren(element("strong", {}, name.value.trim()), from);
      };
      const update = () => {
        const entries = courseWork().filter(({ work }) => work.kind in NAMES);
        const worked = new Set(entries.map(({ page }) => page));
        const pages = [...new Set([...course.titles.keys(), ...worked])].filter((url) =>
          worked.has(url),
        );
        const chosen = pages.includes(choice.value) && choice.length ? choice.value : ALL;
        const options = pages.map((url) => new Option(course.titles.get(url) ?? url, url));
        choice.replaceChildren(new Option("All my work", ALL), ...options);
        choice.value = chosen;
        const sections = (chosen === ALL ? pages : [chosen]).map((url) =>
          section(url, course, entries),
        );
        const empty = "There is nothing to report yet. Answers and code appear here as you work.";
        body.replaceChildren(...(sections.length ? sections : [paragraph("", empty)]));
        sign();
      };
      [name.oninput, choice.onchange] = [sign, update];
      const controls = element(
        "div",
        { className: "wc-fields wc-needs-js" },
        labelled("Your name", name),
        labelled("Include", choice),
        button("Print or save as PDF", () => print(), "wc-primary"),
      );
      this.replaceChildren(controls, byline, body);
      onSettled(update, signal);
      update();
    });
  }
}

function section(url: string, { titles, items }: Course, entries: Entry[]): HTMLElement {
  const saved = new Map(entries.filter(({ page }) => page === url).map((e) => [e.id, e.work]));
  const listed = (items.get(url) ?? []).filter(({ kind }) => kind in NAMES);
  const tasks = listed.filter(({ kind }) => kind !== "cell");
  const done = tasks.filter(({ id }) => saved.get(id)?.done).length;
  const own = url === PLAYGROUND ? savedCells() : [];
  const place = (id: string) => own.findIndex((cell) => cell.id === id);
  const unlisted = [...saved]
    .filter(([id]) => !listed.some((item) => item.id === id))
    .sort(([idA, a], [idB, b]) => place(idA) - place(idB) || (a.savedAt ?? 0) - (b.savedAt ?? 0));
  const summary = tasks.length ? `${done} of ${tasks.length} done` : "";
  return element(
    "section",
    {},
    element("h2", {}, titles.get(url) ?? url),
    paragraph(
      "wc-small-print",
      titles.has(url) ? summary : "This page is no longer in the course.",
    ),
    ...listed
      .filter(({ id, kind }) => kind !== "cell" || saved.has(id))
      .map((item) => entry(url, item, saved.get(item.id))),
    ...unlisted.map(([id, work], index) => {
      const isOwn = url === PLAYGROUND;
      const title = isOwn ? own[place(id)]?.title || `Cell ${index + 1}` : id;
      const item = { ...work, id, title, asked: false };
      return entry(url, item, work, isOwn ? "" : "No longer on this page");
    }),
  );
}

function entry(url: string, item: Item, work?: Work, note = ""): HTMLElement {
  const isCurrent = work?.version === item.version;
  const [first] = answersTo(url, item.id);
  const status = work?.done ? "Done" : work ? "Started" : "Not attempted";
  const notes = [
    item.kind === "cell" ? "" : status,
    item.kind === "cell" && work?.code === undefined ? "Not edited" : "",
    first ? `First answer ${first.correct ? "right" : "wrong"}` : "",
    work && !isCurrent ? "Changed by the author since" : "",
    note,
    work?.savedAt ? when(work.savedAt) : "",
  ];
  const parts = {
    Answer: work?.answer,
    Code: work?.code ?? (isCurrent ? item.code : undefined),
    Result: work?.result,
  };
  const rows = Object.entries(parts).flatMap(([name, text]) => {
    const isCode =
      name === "Code" || (name === "Result" && ["cell", "exercise"].includes(item.kind));
    const value = element("dd", { className: isCode ? "wc-typed" : "" }, text ?? "");
    return text ? [element("dt", {}, name), value] : [];
  });
  return element(
    "div",
    { className: "wc-entry" },
    element("h3", {}, item.title),
    paragraph("wc-small-print", [NAMES[item.kind], ...notes].filter(Boolean).join(" · ")),
    ...(rows.length ? [element("dl", {}, ...rows)] : []),
  );
}

customElements.define("wc-report", Report);
