import type { Node } from './node.ts';
import { Trait } from './traits.ts';
import { childElements, following, parentElement, rootOf } from './walk.ts';

/** Names that a selector can hold without escapes. */
const PLAIN_NAME = /^-?[a-zA-Z_\u00a1-\uffff][\w\u00a1-\uffff-]*$/;

/** The simple selectors that an element answers to, most telling first. */
export function namesOf(element: Node): string[] {
  const id = element.attr('id');
  const tag = PLAIN_NAME.test(element.tag) ? element.tag : element.tag.replace(/[^\w\u00a1-\uffff-]/g, '\\$&');
  const classes = new Set(element.attr('class')?.split(/[\t\n\f\r ]+/));
  return [
    ...(id !== null && PLAIN_NAME.test(id) ? [`#${id}`] : []),
    tag,
    ...[...classes].filter((name) => PLAIN_NAME.test(name)).map((name) => `${tag}.${name}`),
  ];
}

function countNames(elements: Node[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const element of elements) {
    for (const name of namesOf(element)) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  return counts;
}

/** The paths of one tree. Each is built on its parent's, so asking for all of them stays linear. */
class Paths {
  private readonly inTree: Map<string, number>;
  private readonly steps = new Map<Node, string>();
  private readonly paths = new Map<Node, string>();

  constructor(root: Node) {
    const elements: Node[] = root.isElement ? [root] : [];
    for (let node = root.first; node !== null; node = following(node, root)) {
      if (node.isElement) elements.push(node);
    }
    this.inTree = countNames(elements);
  }

  of(element: Node): string {
    const unnamed: Node[] = [];
    let path: string | undefined;
    for (let at: Node | null = element; path === undefined; at = parentElement(at!)) {
      path = this.paths.get(at!) ?? namesOf(at!).find((name) => this.inTree.get(name) === 1);
      if (path === undefined && parentElement(at!) === null) path = ':root';
      if (path === undefined) unnamed.push(at!);
    }
    for (const at of unnamed.toReversed()) this.paths.set(at, (path = `${path} > ${this.stepTo(at)}`));
    return path;
  }

  /** What tells an element from its siblings. */
  private stepTo(element: Node): string {
    if (!this.steps.has(element)) {
      const siblings = childElements(element.parent!);
      const counts = countNames(siblings);
      siblings.forEach((sibling, at) => {
        const names = namesOf(sibling).filter((name) => !name.startsWith('#'));
        this.steps.set(sibling, names.find((name) => counts.get(name) === 1) ?? `${names[0]}:nth-child(${at + 1})`);
      });
    }
    return this.steps.get(element)!;
  }
}

const pathsByPage = new WeakMap<object, Paths>();

/** A short selector that finds just this element on its page. A text node has its parent's. */
export function pathOf(node: Node): string | null {
  const original = node.origin ?? node;
  if (original.traits & Trait.Document) return ':root';
  const element = original.isElement ? original : parentElement(original);
  if (element === null || element.traits & Trait.Made) return null;
  const { page } = element.markup;
  const paths = pathsByPage.get(page) ?? pathsByPage.set(page, new Paths(rootOf(element))).get(page)!;
  return paths.of(element);
}
