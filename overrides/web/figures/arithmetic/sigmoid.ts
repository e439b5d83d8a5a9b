/** One prediction of a logistic regression, on each of its three scales. */
export function predict(intercept: number, slope: number, x: number) {
  const logOdds = intercept + slope * x;
  return { logOdds, odds: Math.exp(logOdds), probability: 1 / (1 + Math.exp(-logOdds)) };
}
