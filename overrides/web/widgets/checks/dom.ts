// Small helpers that checks, drills and exercises share.
import { element } from "../dom";

export type Tone = "good" | "bad" | "neutral" | "warn";

export const AUTHOR_CHANGED = "The author has changed this since you worked on it.";

export function all<T extends HTMLElement = HTMLElement>(root: Element, selector: string): T[] {
  return [...root.querySelectorAll<T>(selector)];
}

export function make(
  tag: keyof HTMLElementTagNameMap,
  className: string,
  ...children: (Node | string)[]
): HTMLElement {
  return element(tag, className ? { className } : {}, ...children);
}

/** A copy of the contents of something that the build rendered. */
export function copyOf(source: Element | null | undefined): Node[] {
  return source ? [...source.cloneNode(true).childNodes] : [];
}

/** Text for the report. KaTeX sets each formula three times over, of which one is kept. */
export function textOf(source: Element | null | undefined): string {
  const copy = make("div", "", ...copyOf(source));
  for (const repeat of all(copy, "annotation, .katex-html")) repeat.remove();
  return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
}

export function panel(tone: Tone, heading: string, ...body: (Node | string)[]): HTMLElement {
  const parts = body
    .filter(Boolean)
    .map((part) => (part instanceof Node ? part : make("p", "", part)));
  const box = make("div", "wc-verdict", make("p", "wc-verdict-heading", heading), ...parts);
  box.dataset.tone = tone;
  return box;
}

/** Shows the buttons whose actions are true. Focus moves on from a button that disappears. */
export function offer(root: Element, actions: Record<string, boolean>): void {
  const focused = document.activeElement;
  const buttons = all(root, "[data-action]");
  for (const button of buttons) button.hidden = !(actions[button.dataset.action ?? ""] ?? true);
  if (buttons.some((button) => button === focused && button.hidden)) {
    buttons.find((button) => !button.hidden)?.focus();
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}
