/** What Python's `sorted` and `itertools` give the code that this mirrors. */

/** Stable, and by each key in turn. */
export function sortedBy<Item>(items: readonly Item[], ...keys: ((item: Item) => number)[]): Item[] {
  return items.toSorted((a, b) => keys.reduce((order, key) => order || key(a) - key(b), 0));
}

export const pairwise = <Item>(items: readonly Item[]) =>
  items.slice(1).map((item, index): [Item, Item] => [items[index], item]);

/** The runs of neighbours that have the same key. */
export function runsOf<Item>(items: readonly Item[], key: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && key(run[0]) === key(item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
