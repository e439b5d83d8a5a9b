// Marks in the navigation, and the home page's link to continue. Loaded only once there is work.
import { onEachPage } from "../site";
import { element } from "../widgets/dom";
import { addressOf, loadOutline, type Outline } from "./catalogue";
import { describe, drawMark, type Standing, standingOf } from "./standing";
import { onSettled } from "./storage";
import { courseWork } from "./store";

type Lesson = Outline["pages"][number] & Standing;

async function update(): Promise<void> {
  // Marks are an extra, so a failed download waits quietly for the next try.
  const outline = await loadOutline().catch(() => undefined);
  if (!outline) return;
  const entries = courseWork();
  const lessons = outline.pages
    .filter(({ tasks }) => tasks.length)
    .map((page) => ({ ...page, ...standingOf(page.url, page.tasks, entries) }));
  markNavigation(lessons);
  offerToContinue(lessons);
}

function markNavigation(lessons: Lesson[]): void {
  const byAddress = new Map(lessons.map((lesson) => [addressOf(lesson.url), lesson]));
  const linksIn = (root: ParentNode) =>
    [...root.querySelectorAll<HTMLAnchorElement>(".md-nav--primary a.md-nav__link")].filter(
      (link) => byAddress.has(link.href),
    );
  for (const old of document.querySelectorAll(".md-nav .wc-standing")) old.remove();
  const mark = (link: Element | null, standing: Standing) => {
    if (standing.state === "new") return;
    const ariaLabel = standing.state === "done" ? "done" : describe(standing);
    const made = element("span", { className: "wc-standing", role: "img", ariaLabel });
    drawMark(made, standing);
    link?.querySelector(".md-ellipsis")?.after(made);
  };
  for (const link of linksIn(document)) {
    // On a narrow screen the open page is shown by a label instead of its link.
    for (const shown of link.parentElement?.querySelectorAll(":scope > .md-nav__link") ?? []) {
      mark(shown, byAddress.get(link.href) as Lesson);
    }
  }
  for (const section of document.querySelectorAll(".md-nav--primary .md-nav__item--nested")) {
    const states = linksIn(section).map((link) => byAddress.get(link.href)?.state);
    const [done, total] = [states.filter((state) => state === "done").length, states.length];
    const state = states.every((s) => s === "new") ? "new" : done === total ? "done" : "started";
    mark(section.querySelector(".md-nav__link"), { state, done, total, savedAt: 0 });
  }
}

function offerToContinue(lessons: Lesson[]): void {
  const link = document.querySelector<HTMLAnchorElement>("wc-continue a");
  const note = link?.nextElementSibling;
  if (!link || !note) return;
  link.dataset.start ??= JSON.stringify([link.href, link.textContent, note.textContent]);
  const times = lessons.map(({ savedAt }) => savedAt);
  const latest = times.lastIndexOf(Math.max(...times));
  const ahead = [...lessons.slice(latest), ...lessons.slice(0, latest)];
  const next = ahead.find(({ state }) => state !== "done");
  [link.href, link.textContent, note.textContent] = lessons.every(({ state }) => state === "new")
    ? JSON.parse(link.dataset.start)
    : next
      ? [addressOf(next.url), "Continue", next.title]
      : [addressOf("review/"), "Review", "You have done every lesson"];
}

onEachPage(() => void update());
onSettled(() => void update());
