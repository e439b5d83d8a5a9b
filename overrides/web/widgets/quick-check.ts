// <quick-check>: takes an answer, gives feedback and saves the work, for every type of question.
import {
  answersTo,
  loadWork,
  recordAnswer,
  saveWork,
  type Work,
  watchWork,
} from "../progress/store";
import { currentPage } from "../site";
import { match, order } from "./checks/arranged";
import { AUTHOR_CHANGED, all, copyOf, isRecord, make, offer, panel } from "./checks/dom";
import { options } from "./checks/options";
import {
  type Context,
  clearMarks,
  type Given,
  type Marking,
  type Question,
  sureIn,
} from "./checks/question";
import { blanks, number, written } from "./checks/typed";

const TYPES: Record<string, (context: Context<never>) => Question> = {
  choice: options,
  multiple: options,
  poll: options,
  checklist: options,
  number,
  blanks,
  written,
  match,
  order,
};

type Stage = "open" | "marked" | "revealed";

export class QuickCheck extends HTMLElement {
  private question!: Question;
  private form!: HTMLFormElement;
  private inputs!: HTMLElement;
  private status!: HTMLElement;
  private page = "";
  private isGraded = false;
  private stage: Stage = "open";
  /** Only the first answer is recorded for review: later ones have had the feedback's help. */
  private hasTried = false;
  private connection?: AbortController;

  connectedCallback(): void {
    if (!this.question) this.setUp();
    if (this.dataset.mode) return;
    this.connection = new AbortController();
    this.restore(loadWork(this.page, this.workId));
    watchWork(this.page, this.workId, (work) => this.restore(work), this.connection.signal);
  }

  disconnectedCallback(): void {
    this.connection?.abort();
  }

  /** For an exam: marks the answer as it stands, and shows all the feedback. */
  mark(): boolean {
    const { correct } = this.show("revealed");
    for (const control of all<HTMLInputElement>(this.form, "input, select, button")) {
      control.disabled = true;
    }
    this.record(correct);
    this.report(correct);
    return correct;
  }

  private get workId(): string {
    return this.dataset.id ?? "";
  }

  private get confidence(): HTMLInputElement[] {
    return all<HTMLInputElement>(this.form, "[name=sure]");
  }

  private get sure(): boolean | undefined {
    return sureIn(this.form);
  }

  private setUp(): void {
    this.page = this.dataset.page ?? currentPage().url;
    [this.form] = all<HTMLFormElement>(this, "form");
    [this.inputs, this.status] = all(this, ".wc-check-inputs, .wc-check-status");
    const key = JSON.parse(atob(this.dataset.key ?? ""));
    this.isGraded = key !== null;
    this.question = TYPES[this.dataset.type ?? ""]({
      root: this.inputs,
      key: key as never,
      reason: (name) => this.sheet(`[data-why="${name}"] > div`),
      announce: (text) => this.status.append(make("span", "wc-visually-hidden", text)),
    });

    this.inputs.addEventListener("input", () => this.edited());
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.stage === "open" && this.dataset.mode !== "exam") this.check();
    });
    this.form.addEventListener("click", ({ target }) => {
      const action = (target as Element).closest<HTMLElement>("[data-action]")?.dataset.action;
      if (action === "afresh" && this.isGraded) this.question.write({});
      if (action === "again" || action === "afresh") this.reopen();
      if (action === "reveal") this.save(this.show("revealed"));
      if (action === "hint") this.showHint();
    });
    this.show("open");
  }

  private sheet(selector: string): Node[] {
    return copyOf(this.querySelector(`details ${selector}`));
  }

  private edited(): void {
    // A hint or a model answer stays in view while the student works from it.
    const keepsPanel = this.dataset.type === "written" && this.stage !== "open";
    const hint = this.status.querySelector("[data-hint]");
    const marking = this.show(keepsPanel || this.dataset.type === "checklist" ? "marked" : "open");
    if (hint) this.status.append(hint);
    this.save(marking);
  }

  private check(): void {
    const missing = this.question.missing();
    if (missing) {
      this.status.replaceChildren(make("p", "wc-check-nudge", missing));
      return;
    }
    if (this.isGraded) this.record(this.question.mark(false).correct);
    const marking = this.show("marked");
    this.save(marking);
    this.report(marking.correct);
  }

  private record(correct: boolean): void {
    if (!this.hasTried) recordAnswer(this.page, this.workId, { correct, sure: this.sure });
    this.hasTried = true;
  }

  private report(correct: boolean): void {
    this.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: { correct } }));
  }

  private reopen(): void {
    for (const input of this.confidence) input.checked = false;
    this.save(this.show("open"));
    const controls = [":checked:not(option)", "input, select, textarea, button"];
    controls.flatMap((selector) => all(this.inputs, selector))[0]?.focus();
  }

  private showHint(): void {
    const hint = panel("neutral", "Hint", ...this.sheet("[data-hint]"));
    hint.dataset.hint = "";
    this.status.querySelector("[data-hint]")?.remove();
    this.status.append(hint);
  }

  private show(stage: Stage): Marking {
    this.stage = stage;
    clearMarks(this.inputs);
    const marking =
      stage === "open" ? { correct: false } : this.question.mark(stage === "revealed");
    const isOpen = stage === "open";
    const canImprove = stage === "marked" && !marking.correct;
    const mayAct = this.dataset.mode !== "exam";
    this.dataset.result = isOpen ? "" : marking.correct ? "right" : "wrong";
    this.status.replaceChildren(...(isOpen ? [] : this.feedback(marking)));
    for (const input of this.confidence) input.disabled = !isOpen;
    offer(this.form, {
      check: mayAct && isOpen,
      again: mayAct && canImprove,
      afresh: mayAct && !isOpen && !canImprove && this.dataset.type !== "written",
      hint: mayAct && (isOpen || canImprove),
      reveal: mayAct && canImprove,
    });
    return marking;
  }

  private feedback({ correct, message = "", reason }: Marking): Node[] {
    const [answer, explanation] = [this.sheet("[data-answer]"), this.sheet("[data-explain]")];
    const { type } = this.dataset;
    if (type === "written") return [panel("neutral", "A model answer", ...answer, ...explanation)];
    if (type === "checklist") return correct ? [panel("good", "All done.", ...explanation)] : [];
    // Reasons are shown beside their options, where a screen reader would not announce them.
    const beside = all(this.inputs, ".wc-option:has(:checked) .wc-why").flatMap(copyOf);
    const spoken = make("div", "wc-visually-hidden", ...beside);
    for (const focusable of all(spoken, "a, [tabindex]")) focusable.tabIndex = -1;
    if (type === "poll") return [spoken, panel("neutral", "Answer noted.", ...explanation)];

    if (correct) {
      const heading = this.sure === false ? "Right. You knew more than you thought." : "Right.";
      return [panel("good", heading, ...explanation), spoken];
    }
    const why = reason ? this.sheet(`[data-why="${reason}"] > div`) : [];
    if (this.stage === "revealed") {
      const miss = this.question.missing() ? "Not answered." : "Not quite.";
      const verdict = this.dataset.mode === "exam" || reason ? [panel("bad", miss, ...why)] : [];
      return [...verdict, panel("neutral", "The answer", ...answer, ...explanation)];
    }
    const recorded = answersTo(this.page, this.workId).at(-1);
    const wasConfident = this.sure && recorded?.sure && !recorded.correct;
    const surprise = wasConfident ? "You felt sure, so this will come first in your review." : "";
    return [panel("bad", "Not quite.", message, ...why, surprise), spoken];
  }

  private save({ correct }: Marking): void {
    if (this.dataset.mode) return;
    const { version = "" } = this.dataset;
    const before = loadWork(this.page, this.workId);
    // Having another go does not undo a question already answered. Unticking a checklist does.
    const wasDone = before?.done && before.version === version && this.dataset.type !== "checklist";
    const miss = this.stage === "revealed" ? "Not right; answer shown" : "Not right yet";
    const result = this.isGraded && this.stage !== "open" ? (correct ? "Right" : miss) : undefined;
    saveWork(this.page, this.workId, {
      kind: "check",
      version,
      done: Boolean(wasDone) || correct || this.stage === "revealed",
      ...(wasDone && this.stage === "open" ? {} : { answer: this.question.readable(), result }),
      state: {
        given: this.question.read(),
        stage: this.stage,
        sure: this.sure ?? null,
        hasTried: this.hasTried,
      },
    });
  }

  private restore(work: Work | undefined): void {
    const state = isRecord(work?.state) ? (work.state as Record<string, unknown>) : {};
    const entries = Object.entries(isRecord(state.given) ? state.given : {});
    const isCurrent = work?.version === this.dataset.version;
    this.question.write(
      Object.fromEntries(entries.filter(([, value]) => typeof value === "string")) as Given,
    );
    for (const input of this.confidence) input.checked = state.sure === (input.value === "yes");
    this.hasTried = isCurrent && state.hasTried === true;
    const { stage } = state;
    this.show(isCurrent && (stage === "marked" || stage === "revealed") ? stage : "open");
    if (work && !isCurrent) {
      const advice = "Whatever still fits of your answer is kept. Read it again before you go on.";
      const earlier = work.answer ? `You had answered: ${work.answer}` : "";
      this.status.append(panel("warn", AUTHOR_CHANGED, advice, earlier));
    }
  }
}

customElements.define("quick-check", QuickCheck);
