import type { Node } from '../tree/index.ts';

/** Does `work` once for each node that it is asked about. Trees never change, so the answer holds. */
export function perNode<T>(work: (node: Node) => T): (node: Node) => T {
  const answers = new WeakMap<Node, T>();
  return (node) => {
    if (!answers.has(node)) answers.set(node, work(node));
    return answers.get(node)!;
  };
}
