export const byCost = (a: { cost: number }, b: { cost: number }): number => a.cost - b.cost;

/** The first item with the lowest cost. There must be one. */
export function cheapest<T>(items: readonly T[], costOf: (item: T) => number): T {
  const costs = items.map(costOf);
  return items[costs.indexOf(costs.reduce((least, cost) => Math.min(least, cost)))];
}

/** A test that passes each key once. */
export function firstTimes(): (key: string) => boolean {
  const seen = new Set<string>();
  return (key) => seen.size < seen.add(key).size;
}
