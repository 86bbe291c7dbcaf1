import type { Node } from '../tree/index.ts';

/** Works each node's answer out once. Trees never change, so it stays true. */
export function remembered<T>(work: (node: Node) => T): (node: Node) => T {
  const answers = new WeakMap<Node, T>();
  return (node) => answers.get(node) ?? answers.set(node, work(node)).get(node)!;
}
