// What each NAME.figure.ts exports by default, and what <wc-figure> gives it.
import type { TemplateResult } from "lit/html.js";

export interface Scene<Data, State> {
  /** From the figure's Python module. */
  data: Data;
  state: State;
  /** Merges changes into the state, and draws again. */
  set(changes: Partial<State>): void;
  /** Pixels available to the whole figure. */
  width: number;
  /** Whether `.wc-split` puts the arithmetic below the picture rather than beside it. */
  narrow: boolean;
  /** Pixels available to the first child of `.wc-split`. */
  pictureWidth: number;
}

/** One state of a figure, told in three ways. */
export interface Showing {
  view: TemplateResult;
  /** The result, for a screen reader. */
  sentence: string;
  /** Code that prints the numbers now in view. */
  python(): string;
}

export interface Figure<Data, State> {
  start(data: Data): State;
  show(scene: Scene<Data, State>): Showing;
}
