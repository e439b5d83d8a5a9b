// This course's share of localStorage. What the browser refuses is kept in memory instead.
import { siteRoot } from "../site";

// A path holds no space, so no course's prefix begins another's, even when one is nested.
const PREFIX = `whichclass ${siteRoot.pathname} `;
const SETTLE_MS = 100;
const unsaved = new Map<string, string | null>();

export interface Change {
  /** Null when anything may have changed. */
  key: string | null;
  /** False when a widget on this page saved its own work. */
  fromOutside: boolean;
}

const listeners = new Set<(change: Change) => void>();

export function onChange(listener: (change: Change) => void, signal?: AbortSignal): void {
  if (signal?.aborted) return;
  listeners.add(listener);
  signal?.addEventListener("abort", () => listeners.delete(listener));
}

/** Calls `listener` once after a burst of changes, such as typing or an import. */
export function onSettled(listener: () => void, signal?: AbortSignal): void {
  let timer = 0;
  onChange(() => {
    clearTimeout(timer);
    timer = window.setTimeout(() => signal?.aborted || listener(), SETTLE_MS);
  }, signal);
}

export function announce(change: Change): void {
  for (const listener of [...listeners]) listener(change);
}

addEventListener("storage", ({ key }) => {
  if (key === null) announce({ key, fromOutside: true });
  else if (key.startsWith(PREFIX)) {
    unsaved.delete(key.slice(PREFIX.length)); // the other tab's is the newer
    announce({ key: key.slice(PREFIX.length), fromOutside: true });
  }
});

// A page that the Back button restores has heard nothing while it was away.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) announce({ key: null, fromOutside: true });
});

export function isBlocked(): boolean {
  try {
    localStorage.getItem(PREFIX);
    return false;
  } catch {
    return true;
  }
}

export function read(key: string): string | null {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Writes, or with null removes. Returns false, having changed nothing, if the browser refuses. */
function tryWrite(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  } catch {
    return false;
  }
  unsaved.delete(key);
  return true;
}

export function write(key: string, text: string | null): void {
  if (!tryWrite(key, text)) unsaved.set(key, text);
  // There may be room again.
  else for (const [waiting, itsText] of unsaved) tryWrite(waiting, itsText);
}

/** All or nothing: returns false if storage is too full. Blocked storage leaves only memory. */
export function writeAll(texts: Record<string, string | null>): boolean {
  if (isBlocked()) {
    for (const [key, text] of Object.entries(texts)) unsaved.set(key, text);
    return true;
  }
  const replaced: [string, string | null][] = [];
  for (const [key, text] of Object.entries(texts)) {
    const before = read(key);
    if (!tryWrite(key, text)) {
      for (const [written, itsText] of replaced.reverse()) write(written, itsText);
      return false;
    }
    replaced.push([key, before]);
  }
  return true;
}

export function hasUnsaved(): boolean {
  return [...unsaved.values()].some((text) => text !== null);
}

export function keys(): string[] {
  let stored: string[] = [];
  try {
    stored = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    // Blocked: only what is in memory exists.
  }
  return [...new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])];
}
