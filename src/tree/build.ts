import { type Attribute, Markup } from './markup.ts';
import { Node } from './node.ts';
import { Trait, traitsOf } from './traits.ts';
import { walk } from './walk.ts';

const NOWHERE = new Markup('', { url: null, source: null, base: null });

export const createText = (text: string): Node => new Node('#text', Trait.Text, NOWHERE, 0, 0, text);

/** A new element that counts as part of the page that `near` is on. Its text is always escaped, even in a script. */
export function createElement(tag: string, attributes: Attribute[] = [], near?: Node): Node {
  return new Node(tag, (traitsOf(tag) & ~Trait.Raw) | Trait.Made, near?.markup ?? NOWHERE, 0, 0, attributes);
}

/** A detached copy of the node alone, without its children. */
export function shallowCopy(node: Node): Node {
  const copy = new Node(node.tag, node.traits, node.markup, node.start, node.end, node.content);
  copy.origin = node.origin ?? node;
  return copy;
}

/** A detached copy of `root`, less each node below it that `drop` picks. */
export function copyOf(root: Node, drop?: (node: Node) => boolean): Node {
  const copy = shallowCopy(root);
  let open = copy;
  walk(
    root,
    (node) => {
      if (drop?.(node)) return false;
      open.append(shallowCopy(node));
      open = open.last!;
      return true;
    },
    () => {
      open = open.parent!;
    },
  );
  return copy;
}
