import type { Node } from '../tree/index.ts';

/** Does `work` once for each node that it is asked about. Trees never change, so the answer holds. */
export function perNode<T>(work: (node: Node) => T): (node: Node) => T {
  return (node) => {
    const { memos } = node.markup;
    let answers = memos.get(node);
    if (answers === undefined) memos.set(node, (answers = new Map()));
    if (!answers.has(work)) answers.set(work, work(node));
    return answers.get(work) as T;
  };
}
