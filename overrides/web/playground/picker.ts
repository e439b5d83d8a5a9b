// Choosing one table (a file, pasted cells or a course data set), and its preview.
import { html, nothing } from "lit";
import type { StudentFile } from "../runtime/files";
import { UNSAVED } from "../widgets/written-files";
import { asText, type Column, type Description, type Source, withFix } from "./choices";
import { action, amount, menu, notes, option } from "./parts";
import { Question } from "./question";
import { addFile } from "./uploads";

const MOST_COLUMNS_SHOWN = 200;

export interface PickerHost {
  readonly files: StudentFile[];
  readonly sets: Record<string, string>;
  readonly mostBytes: number;
  /** Brings `files` up to date. */
  refresh(): Promise<void>;
  update(): void;
}

export class Picker {
  readonly question: Question<Description>;
  private source: Source | null = null;
  private messages: string[] = [];
  private isPasting = false;
  private isDragging = false;

  constructor(
    private readonly host: PickerHost,
    private readonly words: { menu: string; none: string; preview: string },
    private readonly onChoose: (source: Source | null) => void,
  ) {
    this.question = new Question(() => host.update());
  }

  /** Undefined until the table has been read. */
  get columns(): Column[] | undefined {
    return this.question.isSettled ? this.question.answer?.columns : undefined;
  }

  get file(): StudentFile | undefined {
    return this.host.files.find(({ name }) => name === this.source?.name && !this.source.course);
  }

  follow(source: Source | null): void {
    if (source?.name !== this.source?.name) this.question.answer = undefined;
    this.source = source;
    this.question.ask(source && { task: "describe", ...source }, this.file?.stamp, !source?.course);
  }

  view() {
    const { answer, isSettled } = this.question;
    return html`
      ${this.dropZone()} ${this.isPasting ? this.pasteBox() : nothing}
      <div class="wc-fields">${this.tableMenu()} ${this.sheetMenu(answer?.sheets ?? [])}</div>
      <div role="alert">${[...this.messages, ...(this.file?.isUnsaved ? [UNSAVED] : [])].map(
        (text) => html`<p class="wc-warning">${text}</p>`,
      )}</div>
      ${this.question.status("Reading the table")}
      ${answer && isSettled ? this.outcome(answer) : nothing}`;
  }

  private choose(source: Source | null, messages: string[] = []): void {
    this.messages = messages;
    this.onChoose(source);
  }

  private async add(files: File[]): Promise<void> {
    const added = [];
    for (const file of files) added.push(await addFile(file, this.host.mostBytes));
    await this.host.refresh();
    const name = added.find((each) => each.name)?.name;
    const messages = added.flatMap(({ message }) => message ?? []);
    this.choose(name ? { name, course: false, options: {} } : this.source, messages);
  }

  private dropZone() {
    const drag = (event: DragEvent) => {
      event.preventDefault();
      this.isDragging = event.type === "dragover";
      if (event.type === "drop") void this.add([...(event.dataTransfer?.files ?? [])]);
      this.host.update();
    };
    const picked = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      void this.add([...(input.files ?? [])]);
      input.value = ""; // so that the same file can be picked again
    };
    const togglePasting = () => {
      this.isPasting = !this.isPasting;
      this.host.update();
    };
    return html`<div class="wc-drop" ?data-over=${this.isDragging} ?data-small=${!!this.source}
        @dragover=${drag} @dragleave=${drag} @drop=${drag}>
      <span>Drop an Excel (.xlsx), CSV or TSV file here</span>
      <label class="wc-button">Choose a file
        <input type="file" class="wc-visually-hidden" multiple @change=${picked}></label>
      <button type="button" class="wc-button" aria-expanded=${this.isPasting}
        @click=${togglePasting}>Paste cells</button>
    </div>`;
  }

  private pasteBox() {
    const submit = (event: SubmitEvent) => {
      event.preventDefault();
      const form = event.target as HTMLFormElement;
      const text = (form.querySelector("textarea") as HTMLTextAreaElement).value;
      form.parentElement?.querySelector("select")?.focus();
      this.isPasting = false;
      void this.add([new File([text], "pasted.tsv")]);
    };
    return html`<form class="wc-paste" @submit=${submit}>
      <label>Copy the cells in your spreadsheet, with the column names, and paste them here
        <textarea rows="5" wrap="off" spellcheck="false" required></textarea></label>
      <button class="wc-button wc-primary">Use these cells</button>
    </form>`;
  }

  private tableMenu() {
    const { source, host } = this;
    const chosen = source ? `${source.course ? "course" : "file"}:${source.name}` : "";
    const names = host.files.map(({ name }) => name);
    if (source && !source.course && !this.file) names.push(source.name);
    const files = names.map((name) => option(`file:${name}`, name, chosen));
    const sets = Object.entries(host.sets).map(([name, title]) =>
      option(`course:${name}`, title, chosen),
    );
    const options = html`${option("", this.words.none, chosen)}
      ${files.length ? html`<optgroup label="Your files">${files}</optgroup>` : nothing}
      <optgroup label="Course data sets">${sets}</optgroup>`;
    return menu(this.words.menu, options, (value) => {
      const name = value.slice(value.indexOf(":") + 1);
      this.choose(value ? { name, course: value.startsWith("course:"), options: {} } : null);
    });
  }

  private sheetMenu(sheets: string[]) {
    const { source } = this;
    if (!source || sheets.length < 2) return nothing;
    const chosen = asText(source.options.sheet);
    const options = ["", ...sheets].map((name) => option(name, name || "Choose…", chosen));
    return menu("Sheet", options, (sheet) =>
      this.choose({ ...source, options: sheet ? { sheet } : {} }),
    );
  }

  private outcome({ problem, fixes = {}, rows = 0, columns = [], notices }: Description) {
    const source = this.source as Source;
    const { sheet, ...answers } = source.options;
    const forget = () => this.choose({ ...source, options: sheet ? { sheet } : {} });
    const again = Object.keys(answers).length
      ? action("Undo my answers about this table", forget, "wc-quiet")
      : nothing;
    if (problem) {
      const buttons = Object.entries(fixes).map(([label, fix]) =>
        action(label, () => {
          document.activeElement?.closest("section")?.querySelector("select")?.focus();
          this.choose(withFix(source, fix));
        }),
      );
      return html`<div class=${buttons.length ? "wc-warning wc-ask-fix" : "wc-error"}>
        <p role="alert">${problem}</p><div class="wc-row">${buttons} ${again}</div></div>`;
    }
    const shown = columns.slice(0, MOST_COLUMNS_SHOWN);
    const cell = ({ kind, first }: Column, row: number) =>
      html`<td data-kind=${kind}>${first[row] ?? html`<i>missing</i>`}</td>`;
    return html`
      <p class="wc-row"><strong role="status">${amount(rows, "row")} and
        ${amount(columns.length, "column")}</strong> ${again}</p>
      <div class="wc-preview" tabindex="0" role="group" aria-label=${this.words.preview}><table class="wc-sample">
        <thead><tr>${shown.map(
          ({ name, kind, missing }) => html`<th scope="col" data-kind=${kind}>${name}
            <small>${kind}</small>
            <small ?data-gaps=${missing > 0}>${missing.toLocaleString("en-GB")} missing</small></th>`,
        )}</tr></thead>
        <tbody>${shown[0]?.first.map((_, row) => html`<tr>${shown.map((each) => cell(each, row))}</tr>`)}</tbody>
      </table></div>
      ${shown.length < columns.length ? html`<p class="wc-note">The first ${shown.length} columns are shown.</p>` : nothing}
      ${notes(notices)}`;
  }
}
