// How far a student has got with a page.
import type { Entry } from "./store";

export interface Standing {
  state: "new" | "started" | "done";
  done: number;
  total: number;
  /** When the page was last worked on. */
  savedAt: number;
}

export function standingOf(url: string, tasks: string[], entries: Entry[]): Standing {
  const own = entries.filter(
    ({ page, work }) => page === url && work.kind !== "card" && work.kind !== "answers",
  );
  const done = own.filter(({ id, work }) => work.done && tasks.includes(id)).length;
  const state = done && done === tasks.length ? "done" : own.length ? "started" : "new";
  const savedAt = Math.max(0, ...own.map(({ work }) => work.savedAt ?? 0));
  return { state, done, total: tasks.length, savedAt };
}

export function describe({ state, done, total }: Standing): string {
  return total ? `${done} of ${total} done` : state === "new" ? "" : "Started";
}

export function tasksOf(element: HTMLElement): string[] {
  return element.dataset.tasks?.match(/\S+/g) ?? [];
}

export function drawMark(mark: HTMLElement, { state, done, total }: Standing): void {
  mark.dataset.progress = state;
  mark.style.setProperty("--share", String(total && done / total));
}
