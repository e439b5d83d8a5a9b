// A check or a card, shown away from its lesson.
import "../widgets/flip-card";
import "../widgets/quick-check";
import "../widgets/term-tooltip";
import { element } from "../widgets/dom";
import { addressOf } from "./catalogue";
import { link } from "./views";

export interface Place {
  page: string;
  id: string;
}

/** `questions` is the build's own HTML, never anything that a student saved or imported. */
export function question(
  questions: Record<string, string>,
  { page, id }: Place,
  mode: "review" | "exam",
): HTMLElement {
  const { content } = element("template", { innerHTML: questions[`${page}#${id}`] });
  const made = content.firstElementChild as HTMLElement;
  made.removeAttribute("id"); // two lessons may use the same one
  Object.assign(made.dataset, { page, mode });
  for (const name of ["href", "src"]) {
    for (const part of made.querySelectorAll(`a[${name}], img[${name}]`)) {
      part.setAttribute(name, new URL(part.getAttribute(name) ?? "", addressOf(page)).href);
    }
  }
  for (const anchor of made.querySelectorAll("a")) anchor.target = "_blank";
  return made;
}

/** It opens in another tab, so that the student keeps their place. */
export function lessonLink({ page, id }: Place, title: string): HTMLAnchorElement {
  const anchor = !id.startsWith("card.") ? `#${id}` : page === "glossary/" ? `#${id.slice(5)}` : "";
  return Object.assign(link(page + anchor, title), { target: "_blank" });
}
