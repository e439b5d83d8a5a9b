// What the element needs from each type of check.
import { all, make } from "./dom";

/** A student's answer, by the name of the part that it belongs to. */
export type Given = Record<string, string>;

export interface Marking {
  correct: boolean;
  message?: string;
  /** The name of an explanation to show with the verdict. */
  reason?: string;
}

export interface Question {
  read(): Given;
  /** Shows what of `given` still fits the question, and clears the rest. */
  write(given: Given): void;
  /** What to do before the answer can be marked, if anything. */
  missing(): string | undefined;
  /** Marks each part. When `final`, nothing need be held back for another try. */
  mark(final: boolean): Marking;
  readable(): string;
}

export interface Context<Key> {
  /** Holds the inputs. */
  root: HTMLElement;
  key: Key;
  reason(name: string): Node[];
  announce(text: string): void;
}

export const nameOf = (part: HTMLElement): string => part.dataset.part ?? "";

/** Marks in colour, with a sign, and in words for a screen reader. */
export function setMark(part: HTMLElement, right: boolean, words?: string): void {
  part.dataset.mark = right ? "right" : "wrong";
  const sign = make("span", "wc-check-mark", right ? "✓" : "✗");
  sign.dataset.mark = part.dataset.mark;
  sign.setAttribute("role", "img");
  sign.setAttribute("aria-label", words ?? (right ? "Right" : "Not right"));
  if (part.matches("input, select")) {
    part.setAttribute("aria-invalid", String(!right));
    part.after(sign);
  } else part.append(sign);
}

export function addReason(part: HTMLElement, reason: Node[]): void {
  if (reason.length) part.append(make("div", "wc-why", ...reason));
}

export function clearMarks(root: HTMLElement): void {
  for (const added of all(root, ".wc-check-mark, .wc-why")) added.remove();
  for (const part of all(root, "[data-mark]")) {
    part.removeAttribute("data-mark");
    part.removeAttribute("aria-invalid");
  }
}

/** Marks every part, and says how many are right. */
export function tally<Part extends HTMLElement>(
  parts: Part[],
  isRight: (part: Part, index: number) => boolean,
  what: string,
): Marking {
  for (const [index, part] of parts.entries()) setMark(part, isRight(part, index));
  const count = parts.filter(isRight).length;
  const correct = count === parts.length;
  const worthSaying = !correct && parts.length > 1;
  const message = `${count} of ${parts.length} ${count === 1 ? "is" : "are"} ${what}.`;
  return { correct, message: worthSaying ? message : undefined };
}

/** Undefined when the student did not say. */
export function sureIn(form: HTMLFormElement): boolean | undefined {
  const chosen = form.querySelector<HTMLInputElement>("[name=sure]:checked");
  return chosen ? chosen.value === "yes" : undefined;
}
