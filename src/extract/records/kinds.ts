import type { Outline } from './outline.ts';

/** Items that play the same part: like siblings, and the like children of like parents, as in the rows of a grid. */
export interface Kind {
  id: number;
  parent: Kind | null;
  children: Kind[];
  /** In document order. */
  members: number[];
}

export interface Kinds {
  /** Parents come before their children. */
  all: Kind[];
  /** The id of each item's kind. */
  of: Int32Array;
}

/** How alike two items' insides must be, when their classes agree, when they have none, and when they differ. */
const SAME_CLASS_SIMILARITY = 0.25;
const NO_CLASS_SIMILARITY = 0.55;
const OTHER_CLASS_SIMILARITY = 0.6;
/** Items smaller than this have too little inside to outweigh a difference of class. */
const MIN_TELLING_SIZE = 4;
/** An item is compared with no more kinds than this, which keeps the grouping linear. */
const MAX_COMPARISONS = 24;

/** Above 0 when two items are of a kind, and higher for a closer match. */
function affinity(outline: Outline, a: number, b: number): number {
  const { styles, ends } = outline;
  if (styles[a] === styles[b]) {
    return outline.similarity(a, b) - (styles[a] === 0 ? NO_CLASS_SIMILARITY : SAME_CLASS_SIMILARITY);
  }
  const isTelling = Math.min(ends[a] - a, ends[b] - b) >= MIN_TELLING_SIZE || outline.nodes[a].tag === 'li';
  return isTelling ? outline.similarity(a, b) - OTHER_CLASS_SIMILARITY : -1;
}

function closestKind(outline: Outline, item: number, kinds: Kind[]): Kind | undefined {
  let closest: Kind | undefined;
  let best = 0;
  for (let at = Math.max(0, kinds.length - MAX_COMPARISONS); at < kinds.length; at++) {
    const { members } = kinds[at];
    if (outline.tags[members[0]] !== outline.tags[item]) continue;
    if (outline.isText(item)) return kinds[at];
    let match = affinity(outline, members[members.length - 1], item);
    if (match < 0 && members.length > 1) match = affinity(outline, members[0], item);
    if (match >= best) [closest, best] = [kinds[at], match];
  }
  return closest;
}

/** Sorts every item of an outline into a kind, by sibling similarity. */
export function sortIntoKinds(outline: Outline): Kinds {
  const all: Kind[] = [{ id: 0, parent: null, children: [], members: [0] }];
  const of = new Int32Array(outline.nodes.length);
  for (let item = 1; item < of.length; item++) {
    const parent = all[of[outline.parents[item]]];
    let kind = closestKind(outline, item, parent.children);
    if (kind === undefined) {
      kind = { id: all.length, parent, children: [], members: [item] };
      all.push(kind);
      parent.children.push(kind);
    } else {
      kind.members.push(item);
    }
    of[item] = kind.id;
  }
  return { all, of };
}
