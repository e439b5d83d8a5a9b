// "Download notebook": the cells that the build made from this page, with the student's work.
import { loadWork } from "../progress/store";
import { currentPage, onEachPage, siteRoot } from "../site";
import { asMarkdown, downloadNotebook, type NotebookCell } from "./download";

/** Written by whichclass_site/notebooks/cells.py, which explains the fields. */
interface PageCell extends NotebookCell {
  id?: string;
  above?: string;
  group?: string;
}

function withWork(cells: PageCell[], page: string): NotebookCell[] {
  const workOn = ({ id }: PageCell) => (id ? loadWork(page, id) : undefined);
  const edited = cells.filter((cell) => workOn(cell)?.code !== undefined).map((cell) => cell.group);
  return cells
    .filter((cell) => !cell.group || edited.includes(cell.group))
    .map((cell) => {
      const { code = cell.source, answer } = workOn(cell) ?? {};
      if (cell.kind === "code") return { ...cell, source: (cell.above ?? "") + code };
      const prose = cell.source.replaceAll("%SITE%/", siteRoot.href);
      return { ...cell, source: answer ? `${prose}\n\n${asMarkdown(answer)}` : prose };
    });
}

onEachPage(() => {
  const button = document.querySelector<HTMLButtonElement>(".wc-download-notebook");
  const problem = button?.parentElement?.querySelector("[role=alert]");
  if (!button || !problem) return;
  const { url, title } = currentPage();
  button.disabled = false;
  button.onclick = async () => {
    problem.textContent = "";
    const cells = await fetch(new URL(button.dataset.cells ?? "", siteRoot))
      .then((response) => response.json() as Promise<PageCell[]>)
      .catch(() => undefined);
    if (cells) downloadNotebook(title, withWork(cells, url));
    else problem.textContent = "That did not download. Check your connection and reload the page.";
  };
});
