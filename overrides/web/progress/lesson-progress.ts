// <wc-lesson-progress>: the foot of a lesson, with what is done and a way to start afresh.
import { currentPage } from "../site";
import { button } from "../widgets/dom";
import { retryPage, revert, type Undo } from "./changes";
import { describe, standingOf, tasksOf } from "./standing";
import { onSettled } from "./storage";
import { courseWork } from "./store";
import { LiveElement, link } from "./views";

class LessonProgress extends LiveElement {
  protected start(signal: AbortSignal): void {
    const { url, title } = currentPage();
    const [count, retry, message] = this.children;
    const update = () => {
      const standing = standingOf(url, tasksOf(this), courseWork());
      count.textContent = describe(standing);
      retry.ariaDisabled = String(standing.state === "new");
    };
    const undo = (cleared: Undo) => {
      const newer = revert(cleared)
        ? [" What you did in between can be restored under ", link("progress/", "Progress"), "."]
        : [];
      message.replaceChildren("Your earlier work is back.", ...newer);
      (retry as HTMLElement).focus();
    };
    const clear = () => {
      if (retry.ariaDisabled === "true") return;
      const cleared = retryPage(url, title);
      const offer = button("Undo", () => undo(cleared));
      message.replaceChildren("Your answers and code on this page are cleared. ", offer);
    };
    retry.addEventListener("click", clear, { signal });
    onSettled(update, signal);
    update();
  }
}

customElements.define("wc-lesson-progress", LessonProgress);
