import { ratio } from "./ratio";

export interface Screening {
  /** People with the condition, per 1,000. */
  prevalence: number;
  /** Whole percentages. */
  sensitivity: number;
  specificity: number;
}

/** The smallest crowd in which every setting gives whole people, with no rounding. */
export const EXACT_CROWD = 100_000;

/** Tests a crowd, rounding each group to whole people. */
export function screen({ prevalence, sensitivity, specificity }: Screening, crowd: number) {
  const ill = (crowd * prevalence) / 1000;
  const well = crowd - ill;
  const truePositives = Math.round((ill * sensitivity) / 100);
  const falsePositives = Math.round((well * (100 - specificity)) / 100);
  const positives = truePositives + falsePositives;
  return {
    ill,
    well,
    truePositives,
    falsePositives,
    falseNegatives: ill - truePositives,
    trueNegatives: well - falsePositives,
    positives,
    posterior: ratio(truePositives, positives),
  };
}
