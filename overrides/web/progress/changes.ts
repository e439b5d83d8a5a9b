// Changes to many items at once (a retry, a reset, an import), each of which can be undone.
import { currentAddress } from "./moves";
import { announce, keys, read, write, writeAll } from "./storage";
import { courseWork, type Entry, keyOf } from "./store";

/** Stored text by key. Null stands for no item. */
export type Texts = Record<string, string | null>;

export interface Undo {
  key: string;
  label: string;
  at: number;
  before: Texts;
  /** When each item's replacement was saved, to notice work done since. */
  after: Record<string, number | null>;
}

const UNDOS_KEPT = 10;

const savedAt = (text: string | null): number | null => JSON.parse(text ?? "{}").savedAt ?? null;
const mapKeys = <Value>(texts: Texts, get: (key: string) => Value) =>
  Object.fromEntries(Object.keys(texts).map((key) => [key, get(key)]));

/** Newest first. */
export function undos(): Undo[] {
  const stored = keys().filter((key) => key.startsWith("undo "));
  return stored
    .flatMap((key): Undo[] => JSON.parse(`[${read(key) ?? ""}]`))
    .sort((a, b) => b.at - a.at);
}

function undoFor(label: string, texts: Texts): Undo {
  const at = Math.max(Date.now(), (undos()[0]?.at ?? 0) + 1);
  const after = mapKeys(texts, (key) => savedAt(texts[key]));
  return { key: `undo ${at}`, label, at, before: mapKeys(texts, read), after };
}

function finish(texts: Texts): void {
  for (const old of undos().slice(UNDOS_KEPT)) write(old.key, null);
  for (const key of Object.keys(texts)) announce({ key, fromOutside: true });
}

/** Makes the whole change or, if the browser has no room for it, none of it. */
export function change(label: string, texts: Texts): Undo | undefined {
  const undo = undoFor(label, texts);
  if (!writeAll({ ...texts, [undo.key]: JSON.stringify(undo) })) return undefined;
  finish(texts);
  return undo;
}

/** Like `change`, but never refused: what does not fit is kept in memory. */
function force(label: string, texts: Texts): Undo {
  const undo = undoFor(label, texts);
  for (const [key, text] of Object.entries(texts)) write(key, text);
  write(undo.key, JSON.stringify(undo));
  finish(texts);
  return undo;
}

/** What a retry clears. Cards and past answers stay, because review is built on them. */
function workOn(url: string): Entry[] {
  return courseWork().filter(
    ({ page, work }) => currentAddress(page) === url && !["card", "answers"].includes(work.kind),
  );
}

export function retryPage(url: string, title: string): Undo {
  const cleared = workOn(url).map(({ page, id }) => [keyOf(page, id), null]);
  return force(`Cleared “${title}”`, Object.fromEntries(cleared));
}

export function resetAll(): Undo {
  const cleared = courseWork().map(({ page, id }) => [keyOf(page, id), null]);
  return force("Reset everything", Object.fromEntries(cleared));
}

/** Puts things back. If that replaces work done since, returns the way to get that back too. */
export function revert({ key, before, after }: Undo): Undo | undefined {
  write(key, null);
  const newer: Texts = {};
  for (const [item, text] of Object.entries(before)) {
    const now = read(item);
    if (now !== null && now !== text && savedAt(now) !== after[item]) newer[item] = text;
    else write(item, text);
  }
  finish(before);
  return Object.keys(newer).length ? force("Went back over newer work", newer) : undefined;
}

export function forget({ key }: Undo): void {
  write(key, null);
  announce({ key, fromOutside: false });
}
