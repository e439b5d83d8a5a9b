// The student's files: uploads, and whatever cells write. They are kept in IndexedDB, and what
// the browser refuses is held in memory instead.
import { createStore, del, set, values } from "idb-keyval";
import { siteRoot } from "../site";
import type { WorkingFile } from "./protocol";

export interface StudentFile extends WorkingFile {
  /** The page and id of the cell that wrote it. An upload has none. */
  writer?: string;
  /** Set while the file exists only in this tab. */
  isUnsaved?: boolean;
}

const DATABASE = `whichclass ${siteRoot.pathname} files`;
const store = createStore(DATABASE, "files");
const otherTabs = new BroadcastChannel(DATABASE);
/** Changes that the database has not taken, or not yet. Null is a removal. */
const held = new Map<string, StudentFile | null>();
const listeners = new Set<(files: StudentFile[]) => void>();
let exists = false;
let announcement = 0;

async function stored(): Promise<StudentFile[]> {
  try {
    // Opening the database would create it, and most students never have a file.
    exists ||= (await indexedDB.databases()).some(({ name }) => name === DATABASE);
    return exists ? await values(store) : [];
  } catch {
    return [];
  }
}

export async function listFiles(): Promise<StudentFile[]> {
  const heldBefore = [...held];
  const saved = (await stored()).map((file) => [file.name, file] as const);
  return [...new Map([...saved, ...heldBefore, ...held]).values()]
    .filter((file) => file !== null)
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Saves a file, or with null removes it. */
export async function putFile(name: string, file: StudentFile | null): Promise<void> {
  const change = file && { ...file, isUnsaved: false };
  held.set(name, change);
  try {
    await (change ? set(name, change, store) : del(name, store));
    if (held.get(name) === change) held.delete(name);
    otherTabs.postMessage(null);
  } catch {
    if (change) change.isUnsaved = true;
  }
  announce();
}

/** Calls `listener` soon, and after each change in any tab. */
export function watchFiles(listener: (files: StudentFile[]) => void, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  announce();
}

function announce(): void {
  const mine = ++announcement;
  setTimeout(async () => {
    const files = mine === announcement ? await listFiles() : [];
    if (mine === announcement) for (const listener of listeners) listener(files);
  });
}

otherTabs.onmessage = announce;
