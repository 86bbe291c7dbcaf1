import { childElements, hang, type Node } from '../../tree/index.ts';
import { headerElements } from '../tables/header.ts';
import { mainRegion } from './choose.ts';
import { sortIntoKinds } from './kinds.ts';
import { Outline } from './outline.ts';
import type { Region } from './regions.ts';
import type { Run } from './runs.ts';

/** A sibling of the records that was put in another kind joins them if it is this like one of them. */
const MIN_STRAY_SIMILARITY = 0.4;
/** What says less than this share of a typical record is slight. */
const SLIGHT = 0.5;
/** A slight item at either end of the list must be this like its neighbour, compared with the list's regularity. */
const MIN_EDGE_SIMILARITY = 0.8;

/** Featured or sold-out items have more or less markup than the rest, yet are records too. */
function straysOf(outline: Outline, { kind, typicalWeight }: Region): number[] {
  const { members } = kind;
  const memberIn = new Map(members.map((member) => [outline.parents[member], member]));
  const isStray = (item: number): boolean => {
    const member = memberIn.get(outline.parents[item]);
    if (member === undefined || outline.tags[item] !== outline.tags[member]) return false;
    return outline.weight(item) >= typicalWeight * SLIGHT && outline.similarity(item, member) >= MIN_STRAY_SIMILARITY;
  };
  const others = kind.parent!.children.filter((other) => other !== kind && other.members.length < members.length);
  return others.flatMap((other) => other.members.filter(isStray));
}

const hasOnlyHeadings = (node: Node): boolean =>
  node.tag === 'tr' && childElements(node).every(({ tag }) => tag !== 'td');

/** Drops column headings, and the "more" links and pagers that are dressed as records at the ends of a list. */
function withoutTrimmings(outline: Outline, items: number[], region: Region): number[] {
  const isTrimming = (item: number, neighbour: number): boolean =>
    outline.weight(item) < region.typicalWeight * SLIGHT &&
    outline.similarity(item, neighbour) < region.regularity * MIN_EDGE_SIMILARITY;
  const { tag, parent } = outline.nodes[items[0]];
  const header = tag === 'tr' ? headerElements(parent!.parent ?? parent!) : new Set();
  const isHeader = (node: Node): boolean => header.has(node) || hasOnlyHeadings(node);
  const kept = items.filter((item) => outline.weight(item) > 0 && !isHeader(outline.nodes[item]));
  if (kept.length > 2 && isTrimming(kept.at(-1)!, kept.at(-2)!)) kept.pop();
  if (kept.length > 2 && isTrimming(kept[0], kept[1])) kept.shift();
  return kept;
}

/** The nodes of a run, less the rules, breaks and spacers at its ends. */
function nodesOf(outline: Outline, { start, end }: Run): Node[] {
  const siblings = outline.siblings(start, end);
  const speaks = (item: number): boolean => outline.weight(item) > 0;
  if (!siblings.some(speaks)) return [];
  return siblings.slice(siblings.findIndex(speaks), siblings.findLastIndex(speaks) + 1).map((at) => outline.nodes[at]);
}

/** The records of the main list below `root`. Those that span siblings come as copies, each hung under a `div`. */
export function findRecords(root: Node): Node[] {
  const outline = new Outline(root);
  const region = mainRegion(outline, sortIntoKinds(outline));
  if (region === null) return [];

  if (region.runs.some(({ start, end }) => outline.ends[start] !== end)) {
    const records = region.runs.map((run) => nodesOf(outline, run)).filter((nodes) => nodes.length > 0);
    const areSingle = records.every((nodes) => nodes.length === 1 && nodes[0].isElement);
    return records.map((nodes) => (areSingle ? nodes[0] : hang('div', [], nodes)));
  }
  const items = [...region.kind.members, ...straysOf(outline, region)].toSorted((a, b) => a - b);
  return withoutTrimmings(outline, items, region).map((item) => outline.nodes[item]);
}
