/** Suffixes are ordered on this many tokens. More would say little about a record, and this keeps the sort linear. */
export const PAT_DEPTH = 32;

/** A stable counting sort of `places` by their rank. */
function sortByRank(places: Int32Array, ranks: Int32Array, rankCount: number, into: Int32Array): void {
  const starts = new Int32Array(rankCount + 1);
  for (let at = 0; at < ranks.length; at++) starts[ranks[at] + 1]++;
  for (let rank = 1; rank < rankCount; rank++) starts[rank] += starts[rank - 1];
  for (let at = 0; at < places.length; at++) into[starts[ranks[places[at]]]++] = places[at];
}

/**
 * The PAT (suffix) array of a string of tokens: every place, ordered by the tokens that start there, so that the
 * occurrences of any repeat stand together. Built by prefix doubling.
 */
export function patArray(tokens: readonly number[]): Int32Array {
  const { length } = tokens;
  const order = new Int32Array(length);
  let ranks = new Int32Array(tokens);
  let spare = new Int32Array(length);
  let rankCount = 0;
  for (let at = 0; at < length; at++) {
    spare[at] = at;
    rankCount = Math.max(rankCount, tokens[at] + 1);
  }
  sortByRank(spare, ranks, rankCount, order);

  for (let sorted = 1; sorted < Math.min(PAT_DEPTH, length); sorted *= 2) {
    // Ordered by their second halves, the suffixes need only a stable sort by their first.
    let filled = 0;
    for (let place = length - sorted; place < length; place++) spare[filled++] = place;
    for (let at = 0; at < length; at++) if (order[at] >= sorted) spare[filled++] = order[at] - sorted;
    sortByRank(spare, ranks, rankCount, order);

    rankCount = 0;
    let lastHead = -1;
    let lastTail = -1;
    for (let at = 0; at < length; at++) {
      const place = order[at];
      const tail = place + sorted < length ? ranks[place + sorted] : -1;
      if (ranks[place] !== lastHead || tail !== lastTail) rankCount++;
      lastHead = ranks[place];
      lastTail = tail;
      spare[place] = rankCount - 1;
    }
    [ranks, spare] = [spare, ranks];
  }
  return order;
}

/** For each place, the length of the longest repeat that starts both there and at another place of its group. */
export function repeatLengths(tokens: readonly number[], groups: Int32Array, groupCount: number): Uint8Array {
  const lengths = new Uint8Array(tokens.length);
  const lastOfGroup = new Int32Array(groupCount).fill(-1);
  const order = patArray(tokens);
  for (let at = 0; at < order.length; at++) {
    const place = order[at];
    const neighbour = lastOfGroup[groups[place]];
    lastOfGroup[groups[place]] = place;
    if (neighbour < 0) continue;
    const longest = Math.min(PAT_DEPTH, tokens.length - Math.max(place, neighbour));
    let shared = 0;
    while (shared < longest && tokens[place + shared] === tokens[neighbour + shared]) shared++;
    lengths[place] = shared;
    lengths[neighbour] = Math.max(lengths[neighbour], shared);
  }
  return lengths;
}
