import { normalise } from "./ratio";

/** Bayes' theorem with each class's density as its likelihood. `prior` is the second class's. */
export function weigh(densities: number[], prior: number) {
  const priors = [1 - prior, prior];
  const scores = densities.map((density, c) => priors[c] * density);
  return { priors, scores, posteriors: normalise(scores) };
}
