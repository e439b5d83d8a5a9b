import { ratio, sum } from "./ratio";

/** The rows that share one score, by what they really were. */
export interface ScoreGroup {
  score: number;
  positives: number;
  negatives: number;
}

export interface Costs {
  costFp: number;
  costFn: number;
}

/** Flags every score above the cutoff, and counts what follows. */
export function judge(groups: ScoreGroup[], cutoff: number, { costFp, costFn }: Costs) {
  const count = (kind: "positives" | "negatives", flagged: boolean) =>
    sum(groups.filter(({ score }) => score > cutoff === flagged).map((group) => group[kind]));
  const [tp, fn] = [count("positives", true), count("positives", false)];
  const [fp, tn] = [count("negatives", true), count("negatives", false)];
  const total = tp + fn + fp + tn;
  return {
    tp,
    fn,
    fp,
    tn,
    total,
    accuracy: ratio(tp + tn, total),
    sensitivity: ratio(tp, tp + fn),
    specificity: ratio(tn, tn + fp),
    precision: ratio(tp, tp + fp),
    flaggedShare: ratio(tp + fp, total),
    cost: fp * costFp + fn * costFn,
  };
}
