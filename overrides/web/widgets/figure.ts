// <wc-figure>: loads one figure's script and data, keeps its state and draws it.
import { render } from "lit/html.js";
import type { Figure, Showing } from "../figures/figure";
import type { Cell } from "./cell";

// The same as in styles/figures/frame.css.
const NARROW_BELOW = 600;
const BESIDE_PICTURE = 270;
/** A screen reader hears the result once a drag has paused for this long, in milliseconds. */
const PAUSE = 400;
const NOT_LOADED = "could not be loaded. Check your connection, then reload the page.";

function fingerprint(text: string): string {
  const mix = (hash: number, letter: string) => (Math.imul(hash, 31) + letter.charCodeAt(0)) >>> 0;
  return [...text].reduce(mix, 0).toString(36);
}

class FigureElement extends HTMLElement {
  private figure?: Figure<unknown, object>;
  private data: unknown;
  private state = {};
  private showing?: Showing;
  private width = 0;
  private announcement = 0;
  private readonly resizes = new ResizeObserver(([{ contentRect }]) => {
    if (Math.floor(contentRect.width) === this.width) return;
    this.width = Math.floor(contentRect.width);
    // Drawing may change the height, which is not allowed while sizes are being reported.
    requestAnimationFrame(() => this.draw());
  });

  connectedCallback(): void {
    this.resizes.observe(this.find("stage"));
    if (!this.figure) void this.load();
  }

  disconnectedCallback(): void {
    this.resizes.disconnect();
  }

  /** Code that reproduces the numbers now in view. */
  get python(): string {
    return this.showing?.python().trim() ?? "";
  }

  private find(name: string): HTMLElement {
    return this.querySelector(`[data-${name}]`) as HTMLElement;
  }

  private async load(): Promise<void> {
    const { name, source = "" } = this.dataset;
    try {
      const [script, data] = await Promise.all([
        import(`../figures/${name}.figure.ts`),
        fetch(source).then((response) => response.json()),
      ]);
      this.figure = script.default;
      this.data = data;
    } catch {
      this.dataset.state = "error";
      this.find("problem").textContent = `This figure ${NOT_LOADED}`;
      return;
    }
    this.enable("open", () => this.openInPython());
    this.enable("restart", () => this.restart());
    this.restart();
  }

  private enable(button: string, action: () => void): void {
    this.find(button).removeAttribute("disabled");
    this.find(button).addEventListener("click", action);
  }

  private restart(): void {
    this.state = this.figure?.start(this.data) ?? {};
    this.draw();
  }

  private readonly set = (changes: object): void => {
    this.state = { ...this.state, ...changes };
    this.draw();
  };

  private draw(): void {
    const { figure, data, state, set, width } = this;
    if (!figure || !width) return;
    const narrow = width < NARROW_BELOW;
    const pictureWidth = narrow ? width : width - BESIDE_PICTURE;
    this.showing = figure.show({ data, state, set, width, narrow, pictureWidth });
    render(this.showing.view, this.find("stage"));
    this.announce(this.showing.sentence);
    this.dataset.state = "ready";
  }

  private announce(sentence: string): void {
    const region = this.find("sentence");
    // The opening sentence is there to be read, but does not interrupt the page.
    region.textContent ||= sentence;
    clearTimeout(this.announcement);
    if (sentence === region.textContent) return;
    region.setAttribute("aria-live", "polite");
    this.announcement = window.setTimeout(() => region.replaceChildren(sentence), PAUSE);
  }

  /** Adds a cell for the current state. Earlier ones stay only if the student has edited them. */
  private async openInPython(): Promise<void> {
    const code = this.python;
    const cells = await import("./cell").catch(() => undefined);
    this.find("problem").textContent = cells ? "" : `Python ${NOT_LOADED}`;
    if (!cells) return;
    // Edits are saved under the id, and must not hide the code for another state.
    const id = `figure-${this.dataset.name}-${fingerprint(code)}`;
    const open = [...this.querySelectorAll<Cell>("py-cell")];
    const cell = open.find(({ dataset }) => dataset.id === id) ?? cells.createCell({ id, code });
    for (const earlier of open) {
      if (earlier !== cell && earlier.code === earlier.original) earlier.remove();
    }
    if (!cell.isConnected) this.querySelector(".wc-figure-foot")?.after(cell);
    cell.querySelector<HTMLElement>(".wc-toolbar button")?.focus();
  }
}

customElements.define("wc-figure", FigureElement);
