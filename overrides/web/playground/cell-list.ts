// The playground's cells on the page, with the buttons that add, move, delete and run them.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { downloadNotebook } from "../notebooks/download";
import { type Cell, createCell } from "../widgets/cell";
import { runCells, stopCells } from "../widgets/notebook";
import { action, amount } from "./parts";
import {
  addCell,
  deleteCell,
  moveCell,
  removals,
  type SavedCell,
  savedCells,
  undoRemoval,
  writeCells,
} from "./saved-cells";

function download(): void {
  const cells = savedCells().flatMap(({ title, code }) => [
    ...(title ? [{ kind: "markdown" as const, source: `## ${title}` }] : []),
    { kind: "code" as const, source: code },
  ]);
  downloadNotebook("Playground", cells);
}

export class CellList {
  private cells = new Map<string, Cell>();
  private saved: SavedCell[] = [];
  /** Whether the last removal is spelled out. Otherwise its Undo is a small button. */
  private isRemovalNew = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly update: () => void,
  ) {}

  /** Catches up with the store. */
  load(): void {
    this.saved = savedCells();
    const make = ({ id, original }: SavedCell) =>
      this.cells.get(id) ?? createCell({ id, code: original, shared: true, own: true });
    this.cells = new Map(this.saved.map((cell) => [cell.id, make(cell)]));
  }

  writeAndRun(written: { title: string; code: string }[]): void {
    stopCells();
    this.isRemovalNew = savedCells().some(({ original }) => original);
    const ids = this.change(() => writeCells(written));
    runCells(ids.map((id) => this.cells.get(id) as Cell));
    this.focusHeading().scrollIntoView();
  }

  view() {
    const cells = [...this.cells.values()];
    const busy = cells.findIndex((cell) => cell.isBusy);
    const failed = cells.findIndex((cell) => cell.dataset.state === "error");
    const done = cells.filter((cell) => cell.dataset.state === "done").length;
    let status = amount(cells.length, "cell");
    if (done && done === cells.length) status = "Every cell has run";
    if (failed >= 0) status = `Cell ${failed + 1} ended in an error`;
    if (busy >= 0) status = `Running cell ${busy + 1} of ${cells.length}`;
    const removal = removals().at(-1);
    const dismiss = () => {
      this.isRemovalNew = false;
      this.update();
      this.focusHeading(true);
    };
    const undo = () => {
      this.change(undoRemoval);
      dismiss();
    };
    return html`
      <div class="wc-cell-bar" ?hidden=${!cells.length && !removal}>
        <button type="button" class="wc-button wc-primary wc-run" aria-disabled=${busy >= 0}
          @click=${() => busy >= 0 || runCells(cells)}>Run all</button>
        <button type="button" class="wc-button wc-quiet" aria-disabled=${busy < 0}
          @click=${stopCells}>Stop all</button>
        ${removal && !this.isRemovalNew ? html`<span title=${removal.what}>${action("Undo", undo, "wc-quiet")}</span>` : nothing}
        <span class="wc-status" role="status">${status}</span>
        <progress aria-label="Cells run" ?hidden=${busy < 0} value=${(busy + 0.5) / (cells.length || 1)}></progress>
        <div role="status">${
          removal && this.isRemovalNew
            ? html`<p class="wc-undo">${removal.what} ${action("Undo", undo)}
 ${action("OK", dismiss, "wc-quiet")}</p>`
            : nothing
        }</div>
      </div>
      ${cells.length ? nothing : html`<p class="wc-note">The steps above write cells here. You can also start with an empty one.</p>`}
      ${repeat(
        this.saved,
        ({ id }) => id,
        (cell, at) => this.slot(cell, at),
      )}
      <p class="wc-row">${action("Add a cell", () => this.add())}
        ${cells.length ? action("Download notebook", download) : nothing}</p>`;
  }

  private slot({ id, title }: SavedCell, at: number) {
    const name = `cell ${at + 1}`;
    const tool = (sign: string, label: string, act: (event: Event) => void, isOff = false) =>
      html`<button type="button" class="wc-button wc-quiet" title=${label} aria-label=${label}
        aria-disabled=${isOff} @click=${act}>${sign}</button>`;
    const move = (by: number) => (event: Event) => {
      const pressed = event.currentTarget as HTMLElement;
      this.change(() => moveCell(id, by));
      pressed.focus();
    };
    const remove = () => {
      this.isRemovalNew = true;
      this.change(() => deleteCell(id));
      this.host
        .querySelector<HTMLElement>(".wc-cell-bar .wc-undo button")
        ?.focus({ preventScroll: true });
    };
    return html`<div class="wc-slot">
      <div class="wc-slot-head"><h3><span>${at + 1}</span> ${title || "Your own cell"}</h3>
        ${tool("↑", `Move ${name} up`, move(-1), at === 0)}
        ${tool("↓", `Move ${name} down`, move(1), at === this.saved.length - 1)}
        ${tool("+", `Add a cell below ${name}`, () => this.add(id))}
        ${tool("×", `Delete ${name}`, remove)}
      </div>${this.cells.get(id)}</div>`;
  }

  private add(after?: string): void {
    const id = this.change(() => addCell(after));
    this.cells.get(id)?.querySelector<HTMLElement>("[role=textbox]")?.focus();
  }

  private change<Value>(edit: () => Value): Value {
    const value = edit();
    this.load();
    this.update();
    return value;
  }

  private focusHeading(preventScroll = false): HTMLElement {
    const heading = this.host.querySelector("#your-cells") as HTMLElement;
    heading.focus({ preventScroll });
    return heading;
  }
}
