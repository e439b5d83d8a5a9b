import { onEachPage } from "./site";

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
};

onEachPage(() => {
  for (const [selector, load] of Object.entries(widgets)) {
    if (document.querySelector(selector)) void load();
  }
});
