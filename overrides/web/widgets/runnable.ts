// What cells and exercises share: an editor whose edits are saved, Run, Stop, Reset and output.
// The element needs children matching .wc-code, .wc-toolbar and [data-output].
import { loadWork, saveWork, type Work, watchWork } from "../progress/store";
import { type Needs, python } from "../runtime/client";
import { Interrupted } from "../runtime/failures";
import type { Job } from "../runtime/protocol";
import { currentPage } from "../site";
import { CodeBox } from "./code-box";
import { button, element } from "./dom";
import type { Completions } from "./editor";
import { OutputView } from "./output-view";
import { Toolbar } from "./toolbar";
import { keepWritten, showWritten } from "./written-files";

export type State = "idle" | "loading" | "running" | "done" | "error";

export interface JobValue {
  error?: { message: string; line: number } | null;
}

const MOST_SAVED_OUTPUT = 2000;

export abstract class Runnable extends HTMLElement {
  protected abstract readonly kind: "cell" | "exercise";
  /** Where completions come from. */
  abstract readonly namespace: string;
  /** What the Run button does. */
  abstract run(): void;

  protected box!: CodeBox;
  protected output!: OutputView;
  protected toolbar!: Toolbar;
  protected page = "";
  private running?: AbortController;
  private connection?: AbortController;
  private notice?: HTMLElement;
  private isRestoring = false;

  get code(): string {
    return this.box.code;
  }

  get needs(): Required<Needs> {
    return { code: this.code, packs: this.dataset.packs?.match(/\S+/g) ?? [] };
  }

  get isBusy(): boolean {
    return this.running !== undefined;
  }

  private get address(): string {
    return `${this.page} ${this.dataset.id}`;
  }

  connectedCallback(): void {
    if (!this.box) this.setUp();
    this.connection = new AbortController();
    const { signal } = this.connection;
    python.addEventListener("progress", () => this.showLoading(), { signal });
    showWritten(this.output.host, this.address, signal);
    watchWork(this.page, this.dataset.id ?? "", (work) => this.restore(work), signal);
    this.restore(loadWork(this.page, this.dataset.id ?? ""));
  }

  disconnectedCallback(): void {
    this.connection?.abort();
    // An element that is only being moved is back in the page by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.stop();
      this.box.destroy();
    });
  }

  /** Runs once, before saved work is restored. */
  protected setUp(): void {
    const part = (selector: string) => this.querySelector(`:scope > ${selector}`) as HTMLElement;
    this.page = currentPage().url;
    this.box = new CodeBox(part(".wc-code"), {
      label: `${part(".wc-code").dataset.label}. Shift+Enter runs it.`,
      onChange: () => this.onEdit(),
      onRun: () => this.isBusy || this.run(),
      complete: (text) => this.complete(text),
    });
    this.output = new OutputView(part("[data-output]"));
    this.toolbar = new Toolbar(part(".wc-toolbar"), {
      run: () => this.run(),
      stop: () => this.stop(),
      reset: () => this.reset(),
    });
    const warmUp = () => this.warmUp();
    this.toolbar.run.addEventListener("pointerenter", warmUp, { once: true });
    this.addEventListener("focusin", warmUp, { once: true });
    python.connect().catch(() => {});
  }

  protected warmUp(): void {
    void python.warmUp(this.needs);
  }

  /** Marks this as waiting for its turn. From now on Stop applies to it. */
  wait(): AbortSignal {
    if (this.running) return this.running.signal;
    this.running = new AbortController();
    this.setState("loading");
    this.showLoading();
    return this.running.signal;
  }

  stop(): void {
    if (!this.running) return;
    this.running.abort();
    this.finish("idle", "Stopped");
  }

  /** Sends a job and shows its output. Rejects with `Interrupted`: pass that to `report`. */
  protected async perform<Value extends JobValue>(job: Job): Promise<Value> {
    const signal = this.wait();
    this.box.markLine(0);
    const value = await python.request<Value>(job, {
      ...this.needs,
      signal,
      onStart: () => {
        this.output.begin();
        this.setState("running", "Running");
      },
      onOutput: (output) => this.output.show(output),
      // Grading runs the code on other data too, and files made from that are not the student's.
      onFile: job.args.key ? undefined : (change) => keepWritten(change, this.address),
      onInput: (prompt) => this.output.ask(prompt),
      onFetching: (active) => this.toolbar.say(active ? "Fetching more of a library" : "Running"),
    });
    const { error } = value;
    this.finish(error ? "error" : "done", error ? error.message.split(":")[0] : "Done");
    this.box.markLine(error?.line ?? 0);
    this.save({ result: this.output.text.slice(0, MOST_SAVED_OUTPUT) });
    return value;
  }

  /** Explains why a job gave no answer. */
  report(error: unknown, retry: () => void): void {
    if (!(error instanceof Interrupted)) throw error;
    if (error.reason === "stopped") return;
    if (this.dataset.state !== "running") this.output.begin();
    const retryHere = () => {
      this.toolbar.run.focus();
      retry();
    };
    const actions = error.reason === "download" ? [button("Retry", retryHere)] : [];
    this.output.showProblem(error.message, ...actions);
    this.finish("error", "");
  }

  finish(state: State, status: string): void {
    if (this.dataset.state === "running") this.output.end();
    this.running = undefined;
    this.setState(state, status);
  }

  protected reset(): void {
    const edited = this.code;
    this.stop();
    this.box.code = this.box.original;
    this.save({ version: this.dataset.version, result: undefined });
    this.clear();
    if (edited === this.box.original) return;
    this.showNotice("The original code is back.", {
      Undo: () => {
        this.box.code = edited;
      },
    });
  }

  protected save(changes: Partial<Work>): void {
    const id = this.dataset.id ?? "";
    const saved = loadWork(this.page, id);
    // An edit keeps the version that it began from, until the student has dealt with the notice.
    const version = saved?.code === undefined ? this.dataset.version : saved.version;
    saveWork(this.page, id, { kind: this.kind, version, ...changes });
  }

  protected onEdit(): void {
    if (this.isRestoring) return;
    if (!this.hasOlderEdit(loadWork(this.page, this.dataset.id ?? ""))) this.notice?.remove();
    const isAuthors = this.code === this.box.original && !("own" in this.dataset);
    this.save({ code: isAuthors ? undefined : this.code, result: undefined });
  }

  protected restore(work: Work | undefined): void {
    this.isRestoring = true;
    this.box.code = work?.code ?? this.box.original;
    this.isRestoring = false;
    this.notice?.remove();
    if (!work && !this.isBusy) this.clear();
    if (!this.hasOlderEdit(work)) return;
    this.showNotice("The author has changed this code since you edited it. Yours is shown.", {
      "Keep mine": () => this.save({ version: this.dataset.version }),
      "Use the new version": () => this.reset(),
    });
  }

  /** Back to how the page showed it before any run. */
  protected clear(): void {
    this.notice?.remove();
    this.output.reset();
    this.box.markLine(0);
    this.setState("idle");
  }

  private hasOlderEdit(work: Work | undefined): boolean {
    return work?.code !== undefined && work.version !== this.dataset.version;
  }

  private showNotice(text: string, choices: Record<string, () => void>): void {
    this.notice?.remove();
    const buttons = Object.entries(choices).map(([name, action]) =>
      button(name, () => {
        this.toolbar.run.focus();
        this.notice?.remove();
        action();
      }),
    );
    this.notice = element("p", { className: "wc-cell-notice", role: "status" }, text, ...buttons);
    this.output.host.before(this.notice);
  }

  private setState(state: State, status = ""): void {
    this.dataset.state = state;
    this.toolbar.setBusy(this.isBusy);
    this.toolbar.say(status);
  }

  private showLoading(): void {
    if (this.dataset.state !== "loading") return;
    if (python.loading) this.toolbar.showLoading(python.loading);
    else this.toolbar.say("Waiting");
  }

  private async complete(text: string): Promise<Completions | undefined> {
    if (!python.isIdle) return undefined;
    const job = { method: "complete", args: { text, namespace: this.namespace } };
    return python.request<Completions>(job).catch(() => undefined);
  }
}
