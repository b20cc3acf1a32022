/** Gives a function that picks from a list, the same way for the same seed. */
export function picker(seed: number): <Item>(items: readonly Item[]) => Item {
  let state = Math.imul(seed, 2654435761);
  return (items) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((state / 2 ** 32) * items.length)];
  };
}
