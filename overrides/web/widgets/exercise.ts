// <py-exercise>: code to finish, with Run, Check, hints and a solution.
import { loadWork, type Work } from "../progress/store";
import { type Needs, python } from "../runtime/client";
import { Interrupted, unlessStopped } from "../runtime/failures";
import { siteRoot } from "../site";
import { all, copyOf, isRecord, make, panel, textOf } from "./checks/dom";
import { button } from "./dom";
import { type JobValue, Runnable } from "./runnable";

interface Verdict {
  passed: boolean;
  /** Which of the author's mistakes this is. */
  mistake?: number;
  message?: string;
  /** The other data on which the code went wrong. */
  variant?: string;
  got?: string;
  expected?: string;
}

const withCode = (text: string) =>
  text.split("`").map((part, index) => (index % 2 ? make("code", "", part) : part));

export class Exercise extends Runnable {
  protected readonly kind = "exercise";
  readonly namespace = "exercise";
  private setup = "";
  private checkButton!: HTMLButtonElement;
  private feedback!: HTMLElement;
  private key?: Promise<string>;

  get needs(): Required<Needs> {
    return { ...super.needs, code: `${this.setup}\n${this.code}` };
  }

  run(): void {
    void this.send(false);
  }

  protected setUp(): void {
    super.setUp();
    this.setup = this.querySelector(".wc-setup .wc-code")?.textContent ?? "";
    [this.feedback] = all(this, ".wc-check-status");
    this.checkButton = button("Check", () => void this.send(true), "wc-primary");
    this.toolbar.run.classList.remove("wc-primary");
    this.toolbar.run.after(this.checkButton);
    this.checkButton.addEventListener("pointerenter", () => this.warmUp(), { once: true });
    // Not "toggle", which also fires when the theme unfolds everything for printing.
    this.querySelector("[data-solution] summary")?.addEventListener("click", () =>
      this.save({ state: { sawSolution: true } }),
    );
  }

  protected warmUp(): void {
    super.warmUp();
    this.fetchKey().catch(() => {});
  }

  /** Passing the author's earlier version does not count for the new one. */
  protected save(changes: Partial<Work>): void {
    const before = loadWork(this.page, this.dataset.id ?? "");
    const isOlder = before !== undefined && before.version !== this.dataset.version;
    super.save(isOlder ? { done: false, result: undefined, ...changes } : changes);
  }

  protected onEdit(): void {
    super.onEdit();
    // The advice stays in view while the student acts on it, but praise is for the checked code.
    this.feedback.querySelector("[data-tone=good]")?.remove();
  }

  protected restore(work: Work | undefined): void {
    super.restore(work);
    if (!work) for (const fold of all<HTMLDetailsElement>(this, "details")) fold.open = false;
    const isSolved = Boolean(work?.done) && work?.version === this.dataset.version;
    this.toggleAttribute("data-solved", isSolved);
    if (isSolved && work?.result?.startsWith("Passed")) this.showVerdict({ passed: true });
  }

  protected clear(): void {
    super.clear();
    this.feedback.replaceChildren();
  }

  private fetchKey(): Promise<string> {
    this.key ??= fetch(new URL(this.dataset.key ?? "", siteRoot))
      .then((response) => (response.ok ? response.text() : Promise.reject(response.status)))
      .catch((error) => {
        this.key = undefined;
        throw new Interrupted("download", error);
      });
    return this.key;
  }

  private async send(isCheck: boolean): Promise<void> {
    if (this.isBusy) return;
    const { code, setup, namespace } = this;
    const signal = this.wait();
    this.checkButton.ariaDisabled = "true";
    void python.fetchAhead(this.needs);
    try {
      const key = isCheck ? await unlessStopped(this.fetchKey(), signal) : null;
      const job = { method: "attempt", args: { code, setup, namespace, key } };
      const { verdict } = await this.perform<JobValue & { verdict: Verdict | null }>(job);
      if (verdict) this.conclude(verdict, code);
    } catch (error) {
      this.report(error, () => void this.send(isCheck));
    } finally {
      this.checkButton.ariaDisabled = String(this.isBusy);
    }
  }

  private conclude(verdict: Verdict, checked: string): void {
    if (checked !== this.code) {
      const advice = "You edited the code while it was being checked. Press Check again.";
      this.feedback.replaceChildren(make("p", "wc-check-nudge", advice));
      return;
    }
    this.toolbar.say(""); // "Done" would read as praise beside a failed check
    this.showVerdict(verdict);
    const before = loadWork(this.page, this.dataset.id ?? "");
    const sawSolution = isRecord(before?.state) && "sawSolution" in before.state;
    const passed = sawSolution ? "Passed, after opening the solution." : "Passed.";
    const said = all(this.feedback, ".wc-verdict > p").map(textOf).join(" ");
    if (verdict.passed) this.toggleAttribute("data-solved", true);
    this.save({
      result: verdict.passed ? passed : said,
      ...(verdict.passed && { done: true, version: this.dataset.version }),
    });
  }

  private showVerdict({ passed, mistake, message = "", variant, got, expected }: Verdict) {
    const body: (Node | string)[] = [];
    if (passed) body.push(...copyOf(this.querySelector("[data-explain]")));
    if (mistake !== undefined) body.push(...copyOf(all(this, "[data-mistake]")[mistake]));
    if (variant) {
      body.push("Right for the data shown. The check then tried your code with other data:");
      body.push(make("pre", "wc-variant", variant));
    }
    if (message) body.push(make("p", "", ...withCode(message)));
    // Long values are cut short, and may differ only after the cut.
    if (got !== expected) {
      const rows = Object.entries({ Yours: got, Expected: expected }).flatMap(([name, value]) => [
        make("dt", "", name),
        make("dd", "", value ?? ""),
      ]);
      body.push(make("dl", "wc-compared", ...rows));
    }
    const heading = passed ? "Right. Your code passes every check." : "Not yet.";
    this.feedback.replaceChildren(panel(passed ? "good" : "bad", heading, ...body));
  }
}

customElements.define("py-exercise", Exercise);
