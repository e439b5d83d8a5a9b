// One kNN prediction with two features and two classes, by the rules of whichclass.KNN.
import { normalise, sum } from "./ratio";

export type Metric = "euclidean" | "manhattan";
export type Pair = readonly [number, number];

export interface Neighbour {
  /** Position among the training rows. */
  row: number;
  label: number;
  gaps: Pair;
  distance: number;
}

export interface Election {
  /** Every training row, nearest first. */
  ranked: Neighbour[];
  /** The k nearest, and any that tie with the k-th. */
  voters: Neighbour[];
  votes: number[];
  winner: number;
  decidedBy: "votes" | "distance" | "class size" | "order";
}

/** Squared distances within a billionth of each other are equal. */
const TIE = Math.sqrt(1 + 1e-9);

/** Each gap is divided by its feature's unit: the standard deviation, for z-scores. */
export function gapsBetween(a: Pair, b: Pair, units: Pair): Pair {
  return [Math.abs(a[0] - b[0]) / units[0], Math.abs(a[1] - b[1]) / units[1]];
}

/** How much of the squared distance each feature makes up. Null when the distance is zero. */
export function squaredShares(gaps: Pair) {
  const squares = gaps.map((gap) => gap ** 2);
  return { squares, shares: normalise(squares), distance: Math.hypot(...gaps) };
}

export function elect(
  points: Pair[],
  labels: number[],
  newcomer: Pair,
  k: number,
  metric: Metric = "euclidean",
  units: Pair = [1, 1],
): Election {
  const ranked = points
    .map((point, row) => {
      const gaps = gapsBetween(point, newcomer, units);
      const distance = metric === "euclidean" ? Math.hypot(...gaps) : gaps[0] + gaps[1];
      return { row, label: labels[row], gaps, distance };
    })
    .sort((a, b) => a.distance - b.distance);
  const voters = ranked.filter(({ distance }) => distance <= ranked[k - 1].distance * TIE);
  const camps = [0, 1].map((label) => voters.filter((voter) => voter.label === label));
  const votes = camps.map((camp) => camp.length);
  const totals = camps.map((camp) => sum(camp.map(({ distance }) => distance)));
  const result = (secondWins: boolean, decidedBy: Election["decidedBy"]) => ({
    ranked,
    voters,
    votes,
    winner: Number(secondWins),
    decidedBy,
  });
  if (votes[0] !== votes[1]) return result(votes[1] > votes[0], "votes");
  if (Math.max(...totals) > Math.min(...totals) * TIE) {
    return result(totals[1] < totals[0], "distance");
  }
  const lead = 2 * sum(labels) - labels.length;
  return result(lead > 0, lead ? "class size" : "order");
}
