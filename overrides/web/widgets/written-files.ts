// The download buttons under a cell that has written files.
import { putFile, type StudentFile, watchFiles } from "../runtime/files";
import type { FileChange } from "../runtime/protocol";
import { button, element, saveFile } from "./dom";

const MOST_BUTTONS = 12;
export const UNSAVED =
  "Not saved: this browser's storage is full or blocked. It lasts until you reload or close this tab.";

export function keepWritten({ name, written }: FileChange, writer: string): void {
  const file = written && { name, blob: new Blob([written.bytes]), stamp: written.stamp, writer };
  void putFile(name, file ?? null);
}

export function downloadFile({ name, blob }: StudentFile): void {
  saveFile(name.slice(name.lastIndexOf("/") + 1), blob, "application/octet-stream");
}

/** Keeps the buttons after `output` current until `signal` aborts. */
export function showWritten(output: HTMLElement, writer: string, signal: AbortSignal): void {
  const row = element("div", { className: "wc-written wc-needs-js" });
  let shown = "";
  signal.addEventListener("abort", () => row.remove());
  watchFiles((all) => {
    const files = all.filter((file) => file.writer === writer);
    const now = files.map(({ stamp, isUnsaved }) => `${stamp} ${isUnsaved}`).join();
    if (now === shown) return;
    shown = now;
    const more = files.length - MOST_BUTTONS;
    row.replaceChildren(
      ...files
        .slice(0, MOST_BUTTONS)
        .map((file) => button(`Download ${file.name}`, () => downloadFile(file))),
    );
    if (more > 0) row.append(`and ${more} more, listed in the playground`);
    if (files.some((file) => file.isUnsaved)) {
      row.append(element("span", { className: "wc-warning", role: "alert" }, UNSAVED));
    }
    if (files.length) output.after(row);
    else row.remove();
  }, signal);
}
