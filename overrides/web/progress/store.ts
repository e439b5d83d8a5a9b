// A student's work. Each item has a key of its own, so two tabs cannot overwrite each other's.
import { announce, keys, onChange, read, write } from "./storage";

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export const KINDS = ["cell", "exercise", "check", "drill", "card", "page", "answers"] as const;

export interface Work {
  kind: (typeof KINDS)[number];
  /** Digest of the author's block when the work was saved. */
  version: string;
  done?: boolean;
  code?: string;
  /** Plain text of the last output or verdict. */
  result?: string;
  /** Readable, for the report. */
  answer?: string;
  /** The widget's own. It may come from an imported file, so check its shape before use. */
  state?: Json;
  /** Only in the kind "answers", which `recordAnswer` keeps. */
  answers?: Answer[];
  /** Milliseconds since 1970, set by `saveWork`. */
  savedAt?: number;
}

export interface Answer {
  at: number;
  correct: boolean;
  /** Left out when the student did not say. */
  sure?: boolean;
}

export interface Entry {
  page: string;
  id: string;
  work: Work;
}

/** Added to a block's id. Its answers are kept apart, so that trying again forgets no mistake. */
export const ANSWERS = ".answers";
export const ANSWERS_KEPT = 30;
const WORK_KEY = /^work (\S*) (.+)$/;

export const keyOf = (page: string, id: string): string => `work ${page} ${id}`;

export function loadWork(page: string, id: string): Work | undefined {
  try {
    const work = JSON.parse(read(keyOf(page, id)) ?? "null");
    return KINDS.includes(work?.kind) ? work : undefined;
  } catch {
    return undefined;
  }
}

/** Merges `changes` with what is stored now. A field set to undefined is removed. */
export function saveWork(page: string, id: string, changes: Partial<Work>): void {
  const before = loadWork(page, id);
  const work = { kind: "cell", version: "", ...before, ...changes };
  // Saving the same again must not make old work look newer than a file being imported.
  if (JSON.stringify(work) === JSON.stringify(before)) return;
  write(keyOf(page, id), JSON.stringify({ ...work, savedAt: Date.now() }));
  announce({ key: keyOf(page, id), fromOutside: false });
}

export function removeWork(page: string, id: string): void {
  write(keyOf(page, id), null);
  announce({ key: keyOf(page, id), fromOutside: false });
}

/** Calls `listener` when another tab, an import, a reset or an undo changes this item. */
export function watchWork(
  page: string,
  id: string,
  listener: (work: Work | undefined) => void,
  signal: AbortSignal,
): void {
  onChange(({ key, fromOutside }) => {
    if (fromOutside && (key === null || key === keyOf(page, id))) listener(loadWork(page, id));
  }, signal);
}

export function answersTo(page: string, id: string): Answer[] {
  return loadWork(page, id + ANSWERS)?.answers ?? [];
}

/** Notes an answer to a check, drill or card, for the review page to schedule. */
export function recordAnswer(
  page: string,
  id: string,
  { correct, sure }: Omit<Answer, "at">,
): void {
  const answers = [...answersTo(page, id), { at: Date.now(), correct, sure }];
  saveWork(page, id + ANSWERS, { kind: "answers", answers: answers.slice(-ANSWERS_KEPT) });
}

export function allWork(): Entry[] {
  return keys().flatMap((key) => {
    const [, page, id] = WORK_KEY.exec(key) ?? [];
    const work = id === undefined ? undefined : loadWork(page, id);
    return work ? [{ page, id, work }] : [];
  });
}

/** The manual's live examples save like any other block, but are not course work. */
export const isCourseWork = ({ page }: Entry): boolean => !page.startsWith("manual/");

export const courseWork = (): Entry[] => allWork().filter(isCourseWork);
