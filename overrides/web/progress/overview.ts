// <wc-progress>: what is done on each page, with retry, reset, undo, export and import.
import { button, element } from "../widgets/dom";
import {
  change,
  forget,
  resetAll,
  retryPage,
  revert,
  type Texts,
  type Undo,
  undos,
} from "./changes";
import { describe, drawMark, standingOf, tasksOf } from "./standing";
import { hasUnsaved, isBlocked, onSettled } from "./storage";
import { courseWork } from "./store";
import { exportWork, planImport } from "./transfer";
import { actions, count, LiveElement, paragraph, when } from "./views";
import { Refusal } from "./work-file";

const NO_ROOM =
  "This browser's storage is too full to hold it. " +
  "Deleting earlier changes from the list below, if there are any, makes room.";

const size = (texts: Texts): number => Object.keys(texts).length;

class Overview extends LiveElement {
  protected start(signal: AbortSignal): void {
    const picker = this.find<HTMLInputElement>("input");
    picker.onchange = () => {
      const file = picker.files?.[0];
      picker.value = ""; // so that the same file can be chosen again
      if (file) void this.import(file);
    };
    this.onclick = ({ target }) => {
      const pressed = (target as Element).closest<HTMLElement>("[data-action]");
      const action = pressed?.dataset.action;
      if (action === "import") picker.click();
      if (action === "export") this.export();
      if (action === "reset") this.reset();
      if (action === "retry") this.retry(pressed?.closest("li") as HTMLElement);
    };
    onSettled(() => this.update(), signal);
    this.update();
    if (isBlocked() || hasUnsaved()) {
      const text = "This browser cannot save your work. Export it before you close this tab.";
      this.find(".wc-message").replaceChildren(paragraph("wc-problem", text));
    }
  }

  private find<Found extends HTMLElement>(selector: string, root: Element = this): Found {
    return root.querySelector(selector) as Found;
  }

  private update(): void {
    const entries = courseWork();
    const standings = [...this.querySelectorAll<HTMLElement>("[data-page]")].map((row) => {
      const standing = standingOf(row.dataset.page ?? "", tasksOf(row), entries);
      drawMark(this.find(".wc-standing", row), standing);
      this.find("[data-count]", row).textContent = describe(standing);
      this.find<HTMLButtonElement>("button", row).disabled = standing.state === "new";
      return standing;
    });
    const done = standings.filter(({ state }) => state === "done").length;
    const lessons = count(standings.filter(({ total }) => total).length, "lesson");
    this.find(".wc-headline").textContent = `${done} of ${lessons} done`;
    this.find<HTMLProgressElement>("progress").value = done;
    // Left alone when it is unchanged, so that its buttons keep the focus.
    const [list, changes] = [this.find(".wc-changes"), undos()];
    const shown = changes.map(({ key }) => key).join();
    if (list.dataset.shown !== shown) list.replaceChildren(...changes.map(this.undoRow, this));
    list.dataset.shown = shown;
  }

  private undoRow(undo: Undo): HTMLElement {
    const putBack = () =>
      this.say(
        revert(undo)
          ? "Undone. That replaced some work you had done since, which you can get back below."
          : "Undone.",
      );
    const discard = () => {
      if (!confirm("Delete the work that this change set aside? That cannot be undone.")) return;
      forget(undo);
      this.say("Deleted.");
    };
    const buttons = [button("Undo", putBack), button("Delete", discard, "wc-quiet")];
    for (const each of buttons) each.ariaLabel = `${each.textContent}: ${undo.label}`;
    const label = element("span", {}, undo.label, element("small", {}, when(undo.at)));
    return element("li", {}, label, ...buttons);
  }

  private say(text: string, look = "", ...buttons: Node[]): void {
    const outcome = this.find(".wc-message");
    outcome.replaceChildren(paragraph(look, text), ...buttons.map((each) => actions(each)));
    this.update();
    outcome.focus();
  }

  private export(): void {
    const items = courseWork().length;
    if (items) exportWork();
    this.say(
      items
        ? `Exported ${count(items, "item")}. Look for the file among your downloads.`
        : "There is nothing to export yet. Answer a question or edit some code first.",
    );
  }

  private reset(): void {
    const hasWork = courseWork().length > 0;
    if (hasWork) resetAll();
    this.say(
      hasWork
        ? "All your work is cleared, with your review and playground. You can undo that below."
        : "There is nothing to reset.",
    );
  }

  private retry(row: HTMLElement): void {
    const { label } = retryPage(row.dataset.page ?? "", this.find("a", row).textContent ?? "");
    this.say(`${label}, ready for a fresh try. You can undo that below.`);
  }

  private async import(file: File): Promise<void> {
    try {
      const { added, updated, older } = await planImport(file);
      const texts = { ...added, ...updated };
      if (size(texts) && !change(`Imported “${file.name}”`, texts)) throw new Refusal(NO_ROOM);
      const useOlder = () => {
        if (change(`Used older work from “${file.name}”`, older)) {
          this.say("The file's work is now in place. You can undo that below.");
        } else this.say(`Nothing was changed. ${NO_ROOM}`, "wc-problem");
      };
      const sentences = [
        size(texts) ? "" : "The file holds nothing newer than what is here.",
        size(added) ? `Imported ${count(size(added), "new item")}.` : "",
        size(updated) ? `The file's newer work replaced ${count(size(updated), "item")}.` : "",
        size(older) ? `Your newer work on ${count(size(older), "item")} here was kept.` : "",
      ];
      const offer = size(older) ? [button("Use the file's older work instead", useOlder)] : [];
      this.say(sentences.filter(Boolean).join(" "), "", ...offer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(
        `“${file.name}” was not imported. ${error.message} Nothing was changed.`,
        "wc-problem",
      );
    }
  }
}

customElements.define("wc-progress", Overview);
