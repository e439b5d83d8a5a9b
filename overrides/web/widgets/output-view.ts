// Shows what a cell prints and displays, and asks the questions of its `input()` calls.
import type { Output } from "../runtime/protocol";
import { button, element } from "./dom";
import { sanitise } from "./sanitise";

export class OutputView {
  private readonly built: Node[];
  /** The last run's output stays until there is new output, so that the page does not jump. */
  private isOutdated = false;

  constructor(readonly host: HTMLElement) {
    this.built = [...host.childNodes];
  }

  /** For the report: the text, with each figure as its description. */
  get text(): string {
    const parts = [...this.host.children] as HTMLElement[];
    return parts.map((part) => (part as HTMLImageElement).alt ?? part.innerText).join("\n");
  }

  begin(): void {
    this.isOutdated = true;
  }

  end(): void {
    this.append();
    this.host.querySelector("form")?.remove();
  }

  /** Back to what the build showed. */
  reset(): void {
    this.isOutdated = false;
    this.host.replaceChildren(...this.built);
  }

  show({ kind, content }: Output): void {
    const last = this.isOutdated ? null : this.host.lastElementChild;
    if (kind === "html") this.append(sanitise(content));
    else if (last?.classList.contains(`wc-${kind}`)) last.append(content);
    else this.append(element("pre", { className: `wc-text wc-${kind}`, tabIndex: 0 }, content));
  }

  showProblem(message: string, ...actions: Node[]): void {
    const text = element("p", { className: "wc-error-message", role: "alert" }, message);
    this.append(element("div", { className: "wc-error" }, text, ...actions));
  }

  ask(prompt: string): Promise<string> {
    return new Promise((resolve) => {
      const field = element("input", { type: "text", autocomplete: "off" });
      const label = element("label", {}, prompt || "Python is waiting for a line of text", field);
      const send = button("Enter", () => form.requestSubmit());
      const form = element("form", { className: "wc-ask" }, label, send);
      form.onsubmit = (event) => {
        event.preventDefault();
        this.host.parentElement?.querySelector<HTMLElement>(".wc-run")?.focus();
        form.remove();
        resolve(field.value);
      };
      this.append(form);
      field.focus();
    });
  }

  private append(...nodes: Node[]): void {
    if (this.isOutdated) this.host.replaceChildren();
    this.isOutdated = false;
    this.host.append(...nodes);
  }
}
