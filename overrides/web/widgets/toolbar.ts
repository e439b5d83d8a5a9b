// The buttons under a piece of code, and the line that says what is happening.
import type { Loading } from "../runtime/client";
import { button, element } from "./dom";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

export class Toolbar {
  readonly run: HTMLButtonElement;
  private readonly stop: HTMLButtonElement;
  private readonly status = element("span", { className: "wc-status", role: "status" });
  /** Apart from the status, so that a screen reader is not read every step. */
  private readonly amount = element("span", { className: "wc-amount" });
  private readonly bar = element("progress", { hidden: true, ariaLabel: "Loading Python" });

  constructor(host: HTMLElement, actions: Record<"run" | "stop" | "reset", () => void>) {
    this.run = button("Run", actions.run, "wc-primary wc-run");
    this.run.title = "Shift+Enter";
    this.stop = button("Stop", actions.stop, "wc-quiet");
    const reset = button("Reset", actions.reset, "wc-quiet");
    host.replaceChildren(this.run, this.stop, reset, this.status, this.amount, this.bar);
    this.setBusy(false);
  }

  setBusy(isBusy: boolean): void {
    this.run.setAttribute("aria-disabled", String(isBusy));
    this.stop.setAttribute("aria-disabled", String(!isBusy));
  }

  say(text: string): void {
    if (this.status.textContent !== text) this.status.textContent = text;
    this.amount.textContent = "";
    this.bar.hidden = true;
  }

  showLoading({ title, received, total }: Loading): void {
    this.say(`Loading ${title}`);
    this.bar.hidden = false;
    if (received < total) {
      this.amount.textContent = `${megabytes(received)} of ${megabytes(total)} MB`;
      this.bar.value = received / total;
    } else {
      this.bar.removeAttribute("value");
    }
  }
}
