import { sum } from "./ratio";

/** How many ways there are to choose `size` things out of `count`. */
function ways(count: number, size: number): number {
  if (size > count) return 0;
  return size === 0 ? 1 : (ways(count - 1, size - 1) * count) / size;
}

/** Marks a choice of applicants. `poor` holds a 0 or 1 for each; `picks` are places in it. */
export function markPicks(poor: number[], picks: number[]) {
  const [inNeed, budget] = [sum(poor), picks.length];
  const found = sum(picks.map((pick) => poor[pick]));
  const waysToFind = Array.from(
    { length: budget + 1 },
    (_, hits) => ways(inNeed, hits) * ways(poor.length - inNeed, budget - hits),
  );
  return {
    inNeed,
    found,
    byChance: (budget * inNeed) / poor.length,
    /** How often a lottery finds at least as many. */
    luck: sum(waysToFind.slice(found)) / sum(waysToFind),
  };
}
