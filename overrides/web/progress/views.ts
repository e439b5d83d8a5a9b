// Parts that the progress, report and review pages share.
import { button, element } from "../widgets/dom";
import { addressOf, type Item, loadItems, loadOutline } from "./catalogue";

export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const when = (time: number): string =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const paragraph = (className: string, ...children: (Node | string)[]): HTMLElement =>
  element("p", { className }, ...children);

export const panel = (...children: Node[]): HTMLElement =>
  element("div", { className: "wc-card wc-panel" }, ...children);

export const actions = (...children: Node[]): HTMLElement =>
  element("div", { className: "wc-actions" }, ...children);

/** Focus can be sent to it when the buttons that had the focus are replaced. */
export const headline = (text: string): HTMLElement =>
  element("p", { className: "wc-headline", tabIndex: -1 }, text);

export const link = (url: string, text: string): HTMLAnchorElement =>
  element("a", { href: addressOf(url) }, text);

export function labelled(text: string, control: HTMLElement): HTMLElement {
  return element("label", {}, text, control);
}

/** An element that stays current for as long as it is on the page. */
export abstract class LiveElement extends HTMLElement {
  #connection?: AbortController;

  protected abstract start(signal: AbortSignal): void;

  connectedCallback(): void {
    this.#connection = new AbortController();
    this.start(this.#connection.signal);
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
  }
}

export interface Course {
  /** By page, in reading order. */
  titles: Map<string, string>;
  items: Map<string, Item[]>;
}

export async function loadCourse(): Promise<Course> {
  const { pages } = await loadOutline();
  return { titles: new Map(pages.map(({ url, title }) => [url, title])), items: await loadItems() };
}

/** Calls `use` with what `load` gives. If the download fails, `host` offers to try again. */
export function whenLoaded<Value>(
  host: HTMLElement,
  load: () => Promise<Value>,
  use: (value: Value) => void,
): void {
  load().then(use, () => {
    const problem =
      "Part of the course could not be downloaded. Your work is not affected. " +
      "Check your connection, or reload the page.";
    const again = button("Try again", () => whenLoaded(host, load, use));
    host.replaceChildren(panel(element("p", { role: "alert" }, problem), actions(again)));
  });
}
