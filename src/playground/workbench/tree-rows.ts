import type { TreeNode } from '../../server/playground/tree.ts';

export interface Row {
  node: number;
  level: number;
  hasChildren: boolean;
  isOpen: boolean;
}

const GLIMPSE_LENGTH = 70;
const NODES_GLIMPSED = 200;
/** The tree opens, level by level, until it would have more rows than this. */
const FIRST_ROWS = 40;

/** The rows of a page's tree. An element that holds only text has that text on its own row. */
export class TreeRows {
  private readonly children = new Map<number, number[]>();

  constructor(readonly nodes: TreeNode[]) {
    nodes.forEach(({ parent, text }, node) => {
      if (text?.trim() === '') return;
      (this.children.get(parent) ?? this.children.set(parent, []).get(parent)!).push(node);
    });
    for (const [parent, children] of this.children) {
      if (children.every((child) => nodes[child].text !== undefined)) this.children.delete(parent);
    }
  }

  firstOpen(): Set<number> {
    const open = new Set<number>();
    const queue = [0];
    for (const node of queue) {
      const children = this.children.get(node) ?? [];
      const { drawn, label } = this.nodes[node];
      const fits = queue.length + children.length <= FIRST_ROWS || this.nodes[node].parent <= 0;
      if (!fits || drawn === undefined || label === 'head') continue;
      open.add(node);
      for (const child of children) queue.push(child);
    }
    return open;
  }

  rows(open: ReadonlySet<number>): Row[] {
    const rows: Row[] = [];
    for (const pending = [{ node: 0, level: 0 }]; pending.length > 0;) {
      const { node, level } = pending.pop()!;
      const children = this.children.get(node) ?? [];
      const isOpen = open.has(node) && children.length > 0;
      rows.push({ node, level, hasChildren: children.length > 0, isOpen });
      if (isOpen) for (const child of children.toReversed()) pending.push({ node: child, level: level + 1 });
    }
    return rows;
  }
}

/** The start of a node's text. Its descendants follow it in the list, up to the first node with an earlier parent. */
export function glimpseOf(nodes: TreeNode[], root: number): string {
  let text = nodes[root].text ?? '';
  const end = Math.min(nodes.length, root + NODES_GLIMPSED);
  for (let at = root + 1; at < end && nodes[at].parent >= root && text.length < GLIMPSE_LENGTH; at++) {
    const { parent, text: piece = '' } = nodes[at];
    const shows = parent === root || (nodes[parent].drawn !== undefined && nodes[parent].drawn.tag !== 'style');
    if (shows && piece.trim() !== '') text += ` ${piece.trim()}`;
  }
  return text.trim().slice(0, GLIMPSE_LENGTH);
}
