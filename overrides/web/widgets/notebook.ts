// The cells of a page, taken together: what runs before what, and which outputs are out of date.
import { python } from "../runtime/client";
import { Interrupted } from "../runtime/failures";
import { currentPage, onEachPage } from "../site";
import type { Cell } from "./cell";
import { neededFrom, reliesOn } from "./dependencies";

let queue: Promise<void> = Promise.resolve();
let runsAsked = 0;
const namespacesUsed = new Set<string>();

const allCells = () =>
  [...document.querySelectorAll<Cell>("py-cell")].filter((cell) => cell.isReady);

/** The cells above that `cell` needs, judged by their code now or as the author wrote it. */
export function prerequisites(cell: Cell, version: "code" | "original" = "code"): Cell[] {
  const group = allCells().filter((other) => other.namespace === cell.namespace);
  const above = group.slice(0, Math.max(0, group.indexOf(cell))).filter((each) => !each.mustFail);
  const codes = above.map((other) => other[version]);
  return neededFrom(codes, cell[version]).map((index) => above[index]);
}

export function markStaleOutputs(): void {
  for (const cell of allCells()) cell.markIfStale();
}

function needsOf(cells: Cell[]) {
  return {
    code: cells.map((cell) => cell.code).join("\n"),
    packs: cells.flatMap((cell) => cell.needs.packs),
  };
}

export function warmUpFor(cell: Cell): void {
  void python.warmUp(needsOf([...prerequisites(cell), cell]));
}

/** The targets and whatever must run before them, in page order. */
function plan(targets: Cell[]): Cell[] {
  const planned = new Set(targets);
  for (const target of targets) {
    let isRedone = false; // running a cell again undoes what the ones after it did
    for (const cell of prerequisites(target)) {
      isRedone ||= planned.has(cell) || !cell.isFresh;
      if (isRedone) planned.add(cell);
    }
  }
  return allCells().filter((cell) => planned.has(cell));
}

export function runCells(targets: Cell[]): void {
  runsAsked++;
  for (const cell of targets) cell.wait();
  void python.fetchAhead(needsOf(plan(targets)));
  queue = queue.then(() => runInOrder(targets)).catch(reportError);
}

async function runInOrder(targets: Cell[]): Promise<void> {
  const cells = plan(targets.filter((cell) => cell.isBusy));
  for (const cell of cells) cell.wait();
  const failed: Cell[] = [];
  for (const [position, cell] of cells.entries()) {
    if (!cell.isBusy) return;
    const blocker = failed.find((earlier) => reliesOn(cell.code, earlier.code));
    if (blocker) {
      cell.skip(failed[0]);
      failed.push(cell);
      continue;
    }
    try {
      for (const later of allCells()) if (prerequisites(later).includes(cell)) later.expire();
      namespacesUsed.add(cell.namespace);
      const generation = python.generation;
      if (!(await cell.execute()) && !cell.mustFail) failed.push(cell);
      if (generation !== python.generation) throw new Interrupted("crash");
    } catch (error) {
      if (error instanceof Interrupted && error.reason === "stopped") return stopCells();
      // The student is looking at the cell that they ran, which may be far below this one.
      const rest = cells.slice(position).filter((each) => each.isBusy);
      const watched = rest.find((each) => targets.includes(each));
      for (const each of rest) {
        if (each !== watched && each.dataset.state === "loading") each.finish("idle", "");
        else each.report(error, () => runCells(targets));
      }
      return;
    }
  }
}

/** Stop ends Python, so nothing that is queued can go ahead either. */
export function stopCells(): void {
  for (const cell of allCells()) cell.halt();
}

/** Loads a lab's libraries, then tries the author's code unseen: a first call is the slow one. */
async function rehearse(cells: Cell[]): Promise<void> {
  const asked = runsAsked;
  if (!(await python.warmUp(needsOf(cells)))) return;
  const namespace = `${cells[0].namespace} rehearsal`;
  namespacesUsed.add(namespace);
  for (const cell of cells) {
    if (asked !== runsAsked || !cell.isConnected) return;
    const args = { code: cell.original, namespace, answers: [] };
    await python.request({ method: "run", args }).catch(() => runsAsked++);
  }
}

export function watchPages(): void {
  onEachPage(() => {
    const inUse = new Set(allCells().map((cell) => cell.namespace));
    const namespaces = [...namespacesUsed].filter((name) => !inUse.has(name));
    if (namespaces.length && python.isIdle) {
      for (const name of namespaces) namespacesUsed.delete(name);
      python.request({ method: "forget", args: { namespaces } }).catch(() => {});
    }

    const pageCells = () => allCells().filter((cell) => !cell.dataset.namespace);
    const runAll = document.querySelector<HTMLButtonElement>(".wc-run-all");
    if (!runAll) return;
    runAll.disabled = false;
    runAll.onclick = () => runCells(pageCells());
    runAll.onpointerenter = () => python.warmUp(needsOf(pageCells()));
    // A lab's own code is rehearsed, never code that the student wrote or imported.
    const authored = pageCells().filter((cell) => cell.original);
    if (currentPage().warm && authored.length) void rehearse(authored);
  });
}
