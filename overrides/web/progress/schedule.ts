// When each card and missed question should come back. Only the answers are saved; FSRS replays them.
import { createEmptyCard, fsrs, Rating } from "ts-fsrs";
import type { Answer } from "./store";

// Steps of minutes would bring a card back before the student has left the page.
const scheduler = fsrs({ enable_short_term: false, enable_fuzz: false });

export interface Turn {
  due: number;
  /** The order of asking among what is due. */
  reason: (typeof REASONS)[number];
}

export const REASONS = ["confident", "missed", "due", "new"] as const;

export function turnOf(answers: Answer[], now: number): Turn {
  // Another device's clock may have been ahead of this one.
  const past = answers.map((a) => ({ ...a, at: Math.min(a.at, now) })).sort((a, b) => a.at - b.at);
  const last = past.at(-1);
  if (!last) return { due: now, reason: "new" };
  if (!last.correct) {
    const sinceRight = past.slice(past.findLastIndex(({ correct }) => correct) + 1);
    return { due: last.at, reason: sinceRight.some(({ sure }) => sure) ? "confident" : "missed" };
  }
  let card = createEmptyCard(past[0].at);
  for (const { at, correct, sure } of past) {
    const rating = correct ? (sure === false ? Rating.Hard : Rating.Good) : Rating.Again;
    ({ card } = scheduler.next(card, at, rating));
  }
  // Due from the start of its day, so that "tomorrow" does not depend on the hour.
  return { due: new Date(card.due).setHours(0, 0, 0, 0), reason: "due" };
}

export function inAskingOrder(a: Turn, b: Turn): number {
  return REASONS.indexOf(a.reason) - REASONS.indexOf(b.reason) || a.due - b.due;
}
