// <py-cell>: one runnable block of a lesson.
import { python } from "../runtime/client";
import { button, element } from "./dom";
import {
  markStaleOutputs,
  prerequisites,
  runCells,
  stopCells,
  warmUpFor,
  watchPages,
} from "./notebook";
import { Runnable } from "./runnable";

/** Each visit to a page has a new marker element, and so new namespaces. */
const visits = new WeakMap<Element, number>();
let visitCount = 0;

function currentVisit(): number {
  const marker = document.getElementById("wc-page") as Element;
  if (!visits.has(marker)) visits.set(marker, ++visitCount);
  return visits.get(marker) as number;
}

export class Cell extends Runnable {
  protected readonly kind = "cell";
  namespace = "";
  /** The code, here and above, behind the output on show. Undefined means the author's. */
  private shownFor?: string;
  /** The code whose effects Python now holds, and the Python that holds them. */
  private ran?: { signature: string; generation: number };

  get isReady(): boolean {
    return this.namespace !== "";
  }

  get original(): string {
    return this.box.original;
  }

  get mustFail(): boolean {
    return this.hasAttribute("data-must-fail");
  }

  get isFresh(): boolean {
    return this.ran?.generation === python.generation && this.ran.signature === this.signature();
  }

  run(): void {
    runCells([this]);
  }

  stop(): void {
    if (this.isBusy && this.isConnected) stopCells();
    else this.halt();
  }

  halt(): void {
    super.stop();
  }

  expire(): void {
    this.ran = undefined;
  }

  /** Runs this cell alone, and says whether it finished without an error. */
  async execute(): Promise<boolean> {
    const signature = this.signature();
    const alt = signature === this.signature("original") ? this.dataset.alt : "";
    this.expire();
    const args = { code: this.code, namespace: this.namespace, alt };
    const { error } = await this.perform({ method: "run", args });
    if (!error) this.ran = { signature, generation: python.generation };
    this.shownFor = signature;
    this.save({ done: !error || this.mustFail });
    this.markIfStale();
    return !error;
  }

  /** This cell cannot run, because one that it needs has failed. */
  skip(failed: Cell): void {
    this.output.begin();
    this.output.showProblem(
      "Not run: this cell needs an earlier one, which ended in an error.",
      button("Go to that cell", () => failed.toolbar.run.focus()),
    );
    this.finish("error", "");
  }

  markIfStale(): void {
    const isStale = this.signature() !== (this.shownFor ?? this.signature("original"));
    this.toggleAttribute("data-stale", isStale);
    let note = this.querySelector(".wc-stale");
    if (isStale && this.output.host.hasChildNodes()) {
      note ??= this.output.host.insertAdjacentElement(
        "beforebegin",
        element("p", { className: "wc-stale" }, "Out of date: code here or above has changed."),
      );
    } else {
      note?.remove();
    }
  }

  connectedCallback(): void {
    super.connectedCallback();
    scheduleStaleCheck();
  }

  disconnectedCallback(): void {
    super.disconnectedCallback();
    scheduleStaleCheck();
  }

  protected setUp(): void {
    super.setUp();
    if ("own" in this.dataset) this.box.highlightWhenSeen();
    this.namespace = `${currentVisit()} ${this.dataset.namespace ?? "page"}`;
  }

  protected warmUp(): void {
    // A tab that shows another library's way is read far more often than it is run.
    if (!/\bsklearn\b/.test([...prerequisites(this), this].map((cell) => cell.code).join())) {
      warmUpFor(this);
    }
  }

  protected onEdit(): void {
    super.onEdit();
    scheduleStaleCheck();
  }

  protected clear(): void {
    super.clear();
    this.shownFor = undefined;
    scheduleStaleCheck();
  }

  private signature(version: "code" | "original" = "code"): string {
    return JSON.stringify([...prerequisites(this, version), this].map((cell) => cell[version]));
  }
}

let staleCheck: ReturnType<typeof setTimeout>;
function scheduleStaleCheck(): void {
  clearTimeout(staleCheck);
  staleCheck = setTimeout(markStaleOutputs, 30);
}

/**
 * A cell made in the browser. It has a namespace of its own unless it is `shared`. The code of the
 * student's `own` cell is in no page, so it is saved even when unchanged.
 */
export function createCell(options: {
  id: string;
  code: string;
  shared?: boolean;
  own?: boolean;
}): Cell {
  const cell = document.createElement("py-cell") as Cell;
  cell.className = "wc-card wc-cell";
  Object.assign(cell.dataset, { id: options.id, version: "", state: "idle" });
  cell.toggleAttribute("data-own", Boolean(options.own));
  if (!options.shared) cell.dataset.namespace = options.id;
  const code = element("div", { className: "wc-code" }, element("pre", {}, options.code));
  code.dataset.label = "Python code";
  const output = element("div");
  output.dataset.output = "";
  cell.append(code, element("div", { className: "wc-toolbar wc-needs-js" }), output);
  return cell;
}

customElements.define("py-cell", Cell);
watchPages();
