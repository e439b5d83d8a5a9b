import { startOffline } from "./offline/register";
import { watchProgress } from "./progress/every-page";
import { onEachPage } from "./site";
import { watchTables } from "./widgets/wide-tables";

/** A page downloads only the widgets that it shows. */
const widgets: Record<string, () => Promise<unknown>> = {
  "py-cell": () => import("./widgets/cell"),
  "wc-figure": () => import("./widgets/figure"),
  "py-exercise": () => import("./widgets/exercise"),
  "hand-drill": () => import("./widgets/drill"),
  "quick-check": () => import("./widgets/quick-check"),
  ".wc-term": () => import("./widgets/term-tooltip"),
  "flip-card": () => import("./widgets/flip-card"),
  "wc-glossary": () => import("./widgets/glossary"),
  "wc-lesson-progress": () => import("./progress/lesson-progress"),
  ".wc-download-notebook": () => import("./notebooks/button"),
  "wc-offline": () => import("./offline/download"),
  "wc-playground": () => import("./playground/playground"),
  "wc-progress": () => import("./progress/overview"),
  "wc-report": () => import("./progress/report"),
  "wc-review": () => import("./progress/review"),
  "wc-exam": () => import("./progress/exam"),
};

// First, so that the work of a page that has moved is in place before widgets look for it.
watchProgress();
startOffline();

function loadWidgets(): void {
  for (const [selector, load] of Object.entries(widgets)) {
    if (document.querySelector(selector)) void load();
  }
}

loadWidgets(); // sooner than Material announces the first page
onEachPage(loadWidgets);
onEachPage(watchTables);
