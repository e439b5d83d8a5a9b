// A question put to Python, of which only the latest answer counts.
import { html, nothing } from "lit";
import { python } from "../runtime/client";
import { Interrupted } from "../runtime/failures";
import type { Problem } from "./choices";
import { action } from "./parts";

export class Question<Answer extends Problem> {
  /** The last answer, which stays on show while the next is awaited. */
  answer?: Answer;
  private asked = "";
  private waiting?: AbortController;
  private failure?: { message: string; retry(): void };

  constructor(private readonly onChange: () => void) {}

  get isSettled(): boolean {
    return !this.waiting && !this.failure;
  }

  /** Asks, unless it has just asked the same of the same `versions` of the files. */
  ask(args: Record<string, unknown> | null, versions: unknown, readsFile: boolean): void {
    const asked = JSON.stringify([args, versions]);
    if (asked === this.asked) return;
    this.asked = asked;
    this.waiting = this.failure = undefined;
    if (args) void this.send(args, readsFile);
    else this.answer = undefined;
  }

  /** What Python is doing, with Stop, or why it gave no answer. */
  status(doing: string) {
    const { waiting, failure } = this;
    if (failure) {
      return html`<div class="wc-error"><p role="alert">${failure.message}</p>
        ${action("Try again", failure.retry)}</div>`;
    }
    if (!waiting) return nothing;
    const { title, received = 0, total = 0 } = python.loading ?? {};
    return html`<div class="wc-waiting">
      <span role="status">${title ? `Loading ${title}` : doing}</span>
      <progress aria-label=${doing} value=${received < total ? received / total : nothing}></progress>
      ${action("Stop", () => waiting.abort(), "wc-quiet")}
    </div>`;
  }

  private async send(args: Record<string, unknown>, readsFile: boolean): Promise<void> {
    const waiting = new AbortController();
    this.waiting = waiting;
    this.failure = undefined;
    try {
      const code = readsFile ? "read_table" : "pandas";
      const job = { method: "playground", args };
      const answer = await python.request<Answer>(job, { code, signal: waiting.signal });
      if (this.waiting !== waiting) return;
      this.answer = answer;
    } catch (error) {
      if (!(error instanceof Interrupted)) throw error;
      if (this.waiting !== waiting) return;
      const retry = () => {
        void this.send(args, readsFile);
        this.onChange();
      };
      this.failure = { message: error.message, retry };
    }
    this.waiting = undefined;
    this.onChange();
  }
}
