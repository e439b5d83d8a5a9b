// Saves cells as a Jupyter notebook that says how to install the package from this site.
import { siteRoot } from "../site";
import { saveFile } from "../widgets/dom";

export interface NotebookCell {
  kind: "markdown" | "code";
  source: string;
  /** Jupyter's cell tags. With "raises-exception", an error does not stop Run All. */
  tags?: string[];
  /** Pictures pasted into a Markdown cell, as nbformat stores them. */
  attachments?: object;
}

/** Written by whichclass_site/notebooks/wheel.py. */
const WHEEL = "downloads/whichclass-0-py3-none-any.whl";

/** Plain text, in a form that Markdown shows as it was typed. */
export function asMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>&$#~]/g, "\\$&").replaceAll("\\$", "<span>\\$</span>");
}

/** Installing every time would replace an author's full installation with the small one. */
function installing(module: string, requirement: string): string {
  return `try:
    import ${module}
except ModuleNotFoundError:
    %pip install --quiet "${requirement}"`;
}

function opening(title: string, cells: NotebookCell[]): NotebookCell[] {
  const about = `# ${asMarkdown(title.replace(/\s+/g, " "))}

This notebook comes from <${siteRoot}>. Open it in Jupyter, VS Code or Google Colab, with Python \
3.11 or later.

The first cell installs \`whichclass\` and the course's data sets, unless you have them already. \
To update them later, run its \`%pip\` line in a cell of its own, then restart Python.

**Your own files are not inside this notebook.** If the code reads one, put it in the same folder \
as the notebook. In Colab, upload it in the Files panel.`;
  const install = [installing("whichclass", `whichclass[labs] @ ${new URL(WHEEL, siteRoot)}`)];
  if (cells.some(({ source }) => /^(from|import) sklearn\b/m.test(source))) {
    install.push(installing("sklearn", "scikit-learn"));
  }
  return [
    { kind: "markdown", source: about },
    { kind: "code", source: install.join("\n\n") },
  ];
}

export function downloadNotebook(title: string, cells: NotebookCell[]): void {
  const notebook = {
    cells: [...opening(title, cells), ...cells].map(
      ({ kind, source, tags, attachments }, index) => ({
        id: `cell-${index}`,
        cell_type: kind,
        metadata: { tags },
        source: source.match(/[^\n]*\n|[^\n]+/g) ?? [],
        ...(kind === "code" ? { execution_count: null, outputs: [] } : { attachments }),
      }),
    ),
    metadata: {
      kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
      language_info: { name: "python" },
    },
    nbformat: 4,
    nbformat_minor: 5,
  };
  const name = (title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["notebook"]).join("-");
  saveFile(`${name}.ipynb`, JSON.stringify(notebook, null, 1), "application/x-ipynb+json");
}
