// Export and import of all of a student's work.
import { currentPage } from "../site";
import { saveFile } from "../widgets/dom";
import type { Texts } from "./changes";
import { currentAddress } from "./moves";
import { ANSWERS_KEPT, courseWork, isCourseWork, keyOf, loadWork, type Work } from "./store";
import { MOST_MEGABYTES, Refusal, readWorkFile, writeWorkFile } from "./work-file";

export function exportWork(): void {
  const text = writeWorkFile(currentPage().course, courseWork());
  const day = new Date().toLocaleDateString("sv"); // the local date, as year-month-day
  saveFile(`which-class-work-${day}.json`, text, "application/json");
}

/** What importing a file would do. Working it out changes nothing. */
export interface Plan {
  added: Texts;
  /** The file's is the newer. */
  updated: Texts;
  /** This browser's is the newer, so the file's is used only on request. */
  older: Texts;
}

export async function planImport(file: File): Promise<Plan> {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Refusal(`The file is too large: the limit is ${MOST_MEGABYTES} MB.`);
  }
  const text = await file.text().catch(() => {
    throw new Refusal("The browser could not read the file.");
  });
  const entries = readWorkFile(currentPage().course, text).filter(isCourseWork);
  const inFile = new Set(entries.map(({ page, id }) => keyOf(page, id)));
  const plan: Plan = { added: {}, updated: {}, older: {} };
  for (const { page: given, id, work } of entries) {
    const page = inFile.has(keyOf(currentAddress(given), id)) ? given : currentAddress(given);
    inFile.add(keyOf(page, id));
    const mine = loadWork(page, id);
    const theirs = mine && work.kind === "answers" ? withAnswersOf(mine, work) : work;
    if (mine && contentOf(mine) === contentOf(theirs)) continue;
    const isOlder = (theirs.savedAt ?? 0) < (mine?.savedAt ?? 0);
    plan[mine ? (isOlder ? "older" : "updated") : "added"][keyOf(page, id)] =
      JSON.stringify(theirs);
  }
  return plan;
}

function contentOf({ savedAt, ...content }: Work): string {
  return JSON.stringify(Object.entries(content).sort(([a], [b]) => a.localeCompare(b)));
}

/** Answers given on two devices are both part of the history. */
function withAnswersOf(mine: Work, theirs: Work): Work {
  const both = [...(theirs.answers ?? []), ...(mine.answers ?? [])];
  const answers = [...new Map(both.map((answer) => [answer.at, answer])).values()];
  return {
    ...mine,
    answers: answers.sort((a, b) => a.at - b.at).slice(-ANSWERS_KEPT),
    savedAt: Math.max(mine.savedAt ?? 0, theirs.savedAt ?? 0),
  };
}
