// <flip-card>: turning it puts it in the student's review, and their verdict schedules it.
import { ANSWERS, answersTo, loadWork, recordAnswer, saveWork, watchWork } from "../progress/store";
import { textOf } from "./checks/dom";

class FlipCard extends HTMLElement {
  #connection = new AbortController();
  #judged = false;

  connectedCallback(): void {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const { page = "", id = "" } = this.dataset;
    this.addEventListener("click", (event) => this.#click(event.target as Element), { signal });
    for (const key of [id, id + ANSWERS]) watchWork(page, key, () => this.#showNote(), signal);
    this.#showNote();
  }

  disconnectedCallback(): void {
    this.#connection.abort();
  }

  #part(selector: string): HTMLElement {
    return this.querySelector(selector) as HTMLElement;
  }

  #click(target: Element): void {
    const knew = target.closest<HTMLElement>("[data-knew]")?.dataset.knew;
    const onFace = target.closest(".wc-face") && !target.closest("a");
    if (knew) this.#judge(knew === "yes");
    else if (target.closest("[data-flip]") || (onFace && getSelection()?.isCollapsed)) this.#flip();
  }

  #flip(): void {
    const { page = "", id = "", version } = this.dataset;
    const flipped = this.toggleAttribute("data-flipped");
    if (flipped) saveWork(page, id, { kind: "card", version });
    const answer = [...this.#part(".wc-answer").children].map(textOf);
    this.#part("[role=status]").textContent = flipped ? answer.join(" ") : "";
    this.#showButtons();
  }

  #judge(correct: boolean): void {
    const { page = "", id = "" } = this.dataset;
    recordAnswer(page, id, { correct });
    this.#judged = true;
    this.#part("[data-flip]").focus();
    this.#showButtons();
    this.#part("[role=status]").textContent = this.#part(".wc-card-note").textContent;
    this.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: { correct } }));
  }

  #showButtons(): void {
    const flipped = this.hasAttribute("data-flipped");
    this.#part("[data-flip]").textContent = flipped ? "Turn back" : "Show answer";
    for (const button of this.querySelectorAll<HTMLElement>("[data-knew]")) {
      button.hidden = !flipped || this.#judged;
    }
    this.#showNote();
  }

  #showNote(): void {
    const { page = "", id = "", mode } = this.dataset;
    const note = this.#part(".wc-card-note");
    const last = answersTo(page, id).at(-1);
    const seen = loadWork(page, id) ? "In your review" : "";
    note.textContent = last ? (last.correct ? "You knew it" : "To practise") : seen;
    note.hidden = !this.#judged && (mode === "review" || this.hasAttribute("data-flipped"));
  }
}

customElements.define("flip-card", FlipCard);
