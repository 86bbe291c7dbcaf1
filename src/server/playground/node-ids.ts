import { type Node, perNode, Trait, walk } from '../../tree/index.ts';

export interface Numbering {
  /** A page's elements and texts in document order. A node's place here is its id. */
  nodes: Node[];
  /** The id of a node or of a copy's original. A node made by a query goes by the first that it holds. */
  idOf(node: Node): number | null;
}

/** The same HTML always gives the same ids, so a client can use them in later requests. */
export const numberingOf = perNode((page): Numbering => {
  const ids = new Map<Node, number>();
  walk(page, (node) => {
    if (node.isElement || node.isText) ids.set(node, ids.size);
    return !(node.traits & Trait.Inert);
  });
  function idOf(node: Node): number | null {
    let at = node;
    while (at.traits & Trait.Made && at.first !== null) at = at.first;
    return ids.get(at.origin ?? at) ?? null;
  }
  return { nodes: [...ids.keys()], idOf };
});
