// Matching and ordering, both by buttons so that neither needs dragging.
import { all, textOf } from "./dom";
import { addReason, type Context, type Given, nameOf, type Question, tally } from "./question";

const labelOf = (part?: Element | null) => textOf(part?.querySelector("[data-label]"));

export function match({ root, key, reason }: Context<Given>): Question {
  const rows = all(root, "[data-part]");
  const chosen = (row: HTMLElement) => row.querySelector<HTMLInputElement>(":checked");
  const isRight = (row: HTMLElement) => chosen(row)?.value === key[nameOf(row)];

  return {
    read: () => Object.fromEntries(rows.map((row) => [nameOf(row), chosen(row)?.value ?? ""])),
    write(given) {
      for (const input of all<HTMLInputElement>(root, "input")) {
        input.checked = given[input.name] === input.value;
      }
    },
    missing: () => (rows.every(chosen) ? undefined : "Choose a match for every row first."),
    mark(final) {
      const marking = tally(rows, isRight, "right");
      for (const row of rows) if (final || isRight(row)) addReason(row, reason(nameOf(row)));
      return marking;
    },
    readable: () =>
      rows
        .filter(chosen)
        .map(
          (row) =>
            `${textOf(row.querySelector("legend"))} → ${labelOf(chosen(row)?.parentElement)}`,
        )
        .join("; "),
  };
}

export function order({ root, key, announce }: Context<string[]>): Question {
  const list = root.querySelector("ol") as HTMLElement;
  const steps = () => all(list, "[data-part]");
  const shuffled = steps();

  list.addEventListener("click", ({ target }) => {
    const button = (target as Element).closest<HTMLElement>("[data-move]");
    const step = button?.closest("li");
    if (!button || !step) return;
    // The neighbour is what moves, so that the pressed button keeps the focus.
    if (button.dataset.move === "up") step.after(step.previousElementSibling ?? "");
    else step.before(step.nextElementSibling ?? "");
    list.dispatchEvent(new Event("input", { bubbles: true }));
    announce(`${labelOf(step)}: now ${steps().indexOf(step) + 1} of ${key.length}.`);
  });

  return {
    read: () => Object.fromEntries(steps().map((step, place) => [nameOf(step), String(place)])),
    write(given) {
      const place = (step: HTMLElement) => Number(given[nameOf(step)] ?? key.length);
      list.append(...[...shuffled].sort((a, b) => place(a) - place(b)));
    },
    missing: () => undefined,
    mark: () => tally(steps(), (step, place) => nameOf(step) === key[place], "in the right place"),
    readable: () => steps().map(labelOf).join(" → "),
  };
}
