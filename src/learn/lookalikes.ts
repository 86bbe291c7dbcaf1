import { childElements, following, type Node, selector } from '../tree/index.ts';
import { lineOf } from './ancestry.ts';
import { type Css, rankedNames, tagOf } from './rules/names.ts';
import { kindOf, pathsTo } from './rules/paths.ts';
import { byCost } from './rules/rule.ts';

/** The element that is, or opens, a labelled record. */
export interface Sample {
  head: Node;
  scope: Node;
  /** The nodes that its values are in. */
  spots: Node[];
}

/** An element's make-up is judged by this many nodes at its start. */
const NODES_COMPARED = 150;
const LEAST_LIKENESS = 0.5;
/** What a selector that finds none of the right elements would cost, against the costs of names. */
const MISS_COST = 60;
const QUALIFIER_COST = 1;
const MOST_QUALIFIED = 6;

const classesOf = (element: Node): string[] => element.attr('class')?.replace(/\d+/g, '').match(/\S+/g) ?? [];

const makeUps = new WeakMap<Node, Set<string>>();

/** The parent-and-child pairs in an element, which stay the same when its text changes. */
function makeUpOf(element: Node): Set<string> {
  if (makeUps.has(element)) return makeUps.get(element)!;
  const parts = new Set([
    element.tag,
    ...classesOf(element)
      .slice(0, 1)
      .map((name) => `own.${name}`),
  ]);
  let node = element.first;
  for (let seen = 0; node !== null && seen < NODES_COMPARED; seen++, node = following(node, element)) {
    if (node.isElement) parts.add(`${node.parent!.tag}>${node.tag}.${classesOf(node)[0] ?? ''}`);
    else if (node.isText && /\S/.test(node.data)) parts.add(`${node.parent!.tag}>text`);
  }
  makeUps.set(element, parts);
  return parts;
}

function likeness(a: Node, b: Node): number {
  if (a.tag !== b.tag) return 0;
  const [ours, theirs] = [makeUpOf(a), makeUpOf(b)];
  return (2 * [...ours].filter((part) => theirs.has(part)).length) / (ours.size + theirs.size);
}

export const isAlike = (a: Node, b: Node): boolean => likeness(a, b) >= 0.7;

/** Whether two ancestors play the same part: the same tag, and a shared class or none. */
function isCounterpart(a: Node, b: Node): boolean {
  if (a.tag !== b.tag) return false;
  const [ours, theirs] = [classesOf(a), classesOf(b)];
  return ours.length === 0 || theirs.length === 0 || ours.some((name) => theirs.includes(name));
}

/** The elements that are reached through the same kinds of ancestor as a sample. */
function cousinsOf({ head, scope }: Sample): Node[] {
  const ancestors = lineOf(head.parent!, scope).toReversed();
  const parents = ancestors.reduce(
    (level, ancestor) => level.flatMap(childElements).filter((each) => isCounterpart(each, ancestor)),
    [scope],
  );
  return parents.flatMap(childElements).filter(({ tag }) => tag === head.tag);
}

/** The elements that are more like a sample than like any of `rivals`, and stand where a sample could. */
function lookalikesOf(samples: Sample[], rivals: Node[]): Set<Node> {
  const heads = samples.map(({ head }) => head);
  const parents = new Set(heads.map(({ parent }) => parent));
  const nearest = (node: Node, models: Node[]): number => Math.max(0, ...models.map((model) => likeness(node, model)));
  const cousins = new Set(samples.flatMap(cousinsOf));
  const isLookalike = (node: Node): boolean => {
    const score = nearest(node, heads);
    return score > nearest(node, rivals) && (parents.has(node.parent) ? score >= LEAST_LIKENESS : score >= 0.7);
  };
  return new Set([...heads, ...[...cousins].filter(isLookalike)]);
}

/** Tests of what a record holds or how it is set, to tell it from headers, spacers and advertisements. */
function qualifiersOf({ head, spots }: Sample): string[] {
  const held = spots.flatMap((spot) => {
    const line = lineOf(spot).filter(({ isElement }) => isElement);
    const below = line.slice(0, Math.max(0, line.indexOf(head)));
    if (below.length === 0) return [];
    const path = below.toReversed().map(tagOf).join(' > ');
    return [...below.map((element) => `:has(${kindOf(element)})`), `:has(> ${path})`];
  });
  const children = childElements(head);
  const width = children.length > 1 ? [`:has(> ${tagOf(children.at(-1)!)}:nth-child(${children.length}))`] : [];
  const settings = head.attributes().filter(({ name }) => /^[a-z][a-z-]*$/.test(name));
  const inside = children.slice(0, 3).flatMap((child) => [child, ...childElements(child).slice(0, 2)]);
  return [
    ...new Set([
      ...held,
      ...settings.map(({ name }) => `[${name}]`),
      ...inside.map((element) => `:has(${kindOf(element)})`),
      ...width,
      ':not(:first-child)',
    ]),
  ];
}

/** The selector that best finds the samples and all like them. `rivals` are parts of records that must not match. */
export function selectorForAll(samples: Sample[], rivals: Node[]): string {
  const wanted = lookalikesOf(
    samples,
    rivals.filter(({ isElement }) => isElement),
  );
  const scopes = [...new Set(samples.map(({ scope }) => scope))];
  const judge = ({ css, cost }: Css, found: Node[]): Css & { found: Node[]; recall: number } => {
    const right = found.filter((node) => wanted.has(node)).length;
    const hasSamples = samples.every(({ head }) => found.includes(head));
    const misses = hasSamples ? 1 - (2 * right) / (found.length + wanted.size) : 2;
    return { css, cost: cost + MISS_COST * misses, found, recall: hasSamples ? right / wanted.size : 0 };
  };

  const proposed = samples.slice(0, 2).flatMap(({ head, scope }) => {
    const parent = rankedNames(head.parent!.isElement ? head.parent! : head)[0];
    const byTag = head.parent === scope ? [] : [{ css: `${parent.css} > ${tagOf(head)}`, cost: parent.cost + 2 }];
    return [...pathsTo(head, scope), ...byTag, { css: tagOf(head), cost: 4 }];
  });
  const distinct = [...new Map(proposed.map((path) => [path.css, path])).values()];
  const plain = distinct.map((path) =>
    judge(
      path,
      scopes.flatMap((scope) => selector(path.css).all(scope)),
    ),
  );
  const tooWide = plain.filter(({ found, recall }) => recall > 0 && found.some((node) => !wanted.has(node)));
  const qualified = tooWide
    .toSorted(byCost)
    .slice(0, MOST_QUALIFIED)
    .flatMap(({ css, found }) => {
      const { cost } = distinct.find((path) => path.css === css)!;
      return qualifiersOf(samples[0]).map((test) => {
        const kept = found.filter((node) => selector(test).matches(node));
        return judge({ css: css + test, cost: cost + QUALIFIER_COST + test.length / 100 }, kept);
      });
    });
  return [...plain, ...qualified].toSorted(byCost)[0].css;
}
