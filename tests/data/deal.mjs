// A site's own shuffle, for the recipe in docs/export.md.
export function layOut(seed) {
  const deck = [..."CDHS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  let state = seed;
  for (let last = 51; last > 0; last--) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const other = Math.floor((state / 2 ** 32) * (last + 1));
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  const columns = [[], [], [], [], [], [], []]; // deepest card first
  for (let row = 0; row < 11; row++) {
    [1, 6, 7, 8, 9, 10, 11].forEach((height, at) => row < height && columns[at].push(deck.pop()));
  }
  return columns;
}
