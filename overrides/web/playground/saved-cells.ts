// The playground's cells in the store. Each is an item of its own and every change starts from
// what is stored now, so two tabs cannot lose each other's cells.
import { allWork, type Json, loadWork, removeWork, saveWork } from "../progress/store";
import { asList, asRecord, asText, PAGE } from "./choices";

/** `original` is what the playground wrote. A cell that the student added has none. */
export type SavedCell = { id: string; title: string; original: string; code: string };
/** What a deletion or a rewriting took away, and the ids that it brought. */
type Removal = { what: string; cells: (SavedCell & { at: number })[]; added: string[] };

const UNDOS_KEPT = 20;
const isEdited = ({ code, original }: SavedCell) => code !== original;
const newId = () => `c${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;

function asCell(value: Json): SavedCell {
  const { id, title, original, code } = asRecord(value);
  return { id: asText(id), title: asText(title), original: asText(original), code: asText(code) };
}

/** A cell that the saved order does not know, from another tab or an import, comes last. */
export function savedCells(): SavedCell[] {
  const order = asList(loadWork(PAGE, "order")?.state);
  const place = ({ id }: SavedCell) => (order.includes(id) ? order.indexOf(id) : order.length);
  return allWork()
    .filter(({ page, work }) => page === PAGE && work.kind === "cell" && work.code !== undefined)
    .map(({ id, work }) => asCell({ ...asRecord(work.state), id, code: work.code ?? "" }))
    .sort((a, b) => place(a) - place(b) || a.id.localeCompare(b.id));
}

function arrange(cells: SavedCell[], removed: SavedCell[] = []): void {
  for (const { id, code, title, original } of cells) {
    if (loadWork(PAGE, id)?.code !== undefined) continue;
    saveWork(PAGE, id, { kind: "cell", code, state: { title, original } });
  }
  saveWork(PAGE, "order", { kind: "page", state: cells.map(({ id }) => id) });
  for (const { id } of removed) removeWork(PAGE, id);
}

export function removals(): Removal[] {
  return asList(loadWork(PAGE, "removed")?.state).map((value) => {
    const { what, cells, added } = asRecord(value);
    const placed = asList(cells).map((cell) => ({
      ...asCell(cell),
      at: Number(asRecord(cell).at) || 0,
    }));
    return {
      what: asText(what),
      cells: placed.filter(({ id }) => id),
      added: asList(added).map(asText),
    };
  });
}

function replace(what: string, isGoing: (cell: SavedCell) => boolean, added: SavedCell[]): void {
  const cells = savedCells();
  const going = cells.map((cell, at) => ({ ...cell, at })).filter(isGoing);
  if (going.length) {
    const all = [...removals(), { what, cells: going, added: added.map(({ id }) => id) }];
    // The oldest to hold nothing of the student's is forgotten first.
    const spare = all.slice(0, -1).findIndex((each) => !each.cells.some(isEdited));
    if (all.length > UNDOS_KEPT) all.splice(Math.max(spare, 0), 1);
    saveWork(PAGE, "removed", { kind: "page", state: all });
  }
  arrange([...added, ...cells.filter((cell) => !isGoing(cell))], going);
}

/** Returns the new cell's id. It goes last unless `after` names a cell. */
export function addCell(after?: string): string {
  const cells = savedCells();
  const id = newId();
  const at = cells.findIndex((cell) => cell.id === after) + 1 || cells.length;
  cells.splice(at, 0, { id, title: "", original: "", code: "" });
  arrange(cells);
  return id;
}

export function moveCell(id: string, by: number): void {
  const cells = savedCells();
  const at = cells.findIndex((cell) => cell.id === id);
  if (cells[at] && cells[at + by]) cells.splice(at + by, 0, ...cells.splice(at, 1));
  arrange(cells);
}

export function deleteCell(id: string): void {
  replace("A cell was deleted.", (cell) => cell.id === id, []);
}

/** Takes the place of the cells that were written before. The student's own cells stay. */
export function writeCells(written: { title: string; code: string }[]): string[] {
  const cells = written.map(({ title, code }) => ({ id: newId(), title, code, original: code }));
  const hadEdits = savedCells().some((cell) => cell.original && isEdited(cell));
  const what = `New cells replaced the earlier ones${hadEdits ? ", which you had edited" : ""}.`;
  replace(what, (cell) => cell.original !== "", cells);
  return cells.map(({ id }) => id);
}

/** Undoes the last removal. A cell that it brought stays if it has been edited since. */
export function undoRemoval(): void {
  const all = removals();
  const last = all.pop();
  if (!last) return;
  const before = savedCells();
  const going = before.filter((cell) => last.added.includes(cell.id) && !isEdited(cell));
  const cells = before.filter((cell) => !going.includes(cell));
  for (const cell of last.cells) {
    if (!cells.some(({ id }) => id === cell.id)) cells.splice(cell.at, 0, cell);
  }
  arrange(cells, going);
  saveWork(PAGE, "removed", { kind: "page", state: all });
}
