// Adding a file to the student's files, and the list of them.
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { listFiles, putFile, type StudentFile } from "../runtime/files";
import { downloadFile, UNSAVED } from "../widgets/written-files";
import { action } from "./parts";

function size(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

async function holds(blob: Blob, bytes: Uint8Array): Promise<boolean> {
  if (blob.size !== bytes.length) return false;
  return new Uint8Array(await blob.arrayBuffer()).every((byte, at) => byte === bytes[at]);
}

/** The name that the file now has, if it was taken in, and anything that the student should know. */
export async function addFile(
  file: File,
  mostBytes = Infinity,
): Promise<{ name?: string; message?: string }> {
  if (file.size > mostBytes) {
    const advice = "Save a copy with fewer rows or columns, and add that.";
    const message = `${file.name} is too large: it is ${size(file.size)}, and the limit is ${size(mostBytes)}. ${advice}`;
    return { message };
  }
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content) return { message: `${file.name} could not be read. Is it a folder?` };

  const files = new Map((await listFiles()).map(({ name, blob }) => [name, blob]));
  const wanted = file.name.replace(/^\.+/, "") || "file"; // Python's folder ignores hidden files
  let name = wanted;
  for (let copy = 2; files.has(name); copy++) {
    if (await holds(files.get(name) as Blob, new Uint8Array(content))) return { name };
    name = wanted.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
  }
  await putFile(name, { name, blob: new Blob([content]), stamp: Date.now() + Math.random() });
  const renamed = `You already have a different ${wanted}, so this one is called ${name}.`;
  return { name, message: name === wanted ? undefined : renamed };
}

export class FileList {
  private readonly removed: StudentFile[] = [];

  constructor(private readonly focus: () => void) {}

  view(files: StudentFile[]) {
    const last = this.removed.at(-1);
    const row = (file: StudentFile) => html`<li>
      <span><strong>${file.name}</strong>
        <small>${size(file.blob.size)}, ${file.writer ? "written by a cell" : "added by you"}</small>
        ${file.isUnsaved ? html`<small class="wc-warning">${UNSAVED}</small>` : nothing}</span>
      ${action("Download", () => downloadFile(file), "", `Download the file ${file.name}`)}
      ${action("Remove", () => this.remove(file), "wc-quiet", `Remove ${file.name}`)}
    </li>`;
    return html`
      ${
        files.length
          ? html`<ul class="wc-card wc-file-list">${repeat(files, ({ name }) => name, row)}</ul>`
          : html`<p class="wc-note">Files that you add, and files that your code writes, appear here.</p>`
      }
      <div role="status">${
        last
          ? html`<p class="wc-undo">Removed ${last.name}.
              ${action("Undo", () => this.restore(), "", `Undo removing ${last.name}`)}</p>`
          : nothing
      }</div>`;
  }

  private async remove(file: StudentFile): Promise<void> {
    // A stored file's content may go with its record, so the undo needs a copy.
    const content = await file.blob.arrayBuffer().catch(() => undefined);
    if (content) this.removed.push({ ...file, blob: new Blob([content]) });
    this.focus();
    await putFile(file.name, null);
  }

  private async restore(): Promise<void> {
    const file = this.removed.pop();
    if (!file) return;
    this.focus();
    const isTaken = (await listFiles()).some(({ name }) => name === file.name);
    await (isTaken ? addFile(new File([file.blob], file.name)) : putFile(file.name, file));
  }
}
