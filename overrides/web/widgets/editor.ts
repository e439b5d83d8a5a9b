// The CodeMirror editor. It is the largest script on the site, so it loads only on intent.
import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  moveCompletionSelection,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Completions {
  /** How many characters before the cursor belong to the word being completed. */
  typed: number;
  options: string[];
}

export interface EditorOptions {
  label: string;
  onChange(code: string): void;
  /** Suggestions from live objects, or undefined while Python cannot be asked. */
  complete(lineBeforeCursor: string): Promise<Completions | undefined>;
}

const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--wc-code-keyword)" },
  { tag: tags.string, color: "var(--wc-code-string)" },
  { tag: tags.number, color: "var(--wc-code-number)" },
  { tag: tags.comment, color: "var(--wc-muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--wc-code-function)" },
]);

// The measures match .wc-code in cells.css, so that nothing moves when the editor takes over.
const theme = EditorView.theme({
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "inherit", lineHeight: "inherit" },
  ".cm-content": { padding: "0.8em 0", caretColor: "var(--wc-ink)" },
  ".cm-line": { padding: "0 0.8em 0 0", textIndent: "var(--wc-wrapped-indent) hanging" },
  ".cm-gutters": { width: "2.6em", background: "none", border: "none", color: "var(--wc-muted)" },
  ".cm-lineNumbers": { flex: "1" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 0.9em 0 0", minWidth: "0" },
  ".cm-error-line": { background: "var(--wc-bad-soft)", boxShadow: "-3px 0 var(--wc-bad)" },
  ".cm-tooltip": { background: "var(--wc-surface)", border: "1px solid var(--wc-line-strong)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": {
    background: "var(--wc-accent)",
    color: "var(--wc-on-accent)",
  },
});

const markLine = StateEffect.define<number>();
const errorLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find((effect) => effect.is(markLine))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(
      Decoration.line({ class: "cm-error-line" }).range(newDoc.line(line).from),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

function completionsFrom(options: EditorOptions): CompletionSource {
  return async (context) => {
    if (!context.explicit && !context.matchBefore(/[A-Za-z_]\w*\.?$|\[["']$/)) return null;
    const line = context.state.doc.lineAt(context.pos);
    const live = await options.complete(line.text.slice(0, context.pos - line.from));
    if (!live?.options.length) return localCompletionSource(context);
    const choices = live.options.map((label) => ({ label }));
    return { from: context.pos - live.typed, options: choices, validFor: /^\w*$/ };
  };
}

/** Tab takes a suggestion if there is one. Otherwise it leaves the editor, as anywhere else. */
const takeSuggestion = (view: EditorView) =>
  acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view));

export class Editor {
  private readonly view: EditorView;

  constructor(host: HTMLElement, code: string, options: EditorOptions) {
    // Instant navigation deletes styles added to <head>, but not those in a shadow root.
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({
      doc: code,
      root,
      parent: root,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(colours),
        theme,
        lineNumbers(),
        history(),
        indentOnInput(),
        indentUnit.of("    "),
        EditorState.tabSize.of(4),
        bracketMatching(),
        errorLine,
        EditorView.lineWrapping,
        autocompletion({ override: [completionsFrom(options)], selectOnOpen: false, icons: false }),
        keymap.of([{ key: "Tab", run: takeSuggestion }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": options.label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) options.onChange(state.doc.toString());
        }),
      ],
    });
  }

  replace(code: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: code } });
  }

  markLine(line: number): void {
    this.view.dispatch({ effects: markLine.of(line) });
  }

  focus(anchor: number, head: number): void {
    const within = (offset: number) => Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor: within(anchor), head: within(head) } });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
