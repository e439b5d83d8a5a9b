import { normalise } from "./ratio";

export interface Row {
  values: string[];
  /** 0 or 1. */
  label: number;
}

export interface Problem {
  rows: Row[];
  newcomer: string[];
  smoothing: number;
  /** How many times the first feature is counted. */
  copies: number;
}

const CLASSES = [0, 1];

/** Prior × likelihoods for each class. Both classes must have a row. */
export function classify({ rows, newcomer, smoothing, copies }: Problem) {
  const members = CLASSES.map((label) => rows.filter((row) => row.label === label));
  const sizes = members.map((group) => group.length);
  const priors = sizes.map((size) => size / rows.length);

  const features = newcomer.map((value, feature) => {
    const levels = new Set(rows.map((row) => row.values[feature]));
    const counts = members.map(
      (group) => group.filter((row) => row.values[feature] === value).length,
    );
    return {
      value,
      counts,
      added: smoothing * levels.size,
      // A value that no row has is no evidence either way.
      skipped: !levels.has(value),
      likelihoods: counts.map(
        (count, c) => (count + smoothing) / (sizes[c] + smoothing * levels.size),
      ),
    };
  });
  const factors = [...Array<(typeof features)[0]>(copies - 1).fill(features[0]), ...features];
  const scores = CLASSES.map((c) =>
    factors.reduce(
      (score, factor) => score * (factor.skipped ? 1 : factor.likelihoods[c]),
      priors[c],
    ),
  );
  // As in whichclass, the priors stand in when every class has been erased.
  const posteriors = normalise(scores.some(Boolean) ? scores : priors);
  return { sizes, priors, factors, scores, posteriors };
}
