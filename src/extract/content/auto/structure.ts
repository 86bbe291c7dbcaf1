// Where each element stands in the page: its roles, the groups around it, and the repeats that it is part of.
import { Trait } from '../../../tree/index.ts';
import type { Outline } from '../outline.ts';
import { Kind, type Part } from '../part.ts';
import { rolesInName, rolesOf } from './roles.ts';

/** Siblings with the same tag and first class. */
export interface Repeat {
  count: number;
  words: number;
  linkWords: number;
  first: Part;
  /** The first one's class and what it tells, which spares reading it again for the others. */
  className: string;
  classRoles: number;
}

export interface Place {
  part: Part;
  parent: Place | null;
  roles: number;
  /** The roles of this element and of all around it. */
  allRoles: number;
  /** The same, less what the wrappers of the content are called. With the next two, it is set by `markZones`. */
  zone: number;
  /** How many elements around here are named as noise. */
  noiseDepth: number;
  /** Whether the nearest telling name is of content (1) or of noise (-1). */
  leaning: number;
  /** The nearest element around this one that holds more lines. */
  group: Place | null;
  /** How many such groups are around it. */
  depth: number;
  /** Equal for elements that one template made: a hash of the tags and classes from the root down. */
  path: number;
  repeat: Repeat;
  /** How many of those siblings come before it. */
  rank: number;
  /** The nearest `article` element, from this one up. */
  article: Part | null;
  /** The nearest and the weightiest element, from this one up, that is one of several like it and has several lines. */
  item: Place | null;
  mainItem: Place | null;
}

const FEWEST_REPEATS = 3;
const LONGEST_HASHED = 24;

/** Hashes up to the first space or digit, since later classes and numbers tell like elements apart. */
function hashName(seed: number, name: string): number {
  let hash = seed;
  for (let at = 0; at < name.length && at < LONGEST_HASHED; at++) {
    const code = name.charCodeAt(at);
    if (at > 0 && (code === 0x20 || (code >= 0x30 && code <= 0x39))) break;
    hash = (Math.imul(hash, 31) + code) | 0;
  }
  return (Math.imul(hash, 0x9e3779b1) >>> 2) & 0x3fffffff;
}

export const lineCount = (part: Part): number => part.endLine - part.firstLine;

function placeUnder(parent: Place, part: Part, repeats: Map<number, Repeat>): Place {
  const { node } = part;
  const className = node.attr('class') ?? '';
  const path = hashName(hashName(parent.path, node.tag), className);

  let repeat = repeats.get(path);
  if (repeat?.first.parent !== part.parent) {
    const classRoles = repeat?.className === className ? repeat.classRoles : rolesInName(className);
    repeat = { count: 0, words: 0, linkWords: 0, first: part, className, classRoles };
    repeats.set(path, repeat);
  }
  // The names of the page's frame describe the whole page, and no part of it.
  const isFrame = node.tag === 'body' || node.tag === 'html';
  const roles = isFrame
    ? 0
    : rolesOf(node, repeat.className === className ? repeat.classRoles : rolesInName(className));
  repeat.count++;
  repeat.words += part.words;
  repeat.linkWords += part.linkWords;

  const isNested = lineCount(parent.part) > lineCount(part);
  return {
    part,
    parent,
    roles,
    allRoles: parent.allRoles | roles,
    zone: 0,
    noiseDepth: 0,
    leaning: 0,

    group: isNested ? parent : parent.group,
    depth: isNested ? parent.depth + 1 : parent.depth,
    path,
    repeat,
    rank: repeat.count - 1,
    article: node.tag === 'article' ? part : parent.article,
    item: null,
    mainItem: null,
  };
}

function markItems(place: Place): void {
  const { item, mainItem } = place.parent!;
  const isItem = place.repeat.count >= FEWEST_REPEATS && lineCount(place.part) > 1;
  place.item = isItem ? place : item;
  place.mainItem = isItem && (mainItem === null || place.repeat.count > mainItem.repeat.count) ? place : mainItem;
}

/** For each part, the place of the nearest element with text, from itself up. What is in a `pre` shares its place. */
export function placesOf({ parts }: Outline): Place[] {
  const [root] = parts;
  const top: Place = {
    part: root,
    parent: null,
    roles: 0,
    allRoles: 0,
    zone: 0,
    noiseDepth: 0,
    leaning: 0,

    group: null,
    depth: 0,
    path: 0,
    rank: 0,
    article: null,
    repeat: { count: 1, words: root.words, linkWords: root.linkWords, first: root, className: '', classRoles: 0 },
    item: null,
    mainItem: null,
  };
  const places = [top];
  const repeats = new Map<number, Repeat>();
  for (let at = 1; at < parts.length; at++) {
    const part = parts[at];
    const parent = places[part.parent!.index];
    const hasOwn = part.kind === Kind.Element && part.hasText && !(parent.part.node.traits & Trait.Preformatted);
    places.push(hasOwn ? placeUnder(parent, part, repeats) : parent);
  }
  for (let at = 1; at < parts.length; at++) {
    if (places[at].part.index === at) markItems(places[at]);
  }
  return places;
}
