// <hand-drill>: a calculation by hand, with less of it done for the student each time.
import { loadWork, recordAnswer, saveWork, type Work, watchWork } from "../progress/store";
import { currentPage } from "../site";
import { AUTHOR_CHANGED, all, isRecord, make, offer, panel } from "./checks/dom";
import { diagnose, NUMBER_HELP, readNumber } from "./checks/numbers";
import { addReason, clearMarks, setMark, sureIn } from "./checks/question";

interface Bank {
  tolerance: number;
  slots: string[];
  /** For each step, what to say about each slip. */
  advice: string[][];
  /** `values` has, for each step, the answer and then what each slip gives. */
  problems: { shown: string[]; values: number[][] }[];
}

const [WORKED, HALF_FILLED, BLANK] = [0, 1, 2];
const STEPS_GIVEN = [Number.POSITIVE_INFINITY, 2, 0];
const STAGES = ["open", "marked", "revealed"] as const;
type Stage = (typeof STAGES)[number];

export class Drill extends HTMLElement {
  private bank!: Bank;
  private form!: HTMLFormElement;
  private status!: HTMLElement;
  private boxes: HTMLInputElement[] = [];
  private page = "";
  private level = WORKED;
  private problem = 0;
  private stage: Stage = "open";
  private hasTried = false;
  /** How many the student has solved with no step given. */
  private solved = 0;
  private connection?: AbortController;

  connectedCallback(): void {
    if (!this.bank) this.setUp();
    this.connection = new AbortController();
    this.restore(loadWork(this.page, this.id));
    watchWork(this.page, this.id, (work) => this.restore(work), this.connection.signal);
  }

  disconnectedCallback(): void {
    this.connection?.abort();
  }

  private get asked(): HTMLInputElement[] {
    return this.boxes.slice(STEPS_GIVEN[this.level]);
  }

  private get isCorrect(): boolean {
    return this.asked.every((box) => this.judge(box).correct);
  }

  private setUp(): void {
    this.page = currentPage().url;
    this.bank = JSON.parse(this.dataset.bank ?? "");
    [this.form] = all<HTMLFormElement>(this, "form");
    [this.status] = all(this, ".wc-check-status");
    this.boxes = all<HTMLInputElement>(this, "[data-part]");

    this.form.addEventListener("input", ({ target }) => {
      const { name, value } = target as HTMLInputElement;
      if (name === "level") this.begin(Number(value));
      else if (name !== "sure") this.edited(target as HTMLElement);
    });
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    this.form.addEventListener("click", ({ target }) => {
      const action = (target as Element).closest<HTMLElement>("[data-action]")?.dataset.action;
      if (action === "reveal") this.moveTo("revealed");
      if (action !== "next" && action !== "fresh") return;
      this.begin(action === "next" ? Math.min(this.level + 1, BLANK) : this.level);
      all(this, ".wc-check-question")[0].focus();
    });
  }

  private begin(level: number): void {
    const { length } = this.bank.problems;
    // The page opens on problem 0. After that each student goes round from a place of their own.
    const next = this.problem || Math.floor(Math.random() * length);
    this.problem = (next % (length - 1)) + 1;
    this.level = level;
    this.hasTried = false;
    for (const box of this.boxes) box.value = "";
    for (const input of all<HTMLInputElement>(this, "[name=sure]")) input.checked = false;
    this.moveTo("open");
  }

  /** The other steps keep their marks and advice while this one is corrected. */
  private edited(box: HTMLElement): void {
    clearMarks(box.parentElement as HTMLElement);
    this.stage = "open";
    this.status.replaceChildren();
    this.save();
  }

  private judge(box: HTMLInputElement): { correct: boolean; advice?: string } {
    const step = this.boxes.indexOf(box);
    const [answer, ...slips] = this.bank.problems[this.problem].values[step].map((value) => ({
      value,
      // Scores can be as small as the tolerance, and unscaled distances are huge.
      tolerance: value > 1000 ? value / 1000 : Math.min(this.bank.tolerance, Math.abs(value) / 15),
    }));
    const { correct, slip } = diagnose(readNumber(box.value), answer, slips);
    return { correct, advice: this.bank.advice[step][slip] };
  }

  private check(): void {
    if (this.stage !== "open" || this.level === WORKED) return;
    const unread = this.asked.find((box) => !readNumber(box.value).length);
    if (unread) {
      const nudge = unread.value.trim() ? NUMBER_HELP : "Fill in every step first.";
      this.status.replaceChildren(make("p", "wc-check-nudge", nudge));
      unread.focus();
      return;
    }
    const correct = this.isCorrect;
    if (!this.hasTried) recordAnswer(this.page, this.id, { correct, sure: sureIn(this.form) });
    this.hasTried = true;
    if (correct && this.level === BLANK) this.solved++;
    this.moveTo("marked");
  }

  private moveTo(stage: Stage): void {
    this.stage = stage;
    this.draw();
    this.save();
  }

  private draw(): void {
    const { shown } = this.bank.problems[this.problem];
    for (const slot of all(this, "[data-slot]")) {
      slot.textContent = shown[this.bank.slots.indexOf(slot.dataset.slot ?? "")];
    }
    this.dataset.level = String(this.level);
    all<HTMLInputElement>(this, "[name=level]")[this.level].checked = true;
    const isSolved = this.stage === "marked" && this.isCorrect;
    const isAsking = this.level !== WORKED && !isSolved && this.stage !== "revealed";
    const hadFocus = this.boxes.some((box) => box === document.activeElement);
    this.toggleAttribute("data-asking", isAsking);
    for (const box of this.boxes) box.hidden = !isAsking || !this.asked.includes(box);

    clearMarks(this.form);
    this.status.replaceChildren(...(this.stage === "open" ? [] : [this.verdict(isSolved)]));
    const next = ["Now try one", "Now do one on your own", "Try another"][this.level];
    const [nextButton] = all(this, "[data-action=next]");
    nextButton.textContent = next;
    offer(this.form, {
      check: isAsking,
      next: this.level === WORKED || isSolved,
      reveal: isAsking,
      fresh: !isSolved,
    });
    if (hadFocus && isSolved) nextButton.focus();
  }

  private verdict(isSolved: boolean): HTMLElement {
    if (this.stage === "revealed") {
      return panel(
        "neutral",
        "The working is filled in.",
        "Follow it through, then try new numbers.",
      );
    }
    if (isSolved) {
      const count =
        this.solved > 1 ? `That makes ${this.solved} on your own.` : "You did every step.";
      return panel("good", "Right.", this.level === HALF_FILLED ? "" : count);
    }
    const said = new Set<string>();
    for (const box of this.asked) {
      const { correct, advice } = this.judge(box);
      setMark(box, correct);
      // One slip carries through the later steps, and need be named only once.
      if (advice && !said.has(advice))
        addReason(box.parentElement as HTMLElement, [new Text(advice)]);
      if (advice) said.add(advice);
    }
    const first = this.asked.find((box) => !this.judge(box).correct);
    const spoken = make("span", "wc-visually-hidden", [...said].join(" "));
    return panel("bad", "Not quite.", `Look again at “${first?.ariaLabel}”.`, spoken);
  }

  private save(): void {
    const { level, problem, stage, hasTried, solved } = this;
    saveWork(this.page, this.id, {
      kind: "drill",
      version: this.dataset.version,
      done: solved > 0,
      result: solved ? `Solved ${solved} with no step given` : undefined,
      state: { level, problem, stage, hasTried, solved, typed: this.boxes.map((box) => box.value) },
    });
  }

  private restore(work: Work | undefined): void {
    const state = isRecord(work?.state) ? (work.state as Record<string, unknown>) : {};
    const isCurrent = work?.version === this.dataset.version;
    const below = (value: unknown, limit: number) =>
      Number.isInteger(value) && Number(value) >= 0 && Number(value) < limit ? Number(value) : 0;
    this.level = below(state.level, STEPS_GIVEN.length);
    this.problem = below(state.problem, this.bank.problems.length);
    this.solved = below(state.solved, Number.POSITIVE_INFINITY);
    this.hasTried = isCurrent && state.hasTried === true;
    this.stage = STAGES.find((stage) => isCurrent && stage === state.stage) ?? "open";
    const typed = isCurrent && Array.isArray(state.typed) ? state.typed : [];
    for (const [step, box] of this.boxes.entries()) box.value = String(typed[step] ?? "");
    this.draw();
    if (work && !isCurrent)
      this.status.append(panel("warn", AUTHOR_CHANGED, "The numbers are new."));
  }
}

customElements.define("hand-drill", Drill);
