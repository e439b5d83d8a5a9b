/** After each round: its accuracy, and the mean of the accuracies so far. */
export function tally(folds: { right: boolean }[][]) {
  let total = 0;
  return folds.map((visitors, round) => {
    const right = visitors.filter((visitor) => visitor.right).length;
    const accuracy = right / visitors.length;
    total += accuracy;
    return { right, size: visitors.length, accuracy, mean: total / (round + 1) };
  });
}
