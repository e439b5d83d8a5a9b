// The code of a cell. The built, highlighted text is editable at once, and CodeMirror takes
// its place when the student reaches for it, so no keystroke is lost while that downloads.
import type { Editor, EditorOptions } from "./editor";

export class CodeBox {
  readonly original: string;
  private text: string;
  private readonly plain: HTMLElement;
  private editor?: Editor;
  private errorLine = 0;
  private isPressed = false;

  constructor(
    private readonly host: HTMLElement,
    private readonly options: EditorOptions & { onRun(): void },
  ) {
    this.plain = host.querySelector("pre") as HTMLElement;
    this.original = this.text = this.plain.textContent ?? "";
    for (const [name, value] of Object.entries({
      contenteditable: "plaintext-only",
      role: "textbox",
      "aria-multiline": "true",
      "aria-label": options.label,
      spellcheck: "false",
      autocorrect: "off",
      autocapitalize: "off",
      tabindex: "0",
    })) {
      this.plain.setAttribute(name, value);
    }
    this.plain.addEventListener("input", () => {
      // Browsers add a second newline to make a last, empty line visible.
      this.changed(this.plain.innerText.replace(/\n\n$/, "\n"));
    });
    host.addEventListener("keydown", (event) => this.onKey(event), { capture: true });
    host.addEventListener("keydown", (event) => event.stopPropagation()); // Material's shortcuts
    host.addEventListener("pointerdown", () => this.waitForRelease());
    for (const type of ["pointermove", "focusin"]) {
      host.addEventListener(type, () => void this.upgrade());
    }
  }

  get code(): string {
    return this.text;
  }

  set code(code: string) {
    if (code === this.text) return;
    if (this.editor) {
      this.editor.replace(code);
    } else {
      this.plain.textContent = code;
      this.changed(code);
      void this.upgrade();
    }
  }

  /** Lines count from 1; 0 clears the mark. */
  markLine(line: number): void {
    this.errorLine = line;
    if (this.editor) this.editor.markLine(line);
    else if (line) void this.upgrade();
  }

  /** For code that the build has not highlighted. CodeMirror cannot measure lines off screen. */
  highlightWhenSeen(): void {
    const observer = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      void this.upgrade();
    });
    observer.observe(this.host);
  }

  destroy(): void {
    this.editor?.destroy();
  }

  private changed(code: string): void {
    this.text = code;
    this.errorLine = 0;
    this.options.onChange(code);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    this.options.onRun();
  }

  /** Swapping the element in the middle of a click or a drag would lose the selection. */
  private waitForRelease(): void {
    this.isPressed = true;
    const released = new AbortController();
    const release = () => {
      released.abort();
      this.isPressed = false;
      setTimeout(() => void this.upgrade());
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: released.signal });
    }
  }

  private async upgrade(): Promise<void> {
    if (this.editor) return;
    // If the download fails, the plain text can still be edited and run.
    const module = await import("./editor").catch(() => undefined);
    if (!module || this.editor || this.isPressed || !this.host.isConnected) return;
    const selection = document.activeElement === this.plain ? this.selection() : undefined;
    const onChange = (code: string) => this.changed(code);
    this.editor = new module.Editor(this.host, this.text, { ...this.options, onChange });
    this.plain.remove();
    this.editor.markLine(this.errorLine);
    if (selection) this.editor.focus(...selection);
  }

  private selection(): [anchor: number, head: number] {
    const offsetOf = (node: Node | null | undefined, offset = 0) => {
      if (!node || !this.plain.contains(node)) return 0;
      const range = new Range();
      range.setStart(this.plain, 0);
      range.setEnd(node, offset);
      // A typed newline may be an element rather than a character.
      return range.toString().length + range.cloneContents().querySelectorAll("br, div").length;
    };
    const { anchorNode, anchorOffset, focusNode, focusOffset } = getSelection() ?? {};
    return [offsetOf(anchorNode, anchorOffset), offsetOf(focusNode, focusOffset)];
  }
}
