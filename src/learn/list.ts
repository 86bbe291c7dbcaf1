import { hang, type Node, selector } from '../tree/index.ts';
import { until } from '../extract/layout/sections.ts';
import { commonAncestor, lineOf } from './ancestry.ts';
import { type Case, isWantedRecord, type Scalar, type Wanted, type WantedRecord } from './examples.ts';
import { LearnError } from './learn-error.ts';
import { isAlike, selectorForAll } from './lookalikes.ts';
import { requirePlaces } from './not-found.ts';
import type { Place } from './places.ts';
import { childElements, nextElement, previousElement } from '../tree/index.ts';
import { indexOf } from './text-index.ts';

/** How to find every record of a list. */
export interface RecordList {
  css: string;
  /** Whether a record runs on from the matched element through its following siblings. */
  spansSiblings: boolean;
  /** The labelled records, each with its own node as the scope. */
  cases: Case<WantedRecord>[];
  /** Some of the records that have no labels. */
  others: Node[];
}

/** A labelled record, found on its page. */
interface Found extends Case<WantedRecord> {
  /** The nodes that its values are in. */
  spots: Node[];
  /** The smallest element that holds them all. */
  core: Node;
}

const OTHERS_SAMPLED = 12;
const ANCHORS_TRIED = 20;

function valuesOf(wanted: Wanted | undefined, name: string): [string, Scalar][] {
  if (Array.isArray(wanted)) return wanted.flatMap((item) => valuesOf(item, name));
  if (isWantedRecord(wanted)) return Object.entries(wanted).flatMap(([key, value]) => valuesOf(value, key));
  return wanted === null || wanted === undefined || String(wanted).trim() === '' ? [] : [[name, wanted]];
}

const spotsOf = ({ element, text }: Place): Node[] =>
  text === undefined ? [element] : [text.run.nodes[text.first], text.run.nodes[text.last]];

const positions = new WeakMap<Node, Map<Node, number>>();

/** The number of an element in document order. */
function positionOf(element: Node, scope: Node): number {
  if (!positions.has(scope)) positions.set(scope, new Map(indexOf(scope).elements.map((each, at) => [each, at])));
  return positions.get(scope)!.get(element) ?? 0;
}

/** The ways to read a record off its page: for each place of its rarest value, the nearest places of the rest. */
function readingsOf(record: Case<WantedRecord>): (Found & { cost: number })[] {
  const values = valuesOf(record.wanted, '').map(([name, wanted]) => requirePlaces({ ...record, wanted }, name));
  if (values.length === 0) throw new LearnError('bad-example', `A record in ${record.origin} has no values.`);
  const [anchors, ...rest] = values.toSorted((a, b) => a.length - b.length);

  return anchors.slice(0, ANCHORS_TRIED).map((anchor) => {
    const costOf = (place: Place): number => {
      const height = lineOf(anchor.element, commonAncestor(anchor.element, place.element)).length;
      const offset = positionOf(place.element, record.scope) - positionOf(anchor.element, record.scope);
      // Between two records that are equally near, a value more often follows than precedes.
      return 2 * height + place.cost + Math.log2(1 + Math.abs(offset) * (offset < 0 ? 3 : 1)) / 2;
    };
    const chosen = rest.map((places) => places.reduce((best, place) => (costOf(place) < costOf(best) ? place : best)));
    const all = [anchor, ...chosen];
    const core = all.map(({ element }) => element).reduce(commonAncestor);
    const cost = chosen.reduce((sum, place) => sum + costOf(place), anchor.cost);
    return { ...record, spots: all.flatMap(spotsOf), core, cost };
  });
}

const tagPath = (node: Node): string => String(lineOf(node).map(({ tag }) => tag));

/** One reading of each record, such that they sit in the same kind of spot and not on top of each other. */
function locate(records: Case<WantedRecord>[]): Found[] {
  const readings = records.map((record) => readingsOf(record).map((each) => ({ ...each, path: tagPath(each.core) })));
  const paths = readings.map((each) => new Set(each.map(({ path }) => path)));
  const taken = new Set<Node>();
  return readings.map((candidates) => {
    const costOf = ({ cost, path, spots }: (typeof candidates)[number]): number =>
      cost + 3 * paths.filter((known) => !known.has(path)).length + (taken.has(spots[0]) ? 100 : 0);
    const best = candidates.reduce((least, each) => (costOf(each) < costOf(least) ? each : least));
    taken.add(best.spots[0]);
    return best;
  });
}

const holds = (outer: Node, inner: Node): boolean => lineOf(inner).includes(outer);

const holdsAnother = (node: Node, own: Found, all: Found[]): boolean =>
  all.some((other) => other !== own && other.scope === own.scope && other.spots.every((spot) => holds(node, spot)));

/** The children of `core` that hold the record's values, in order. */
function branchesOf({ core, spots }: Found): Node[] {
  const branches = new Set(spots.map((spot) => lineOf(spot, core).at(-1)!));
  const ordered: Node[] = [];
  for (let child = core.first; child !== null; child = child.next) if (branches.has(child)) ordered.push(child);
  return ordered;
}

/** The element that opens a record which is a run of siblings. */
function headOf(record: Found): Node {
  const [first = record.core] = branchesOf(record);
  return first.isElement ? first : (previousElement(first) ?? nextElement(first) ?? record.core);
}

/** Whether a record is a run of siblings, which shows in more runs like it under the same parent. */
function isRun(record: Found, all: Found[]): boolean {
  if (holdsAnother(record.core, record, all)) return true;
  if (all.some((other) => other !== record && other.scope === record.scope)) return false;
  const branches = branchesOf(record).filter(({ isElement }) => isElement);
  const siblings = childElements(record.core);
  const recurs = (branch: Node): boolean => siblings.some((each) => !branches.includes(each) && isAlike(each, branch));
  return branches.length > 1 && !isAlike(branches[0], branches[1]) && branches.every(recurs);
}

const namesakesOf = (node: Node): Node[] => childElements(node.parent!).filter(({ tag }) => tag === node.tag);
const hasTwin = (node: Node): boolean => namesakesOf(node).some((each) => each !== node && isAlike(each, node));
const rankOf = (node: Node): number => namesakesOf(node).indexOf(node);

/** Widens each core to its whole record: up to the level at which records repeat, and no further. */
function widen(found: Found[]): Node[] {
  const lines = found.map(({ core, scope }) => lineOf(core, scope).toReversed());
  const depth = Math.min(...lines.map(({ length }) => length));
  // A record that lacks a field has a smaller core than the rest.
  const isLevel = lines.every((line) => line[depth - 1]?.tag === lines[0][depth - 1]?.tag);
  const start = lines.map((line, at) => {
    const levelled = line[depth - 1];
    return isLevel && levelled && !holdsAnother(levelled, found[at], found) ? levelled : found[at].core;
  });
  for (let nodes = start; ; nodes = nodes.map(({ parent }) => parent!)) {
    if (nodes.some((node, at) => node === found[at].scope)) return start;
    if (nodes.some((node, at) => holdsAnother(node.parent!, found[at], found))) return nodes;
    const isRich = nodes.some((node) => indexOf(node).shown.nodes.length > 1);
    const isSingle = new Set(found.map(({ scope }) => scope)).size === found.length;
    const isItem = nodes.every(({ tag }) => tag === 'li' || tag === 'tr');
    const isColumn = nodes.every((node) => rankOf(node) === rankOf(nodes[0]));
    if (nodes.every(hasTwin) && (isRich || !isColumn || (isSingle && isItem))) return nodes;
  }
}

/** Finds the list that a few labelled records belong to. */
export function findList(lists: Case<WantedRecord[]>[]): RecordList {
  const found = locate(lists.flatMap(({ wanted, ...rest }) => wanted.map((record) => ({ ...rest, wanted: record }))));
  const runs = found.filter((record) => isRun(record, found));
  const spansSiblings = runs.length > 0;
  const headAmongRuns = (record: Found): Node =>
    runs.includes(record)
      ? headOf(record)
      : (lineOf(record.core).find(({ parent }) => parent === runs[0].core) ?? headOf(record));
  const heads = spansSiblings ? found.map(headAmongRuns) : widen(found);
  if (heads.some((head, at) => head === found[at].scope)) {
    throw new LearnError('no-rule', `The records in ${found[0].origin} have no elements of their own.`);
  }
  const inner = spansSiblings ? runs.flatMap((run) => branchesOf(run).filter((each) => !heads.includes(each))) : [];
  const css = selectorForAll(
    heads.map((head, at) => ({ head, scope: found[at].scope, spots: found[at].spots })),
    inner,
  );

  const recordAt = (head: Node): Node =>
    spansSiblings ? hang('div', [], [head, ...until(head, selector(css))]) : head;
  const unlabelled = selector(css)
    .all(found[0].scope)
    .filter((head) => !heads.includes(head));
  return {
    css,
    spansSiblings,
    cases: found.map(({ wanted, origin }, at) => ({ scope: recordAt(heads[at]), wanted, origin })),
    others: unlabelled.filter((_, at) => at % Math.ceil(unlabelled.length / OTHERS_SAMPLED) === 0).map(recordAt),
  };
}
