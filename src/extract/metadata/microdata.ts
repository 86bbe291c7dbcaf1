import { following, type Node, resolveAttribute, rootOf, textOf, Trait, urlOf, walk } from '../../tree/index.ts';
import { perNode } from '../per-node.ts';
import type { Data, DataRecord } from '../typed/literal.ts';
import { declarationsOf } from './declarations.ts';

/** Unclosed tags nest items and properties without end; real data is a few levels deep. */
const DEEPEST_ITEM = 32;

const LINKING = new Set(['a', 'area', 'audio', 'embed', 'iframe', 'img', 'link', 'object', 'source', 'track', 'video']);
const VALUE_ATTRIBUTES = new Map([
  ['data', 'value'],
  ['meter', 'value'],
  ['time', 'datetime'],
]);

const wordsIn = (element: Node, attribute: string): string[] => element.attr(attribute)?.match(/\S+/g) ?? [];
const isScope = (element: Node): boolean => element.attr('itemscope') !== null;

/** schema.org's names are written bare, as in JSON-LD, so that one query reads both. */
const shortName = (name: string): string => name.replace(/^https?:\/\/(?:www\.)?schema\.org\//i, '');

const elementsById = perNode((root) => {
  const elements = new Map<string, Node>();
  for (let node: Node | null = root; node !== null; node = following(node, root)) {
    const id = node.attr('id');
    if (id !== null && !elements.has(id)) elements.set(id, node);
  }
  return elements;
});

const typesOfScope = (scope: Node): string[] => wordsIn(scope, 'itemtype').map(shortName);

/** The elements that give an item its properties, with those that `itemref` names last. */
function propertyElements(scope: Node): Set<Node> {
  const elements = new Set<Node>();
  let depth = 0;
  const enter = (node: Node): boolean => {
    const isProperty = node.attr('itemprop') !== null;
    if (isProperty) elements.add(node);
    const goesIn = node.isElement && !isScope(node) && !(node.traits & Trait.Inert) && depth < DEEPEST_ITEM;
    if (goesIn && isProperty) depth++;
    return goesIn;
  };
  const leave = (node: Node): void => {
    if (elements.has(node)) depth--;
  };
  walk(scope, enter, leave);
  for (const id of new Set(wordsIn(scope, 'itemref'))) {
    const referred = elementsById(rootOf(scope)).get(id);
    depth = 0;
    if (referred && referred !== scope && enter(referred)) walk(referred, enter, leave);
  }
  return elements;
}

function plainValue(element: Node, name: string): Data {
  // The standard allows `content` on meta alone, but search engines read it anywhere, so pages put it anywhere.
  const stated = element.attr('content') ?? element.attr(VALUE_ATTRIBUTES.get(element.tag) ?? 'content');
  if (stated !== null) return stated.trim();
  const isLinkedName = element.tag === 'a' && name === 'name';
  return LINKING.has(element.tag) && !isLinkedName ? urlOf(element) : textOf(element);
}

const oneOrAll = (values: Data[]): Data => (values.length === 1 ? values[0] : values);

/** `seen` holds the items already written under this top-level one: `itemref` can form loops. */
function itemOf(scope: Node, seen: Set<Node>, depth: number): DataRecord {
  seen.add(scope);
  const properties = new Map<string, Data[]>();
  if (typesOfScope(scope).length > 0) properties.set('@type', typesOfScope(scope));
  if (scope.attr('itemid') !== null) properties.set('@id', [resolveAttribute(scope, 'itemid')]);
  for (const element of propertyElements(scope)) {
    const isItem = isScope(element);
    if (isItem && (seen.has(element) || depth >= DEEPEST_ITEM)) continue;
    const item = isItem ? itemOf(element, seen, depth + 1) : null;
    for (const name of new Set(wordsIn(element, 'itemprop').map(shortName))) {
      if (!properties.has(name)) properties.set(name, []);
      properties.get(name)!.push(item ?? plainValue(element, name));
    }
  }
  return Object.fromEntries([...properties].map(([name, values]) => [name, oneOrAll(values)]));
}

/** The items that are no other item's property, in the shape of JSON-LD. */
export const microdata = perNode((root): DataRecord[] => {
  const { scopes } = declarationsOf(root);
  const owned = new Set(scopes.flatMap((scope) => [...propertyElements(scope)]));
  return scopes.filter((scope) => !owned.has(scope)).map((scope) => itemOf(scope, new Set(), 0));
});
