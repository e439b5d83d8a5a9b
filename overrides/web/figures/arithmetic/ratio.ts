/** A share, or null where there is nothing to divide by. Null is shown as "undefined". */
export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Turns each class's prior × likelihood into a probability. */
export function normalise(scores: readonly number[]): (number | null)[] {
  return scores.map((score) => ratio(score, sum(scores)));
}
