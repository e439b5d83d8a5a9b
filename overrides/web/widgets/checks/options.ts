// Single and multiple choice, polls and checklists.
import { all, textOf } from "./dom";
import { addReason, type Context, nameOf, type Question, setMark } from "./question";

export function options({ root, key, reason }: Context<string[] | null>): Question {
  const rows = all(root, "[data-part]");
  const box = (row: HTMLElement) => row.querySelector("input") as HTMLInputElement;
  const ticked = () => rows.filter((row) => box(row).checked);
  const isSingle = box(rows[0]).type === "radio";
  const isRight = (row: HTMLElement) => key?.includes(nameOf(row)) ?? true;
  const count = (n: number, what: string) => (n === 1 ? `One ${what} is` : `${n} ${what}s are`);

  return {
    read: () => Object.fromEntries(ticked().map((row) => [nameOf(row), "ticked"])),
    write(given) {
      for (const row of rows) box(row).checked = nameOf(row) in given;
    },
    missing() {
      if (!ticked().length)
        return isSingle ? "Choose an option first." : "Tick at least one first.";
    },
    mark(final) {
      if (!key) {
        for (const row of ticked()) addReason(row, reason(nameOf(row)));
        return { correct: ticked().length === (isSingle ? 1 : rows.length) };
      }
      const wrong = ticked().filter((row) => !isRight(row)).length;
      const missed = key.length - (ticked().length - wrong);
      const correct = !wrong && !missed;
      for (const row of correct || final ? rows : ticked()) {
        if (box(row).checked) setMark(row, isRight(row));
        else if (isRight(row)) setMark(row, true, "Right, and not chosen");
        addReason(row, reason(nameOf(row)));
      }
      const faults = [
        wrong ? `${count(wrong, "tick")} wrong.` : "",
        missed ? `${count(missed, "right option")} not ticked.` : "",
      ];
      return { correct, message: isSingle ? undefined : faults.join(" ").trim() };
    },
    readable: () =>
      ticked()
        .map((row) => textOf(row.querySelector("[data-label]")))
        .join("; "),
  };
}
