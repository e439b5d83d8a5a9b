// The part of saved work that every page loads. The rest is fetched when there is a use for it.
import { onEachPage } from "../site";
import { button, element } from "../widgets/dom";
import { adoptMovedWork } from "./moves";
import { hasUnsaved, keys, onSettled } from "./storage";

let warning: HTMLElement | undefined;
let isDismissed = false;

/** Not fetched on demand, so that it appears even when the network is down too. */
function warn(): HTMLElement {
  const download = async () => (await import("./transfer")).exportWork();
  const dismiss = () => {
    isDismissed = true;
    update();
  };
  const text =
    "This browser cannot save your work: its storage is full or blocked. " +
    "You can carry on, but export your work before you close or reload this tab.";
  return element(
    "div",
    { id: "wc-unsaved", className: "md-typeset", role: "alert" },
    element("p", {}, text),
    button("Export now", download, "wc-primary"),
    button("Dismiss", dismiss),
  );
}

const isAtRisk = (): boolean => hasUnsaved() && !isDismissed;

function update(): void {
  if (keys().length) import("./navigation").catch(() => {});
  if (!isAtRisk()) warning?.remove();
  else if (!warning?.isConnected) {
    warning = warn();
    document.body.append(warning);
  }
}

export function watchProgress(): void {
  onEachPage(() => {
    adoptMovedWork();
    update();
  });
  onSettled(update);
  addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault());
}
