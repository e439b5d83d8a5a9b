// <wc-playground>: from a student's own table to cells that model it.
import { html, nothing, render } from "lit";
import { onChange } from "../progress/storage";
import { LiveElement } from "../progress/views";
import { python } from "../runtime/client";
import { listFiles, type StudentFile, watchFiles } from "../runtime/files";
import { CellList } from "./cell-list";
import { type Choices, featuresOf, loadChoices, type Plan, saveChoices } from "./choices";
import { modelForm } from "./model-form";
import { action, notes } from "./parts";
import { Picker, type PickerHost } from "./picker";
import { Question } from "./question";
import { FileList } from "./uploads";

const FIRST_STEPS_FIRST = html`<p class="wc-note">Finish the steps above first.</p>`;

class Playground extends LiveElement implements PickerHost {
  files: StudentFile[] = [];
  readonly sets: Record<string, string> = JSON.parse(this.dataset.sets ?? "{}");
  readonly mostBytes = Number(this.dataset.mostBytes);
  private choices = loadChoices();
  private hasListedFiles = false;
  private readonly plan = new Question<Plan>(() => this.update());
  private readonly cellList = new CellList(this, () => this.update());
  private readonly fileList = new FileList(() =>
    this.querySelector<HTMLElement>("#your-files")?.focus(),
  );
  private readonly data = new Picker(
    this,
    {
      menu: "Table to learn from",
      none: "Or choose a course data set…",
      preview: "The first rows",
    },
    (data) => {
      const isOther = data?.name !== this.choices.data?.name;
      this.change(isOther ? { data, scoring: null, ticked: [], asCategories: [] } : { data });
    },
  );
  private readonly scoring = new Picker(
    this,
    { menu: "Table to score", none: "None", preview: "The first records to score" },
    (scoring) => this.change({ scoring }),
  );

  protected start(signal: AbortSignal): void {
    watchFiles((files) => this.useFiles(files), signal);
    python.addEventListener("progress", () => this.update(), { signal });
    onChange(({ fromOutside }) => {
      if (!fromOutside) return;
      this.choices = loadChoices();
      this.cellList.load();
      this.update();
    }, signal);
    const states = new MutationObserver(() => this.update());
    states.observe(this, { subtree: true, attributeFilter: ["data-state"] });
    // A file dropped beside its box would otherwise take the place of the page.
    for (const type of ["dragover", "drop"] as const) {
      const refuse = (event: DragEvent) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
      };
      addEventListener(type, refuse, { signal });
    }
    const warmUp = () => void python.warmUp({ code: "pandas" });
    this.addEventListener("focusin", warmUp, { once: true, signal });
    this.cellList.load();
    this.update();
  }

  async refresh(): Promise<void> {
    this.useFiles(await listFiles());
  }

  update(): void {
    if (!this.isConnected) return;
    if (this.hasListedFiles) this.askPython();
    const { columns } = this.data;
    const step = (number: number, title: string, body: unknown) =>
      html`<section class="wc-card wc-form-step" aria-labelledby="step-${number}">
        <h2 id="step-${number}"><span aria-hidden="true">${number}</span> ${title}</h2>${body}
      </section>`;
    const form = columns && modelForm(this.choices, columns, (changes) => this.change(changes));
    render(
      html`${step(1, "Choose your data", this.data.view())}
        ${step(2, "Say what to predict", form ?? FIRST_STEPS_FIRST)}
        ${step(3, "Add new records to score, if you have any", columns ? this.scoringStep() : FIRST_STEPS_FIRST)}
        ${step(4, "Build the model", this.planStep())}
        <section><h2 id="your-cells" tabindex="-1">Your cells</h2>${this.cellList.view()}</section>
        <h2 id="your-files" tabindex="-1">Your files</h2>${this.fileList.view(this.files)}`,
      this,
    );
  }

  private useFiles(files: StudentFile[]): void {
    this.files = files;
    this.hasListedFiles = true;
    this.update();
  }

  private change(changes: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    saveChoices(this.choices);
    this.update();
  }

  private askPython(): void {
    const { data, scoring, target, positive, model, asCategories } = this.choices;
    this.data.follow(data);
    this.scoring.follow(scoring);
    const { columns } = this.data;
    const isReady =
      columns?.some(({ name, classes }) => name === target && classes.length) &&
      (!scoring || this.scoring.columns);
    const args = {
      ...{ task: "plan", data, scoring, target, positive, model, as_categories: asCategories },
      features: featuresOf(this.choices, columns ?? []),
      uploads: this.files.filter(({ writer }) => !writer).map(({ name }) => name),
    };
    const versions = [this.data.file?.stamp, this.scoring.file?.stamp];
    this.plan.ask(isReady ? args : null, versions, Boolean(versions[0] ?? versions[1]));
  }

  private scoringStep() {
    const { data, scoring } = this.choices;
    const sheets = data?.options.sheet && !scoring ? (this.data.question.answer?.sheets ?? []) : [];
    const offers = sheets
      .filter((sheet) => sheet !== data?.options.sheet)
      .map((sheet) =>
        action(`Score the sheet “${sheet}”`, () => {
          this.querySelector<HTMLElement>("#step-3 ~ .wc-fields select")?.focus();
          this.change({ scoring: data && { ...data, options: { sheet } } });
        }),
      );
    return html`<p class="wc-note">These are rows whose class you do not know yet. They need the
        same feature columns, in any order.</p>
      ${offers.length ? html`<p class="wc-row">${offers}</p>` : nothing} ${this.scoring.view()}`;
  }

  private planStep() {
    const { answer, isSettled } = this.plan;
    if (!answer && isSettled) return FIRST_STEPS_FIRST;
    const cells = isSettled ? answer?.cells : undefined;
    const warmUp = () => python.warmUp({ code: cells?.map(({ code }) => code).join("\n") });
    return html`
      <div role="status">${
        answer?.problem
          ? html`<p class="wc-warning">${answer.problem}</p>`
          : html`<p>The code will split your rows, fit the model, choose a cutoff and test the
              result${this.choices.scoring ? ", then score the new records" : ""}.</p>
              ${notes(answer?.notes)}`
      }</div>
      <div class="wc-row"><button type="button" class="wc-button wc-primary wc-build" aria-disabled=${!cells}
        @pointerenter=${warmUp} @click=${() => cells && this.cellList.writeAndRun(cells)}
        >Write and run the code</button>${this.plan.status("Checking your choices")}</div>`;
  }
}

customElements.define("wc-playground", Playground);
