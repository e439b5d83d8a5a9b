import { ratio, sum } from "./ratio";

/** Each event, as the cells of the two-by-two table that it covers, in reading order. */
export const CELLS = {
  everyone: [0, 1, 2, 3],
  STEM: [0, 1],
  other: [2, 3],
  employed: [0, 2],
  "not employed": [1, 3],
};

export type EventName = keyof typeof CELLS;

export interface Question {
  counts: number[];
  event: EventName;
  given: EventName;
}

export function countOf(counts: number[], ...events: EventName[]): number {
  return sum(counts.filter((_, cell) => events.every((event) => CELLS[event].includes(cell))));
}

export function condition({ counts, event, given }: Question) {
  const total = sum(counts);
  const inEvent = countOf(counts, event);
  const inGiven = countOf(counts, given);
  const inBoth = countOf(counts, event, given);
  return {
    total,
    inEvent,
    inGiven,
    inBoth,
    marginal: ratio(inEvent, total),
    evidence: ratio(inGiven, total),
    joint: ratio(inBoth, total),
    conditional: ratio(inBoth, inGiven),
    // Compared in whole numbers, so rounding cannot blur the answer.
    independent: inBoth * total === inEvent * inGiven,
  };
}
